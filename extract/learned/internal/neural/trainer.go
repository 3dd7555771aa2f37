package neural

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
	"github.com/gaitkey/gaitkey/internal/parallel"
)

// shardSize is the number of segments that go through a branch together. In
// training each shard has a core and batch-norm moments of its own, so results
// do not depend on the number of cores.
const shardSize = 16

// Training says how to train one branch.
type Training struct {
	Branch       Branch
	Loss         Loss
	Optimizer    Optimizer
	Augmentation Augmentation
	// A batch has Batch segments: Repeats of each person drawn. A [Triplet] needs
	// Repeats of 2 or more.
	Batch, Repeats int
	// Training runs for Epochs epochs of Steps batches. If Patience is not zero,
	// it stops when so many epochs have not lowered the validation loss, and
	// keeps the weights of the best epoch.
	Epochs, Steps, Patience int
	// Anneal raises the learning rate over the first twentieth of training, and
	// lowers it to zero along a half cosine.
	Anneal bool
	Seed   uint64
}

// Epoch is the mean loss over one epoch's batches, and the validation loss after it.
type Epoch struct {
	Loss       float64 `json:"loss"`
	Validation float64 `json:"validation"`
}

// Trainer trains one branch of a network, on all cores. The same network,
// training and data give the same weights on any number of them.
type Trainer struct {
	// History has the epochs run so far.
	History []Epoch

	training    Training
	branch      *branch
	sampler     *sampler
	layout      layout // the branch's parameters, and then the loss's
	fingerprint string

	// state is what a checkpoint holds. These four are its parts, each laid out by layout.
	state                        layout
	weights, first, second, best []float32

	shards []pass
	main   pass
}

// NewTrainer returns a trainer that changes n, which has the training's branch, as it goes.
func NewTrainer(n *Network, training Training, data Data) *Trainer {
	s, b := newSampler(data, n.Architecture, training.Augmentation), n.branches[training.Branch]
	t := &Trainer{training: training, branch: b, sampler: s, fingerprint: fingerprint(s, training)}
	t.layout = layout{parameters: slices.Clone(b.parameters), size: b.size}
	training.Loss.own(&t.layout, s.people(), b.outputs)
	for _, name := range []string{"weights", "first", "second", "best"} {
		t.state.add(parameter{name: name}, t.layout.size)
	}
	t.state.load(t.layout.draw(t.random(0, 0)))
	parts := slices.Collect(slices.Chunk(t.state.weights, t.layout.size))
	t.weights, t.first, t.second, t.best = parts[0], parts[1], parts[2], parts[3]
	copy(t.weights, b.weights)
	for range (training.Batch + shardSize - 1) / shardSize {
		t.shards = append(t.shards, pass{gradient: make([]float32, t.layout.size)})
	}
	return t
}

// random returns the source for one use within one step. Nothing carries over
// between steps, so a checkpoint needs no random state.
func (t *Trainer) random(step, use int) *rand.Rand {
	var seed [32]byte
	copy(seed[:], fmt.Sprintf("%x %x %x", t.training.Seed, step, use))
	return rand.New(rand.NewChaCha8(seed))
}

// sinceBest counts the epochs after the first with the lowest validation loss. There must be one.
func (t *Trainer) sinceBest() int {
	best := slices.MinFunc(t.History, func(a, b Epoch) int { return cmp.Compare(a.Validation, b.Validation) })
	return len(t.History) - 1 - slices.Index(t.History, best)
}

// Run trains until the last epoch, or until training stops early. After each batch it
// tells progress how many of all the epochs' batches are done. After each epoch it calls
// finished. Only [Trainer.Resume] makes the trainer usable again after an error.
func (t *Trainer) Run(ctx context.Context, progress func(done, total int), finished func() error) error {
	steps, patience := t.training.Steps, t.training.Patience
	t.branch.load(t.weights)
	for len(t.History) < t.training.Epochs && (patience == 0 || len(t.History) == 0 || t.sinceBest() < patience) {
		var epoch Epoch
		for i := range steps {
			if err := ctx.Err(); err != nil {
				return err
			}
			step := len(t.History)*steps + i + 1
			epoch.Loss += t.step(step) / float64(steps)
			progress(step, t.training.Epochs*steps)
		}
		epoch.Validation = t.validate()
		if !finite([]float32{float32(epoch.Loss), float32(epoch.Validation)}) || !finite(t.weights) {
			return fmt.Errorf("training diverged in epoch %d", len(t.History)+1)
		}
		t.History = append(t.History, epoch)
		if t.sinceBest() == 0 {
			copy(t.best, t.weights)
		}
		if err := finished(); err != nil {
			return err
		}
	}
	if patience > 0 {
		t.branch.load(t.best)
	}
	return nil
}

// inShards calls do, on all cores, with each shard's number and its range of n segments.
func inShards(n int, do func(shard, at, count int)) {
	parallel.Each((n+shardSize-1)/shardSize, func(i int) {
		do(i, i*shardSize, min(shardSize, n-i*shardSize))
	})
}

// step learns from one batch, and returns its loss.
func (t *Trainer) step(step int) float64 {
	t.main.used = 0
	people, vectors := make([]int, t.training.Batch), t.main.matrix(t.training.Batch, t.branch.outputs)
	t.sampler.choose(t.random(step, 0), people, t.training.Repeats)
	tape := make([]backward, len(t.shards))
	inShards(len(people), func(i, at, n int) {
		s := &t.shards[i]
		s.used, s.rand = 0, t.random(step, i+1)
		y, back := t.branch.run(s, t.sampler.draw(s, people[at:at+n]))
		tape[i] = back
		copyRows(vectors.Slice(at, n), y.Matrix)
	})
	loss, dVectors := t.loss(vectors, people)
	inShards(len(people), func(i, at, n int) {
		dy := t.shards[i].tensor(n, 1, dVectors.Cols)
		copyRows(dy.Matrix, dVectors.Slice(at, n))
		tape[i](dy)
	})
	t.update(step)
	t.branch.load(t.weights)
	return loss
}

// loss leaves the gradient at the loss's own weights with the first shard.
func (t *Trainer) loss(vectors kernel.Matrix, people []int) (float64, kernel.Matrix) {
	own := t.branch.size
	return t.training.Loss.evaluate(&t.main, vectors, people, t.weights[own:], t.shards[0].gradient[own:])
}

// update sums the shards' gradients, and changes the weights.
func (t *Trainer) update(step int) {
	const momentum = 0.1 // the fraction of a running average that each batch replaces
	scale := 1.0
	if t.training.Anneal {
		done := float64(step) / float64(t.training.Epochs*t.training.Steps+1)
		scale = min(20*done, (1+math.Cos(math.Pi*done))/2)
	}
	parallel.Each(len(t.layout.parameters), func(i int) {
		p := t.layout.parameters[i]
		weights, sum := p.in(t.weights), kernel.Dense(p.in(t.shards[0].gradient), p.size)
		for s := 1; s < len(t.shards); s++ {
			kernel.Add(sum, sum, kernel.Dense(p.in(t.shards[s].gradient), p.size))
		}
		if !p.statistic {
			t.training.Optimizer.update(weights, sum.Data, p.in(t.first), p.in(t.second), step, scale)
			return
		}
		for j, v := range sum.Data {
			weights[j] += momentum * (v/float32(len(t.shards)) - weights[j])
		}
	})
}

// validate returns the mean loss over the validation clips. It takes them in
// batches, because a triplet loss costs time as the cube of its batch.
func (t *Trainer) validate() (loss float64) {
	const batch = 256
	for clips := range slices.Chunk(t.sampler.Validate, batch) {
		t.main.used = 0
		x, people := t.main.tensor(len(clips), t.sampler.shape.Samples, t.sampler.shape.Channels), make([]int, len(clips))
		for i, clip := range clips {
			clip.Middle(x.part(i, 1).Data, x.Cols, t.sampler.Step, false)
			people[i] = clip.Person
		}
		vectors := t.main.matrix(len(clips), t.branch.outputs)
		inShards(len(clips), func(_, at, n int) { t.branch.embed(vectors.Slice(at, n), x.part(at, n)) })
		mean, _ := t.loss(vectors, people)
		loss += mean * float64(len(clips)) / float64(len(t.sampler.Validate))
	}
	return loss
}
