package training

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gaitkey/gaitkey/extract/internal/check"
	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

// MinPeople is the fewest people with enough walking that [Train] takes.
const MinPeople = 12

// ErrTooFewPeople is wrapped by the error for under [MinPeople].
var ErrTooFewPeople = errors.New("too few people")

// Person is one person's walks. Package extract documents its fields.
type Person struct {
	Site    string
	Walks   []func() (imu.Recording, error)
	Learned bool
}

// Options are the settings of [Train]. Only Report and Progress may be left out.
type Options struct {
	Recipe model.Recipe
	Dims   int
	Ridge  float64
	// Checks and Policies are taken over if the people are not enough to learn them from.
	Checks   *check.Checks
	Policies model.Policies
	Report   func(LeftOut)
	Progress func(done, total int)
}

// Train learns a model from labelled people.
func Train(people []Person, o Options) (*model.Model, error) {
	t := newTrainer(&model.Model{Recipe: o.Recipe}, people, o)
	policies, err := t.survey()
	if err != nil {
		return nil, err
	}
	acc, gyro, err := t.describe(policies, faults[:])
	if err != nil {
		return nil, err
	}
	t.model.Acc, err = t.fitEmbedding(acc, nil, *policies.Acc)
	if err != nil {
		return nil, err
	}
	t.step()
	if readsGyro(acc, gyro) {
		t.model.Gyro, err = t.fitEmbedding(gyro, acc, *policies.Gyro)
		if err != nil && !errors.Is(err, ErrTooFewPeople) {
			return nil, err
		}
	}
	t.step()
	return t.model, nil
}

// trainer is a model in the making.
type trainer struct {
	Options
	model     *model.Model
	people    []Person
	positions []threshold.Kind // each person's
	step      func()           // follows each person in each of the two passes, and each embedding
}

func newTrainer(m *model.Model, people []Person, o Options) *trainer {
	t := &trainer{Options: o, model: m, people: people, step: parallel.Counter(2*len(people)+2, o.Progress)}
	for _, p := range people {
		t.positions = append(t.positions, positionOf(p.Site))
	}
	// With no pockets among them, the people are whom the model is for, wherever they carry the phone.
	if !slices.Contains(t.positions, threshold.Pocket) {
		clear(t.positions)
	}
	return t
}

// eachWalk calls do with person i's recordings, in order. It gives each pocket's
// recording again with each of faults, until do has found enough walking with that one.
func (t *trainer) eachWalk(i int, faults []threshold.Kind, do func(threshold.Kind, imu.Recording) (windows int, err error)) error {
	// These trade the time that training takes against the noise of each fault's calibration.
	const faultWindows, faultSamples = 60, 12000
	defer t.step()
	var found [threshold.Kinds]int
	for n, load := range t.people[i].Walks {
		r, err := load()
		if err != nil {
			return err
		}
		if err := model.CheckSamples(r); err != nil {
			return fmt.Errorf("person %d, walk %d: %w", i+1, n+1, err)
		}
		if _, err := do(t.positions[i], r); err != nil {
			return err
		}
		r.Samples = r.Samples[:min(len(r.Samples), faultSamples)]
		for _, kind := range faults {
			if t.positions[i] != threshold.Pocket || kind.NeedsGyro() && !r.Sensors.Gyro || found[kind] >= faultWindows {
				continue
			}
			windows, err := do(kind, simulate(kind, r))
			if err != nil {
				return err
			}
			found[kind] += windows
		}
	}
	return nil
}

func tooFew(have int) error {
	return fmt.Errorf("%w: %d have 15 s or so of usable walking, and training takes %d", ErrTooFewPeople, have, MinPeople)
}

// faults are the kinds that [simulate] makes from a pocket's recording.
var faults = [...]threshold.Kind{threshold.Smoothed30ms, threshold.Smoothed60ms, threshold.Smoothed120ms, threshold.Gyro10Hz, threshold.Gyro5Hz}

// positionOf returns the position that a set's name states, such as "wrist" or
// "back-pocket". Any other set is taken to be of front pockets.
func positionOf(set string) threshold.Kind {
	set = strings.NewReplacer("-", " ", "_", " ", "typing", "hand").Replace(strings.ToLower(set))
	for k := threshold.BackPocket; k <= threshold.Bag; k++ {
		if set == k.String() {
			return k
		}
	}
	return threshold.Pocket
}

// simulate returns r with the fault k. For a position it returns r.
func simulate(k threshold.Kind, r imu.Recording) imu.Recording {
	switch k {
	case threshold.Smoothed30ms, threshold.Smoothed60ms, threshold.Smoothed120ms:
		return fault.Smooth(r, 30*time.Millisecond<<(k-threshold.Smoothed30ms))
	case threshold.Gyro10Hz:
		return fault.InterpolateGyro(r, 10)
	case threshold.Gyro5Hz:
		return fault.InterpolateGyro(r, 5)
	}
	return r
}

// Try puts a model that is already trained through the trials of [Train], with no
// simulated faults. It returns nothing where too few people's walking is usable.
func Try(m *model.Model, people []Person) (outcomes []LeftOut, err error) {
	policies := model.Policies{Acc: m.Acc.Policy, Gyro: cmp.Or(m.Gyro, m.Acc).Policy}
	acc, gyro, err := newTrainer(m, people, Options{}).describe(policies, nil)
	try := func(e *model.Embedding, subjects []*subject) {
		folds, _ := foldsOf(subjects) // there are none after an error
		var trials []*trial
		for _, f := range folds {
			trials = append(trials, f.trials(e, subjects)...)
		}
		for _, trial := range pooled(trials) {
			outcomes = append(outcomes, trial.count(e))
		}
	}
	try(m.Acc, acc)
	if m.Gyro != nil {
		try(m.Gyro, gyro)
	}
	return outcomes, err
}
