package learned

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/extract/learned/internal/neural"
	"github.com/gaitkey/gaitkey/internal/atomicfile"
)

// ErrCheckpoint is wrapped by the error for a checkpoint that is damaged, or is
// from a run with other settings or data.
var ErrCheckpoint = errors.New("the checkpoint cannot be used")

// TrainOptions are the settings of [Train]. With only Checkpoints set, it trains a
// network like the shipped one.
type TrainOptions struct {
	// Size is one of these:
	//   - "compact", the default, is the shipped network. It trains for 40 epochs.
	//   - "paper" is the IECO paper's CNN, of 3.9 million weights, and its LSTM, with the
	//     paper's optimizers and early stopping.
	//   - "wide" is a compact CNN and LSTM with the paper's 896 outputs. It trains for 10 epochs.
	Size string
	// Loss is one of these, where u and u′ are vectors of one person and v is another's:
	//   - "softmax", the default for the compact size, is the cross-entropy of the cosines
	//     to a direction for each person, with a margin.
	//   - "random", the default for the other sizes, is the paper's:
	//     max(0, α‖u−u′‖ − ‖u−v‖ + 0.5) + β|⟨u,v⟩|.
	//   - "triplet" is the same with α = 1, β = 0 and a margin of 16.
	//   - "hashing" is "triplet", and also pushes outputs towards ±1 and balances their signs.
	Loss string
	// Alpha and Beta, if not nil, replace α and β in the loss "random".
	Alpha, Beta *float64
	// NoGyro makes a network that reads only the accelerometer.
	NoGyro bool
	// Epochs and Steps, if not zero, replace the size's greatest number of epochs, and
	// its 100 batches in an epoch. A batch has 128 segments, varied in heading, tilt and pace.
	Epochs, Steps int
	// Seed sets the first weights and every batch.
	Seed uint64

	// Checkpoints is the folder that gets a checkpoint after each epoch. It is required.
	// Training goes on from any that it already holds.
	Checkpoints string
	// Progress, if not nil, is called as the branch "CNN" or "LSTM" starts, and what it
	// returns is called after each batch. A branch that stops early leaves done short of total.
	Progress func(branch string) func(done, total int)
	// Losses, if not nil, is given all of a branch's epochs so far, after each epoch and
	// on resuming. An error from it stops the training.
	Losses func(branch string, epochs []Epoch) error
	// Projection has the settings for the projection that follows the network. Its Recipe is ignored.
	Projection extract.TrainOptions
}

// Epoch holds Loss, the mean over an epoch's batches, and Validation, the loss
// afterwards on walking that the network does not learn from.
type Epoch = neural.Epoch

// defaultDims keeps all of the compact network's outputs; with 64, strangers come nearer.
const defaultDims = 96

// Train trains a network on all cores, and returns an extractor that is made of it.
// It needs 18 people. A quarter of them, and at least nine, are kept from the network
// to set the threshold.
func Train(ctx context.Context, people []extract.Person, o TrainOptions) (*extract.Model, error) {
	weights, err := o.trainNetwork(ctx, people)
	if err != nil {
		return nil, err
	}
	projection := o.Projection
	projection.Dims = cmp.Or(projection.Dims, defaultDims)
	projection.Recipe, err = Recipe{}.WithWeights(weights)
	if err != nil {
		return nil, err
	}
	people = slices.Clone(people)
	for i := range people {
		people[i].Learned = learnsFrom(i, len(people))
	}
	return extract.Train(people, projection)
}

// trainNetwork returns the weights file.
func (o TrainOptions) trainNetwork(ctx context.Context, people []extract.Person) ([]byte, error) {
	shape, branches, err := o.plan()
	if err != nil {
		return nil, err
	}
	network, err := neural.New(shape, o.Seed)
	if err != nil {
		return nil, err
	}
	data, err := dataOf(ctx, people, shape)
	if err != nil {
		return nil, err
	}
	for _, training := range branches {
		err := o.trainBranch(ctx, neural.NewTrainer(network, training, data), training.Branch.String())
		if err != nil {
			return nil, fmt.Errorf("training the %v: %w", training.Branch, err)
		}
	}
	return network.MarshalBinary()
}

func (o TrainOptions) trainBranch(ctx context.Context, trainer *neural.Trainer, branch string) error {
	path := filepath.Join(o.Checkpoints, strings.ToLower(branch)+"-checkpoint.safetensors")
	if err := os.MkdirAll(o.Checkpoints, 0o700); err != nil {
		return fmt.Errorf("the folder for checkpoints: %w", err)
	}
	// finished saves an epoch, and reports all the epochs so far.
	finished := func() error {
		checkpoint, err := trainer.Checkpoint()
		if err == nil {
			err = atomicfile.Write(path, checkpoint)
		}
		if err == nil && o.Losses != nil {
			err = o.Losses(branch, slices.Clone(trainer.History))
		}
		return err
	}
	checkpoint, err := os.ReadFile(path)
	if err == nil {
		if err := trainer.Resume(checkpoint); err != nil {
			return fmt.Errorf("%w: %w", ErrCheckpoint, err)
		}
		err = finished()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	progress := func(int, int) {}
	if o.Progress != nil {
		progress = o.Progress(branch)
	}
	return trainer.Run(ctx, progress, finished)
}
