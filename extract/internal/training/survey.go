package training

import (
	"slices"

	"github.com/gaitkey/gaitkey/extract/internal/check"
	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// example is one person's walking in one condition.
type example struct {
	kind threshold.Kind
	gyro bool // every walk has one
	// walks has each walk's segments. Once the survey knows what level walking is
	// like, strides has those of them that the checks learn from, in order.
	walks   [][]stride.Walking
	strides []stride.Stride
}

// survey learns all that needs no recipe: the mean stride, what level walking is
// like, and the checks. It returns the policies that calibration starts from.
func (t *trainer) survey() (model.Policies, error) {
	all, err := t.collectStrides()
	if err != nil {
		return model.Policies{}, err
	}
	pockets := slices.DeleteFunc(slices.Clone(all), func(s example) bool { return s.kind != threshold.Pocket })
	if len(pockets) < MinPeople {
		return model.Policies{}, tooFew(len(pockets))
	}
	if err := t.learnLevelWalking(pockets); err != nil {
		return model.Policies{}, err
	}

	var seen [threshold.Kinds]bool
	for _, s := range all {
		seen[s.kind] = seen[s.kind] || s.gyro
	}
	if slices.Contains(seen[:], false) {
		t.model.Checks = t.Checks
		return t.policiesFor(t.levelStrides(pockets)), nil
	}
	t.model.Checks, err = fitChecks(t.levelStrides(all), t.model.Reference)
	return model.Policies{Acc: &threshold.Policy{Refused: threshold.OffTheLeg}, Gyro: &threshold.Policy{Refused: threshold.OffTheLeg}}, err
}

// collectStrides returns each person in each condition in which they have enough walking.
func (t *trainer) collectStrides() ([]example, error) {
	const perWalk = 120
	// Only the checks learn from faulty strides, and they need people in every position.
	simulated := faults[:]
	for position := threshold.Pocket; !position.IsFault(); position++ {
		if !slices.Contains(t.positions, position) {
			simulated = nil
		}
	}
	all := make([]example, len(t.people)*threshold.Kinds)
	err := parallel.For(len(t.people), func(i int) error {
		return t.eachWalk(i, simulated, func(kind threshold.Kind, r imu.Recording) (int, error) {
			var walk []stride.Walking
			pushAll(r, stride.CutWalking(r.Sensors, t.Recipe.Cut(), func(w *stride.Walking) {
				if w.SourceRateHz >= check.MinRateHz {
					walk = append(walk, stride.Walking{Rhythm: w.Rhythm, Stride: w.Stride})
				}
			}))
			s := &all[i*threshold.Kinds+int(kind)]
			s.kind, s.gyro = kind, r.Sensors.Gyro && (s.gyro || s.walks == nil)
			s.walks = append(s.walks, vec.Spaced(walk, perWalk))
			return len(walk), nil
		})
	})
	return slices.DeleteFunc(all, func(s example) bool { return len(slices.Concat(s.walks...)) < minWindows }), err
}

func (t *trainer) learnLevelWalking(pockets []example) (err error) {
	const perPerson = 40
	var strides []stride.Stride
	var walks [][]stride.Walking
	for _, s := range pockets {
		walks = append(walks, s.walks...)
		for _, w := range vec.Spaced(slices.Concat(s.walks...), perPerson) {
			strides = append(strides, w.Stride)
		}
	}
	t.model.Reference = stride.MeanOf(strides)
	for _, walk := range walks {
		for i := range walk {
			walk[i].Stride.Align(&t.model.Reference)
		}
	}
	t.model.Steadiness, err = fitSteadiness(walks)
	return err
}

// levelStrides fills in the strides of level walking, and returns the examples that have
// any. Off the leg it keeps all, since the test for stairs was learned on the leg.
func (t *trainer) levelStrides(all []example) (examples []example) {
	for _, e := range all {
		for _, w := range slices.Concat(e.walks...) {
			if _, level := t.model.Steadiness.Weight(&w); level || threshold.OffTheLeg[e.kind] {
				e.strides = append(e.strides, w.Stride)
			}
		}
		if e.strides != nil {
			examples = append(examples, e)
		}
	}
	return examples
}

// policiesFor returns the shipped policies, adapted if most of the people do not
// carry the phone in a pocket: a model trained on belts accepts belts.
func (t *trainer) policiesFor(people []example) model.Policies {
	var counts [threshold.Kinds]int
	var novelties []float64
	for _, person := range people {
		condition := conditionOf(t.model.Checks, person)
		counts[condition.Position()]++
		novelties = append(novelties, condition.Novelty)
	}
	p := t.Policies
	if 2*counts[threshold.Pocket] >= len(people) {
		return p
	}
	var usual []threshold.Kind
	for kind, count := range counts {
		if 6*count >= len(people) {
			usual = append(usual, threshold.Kind(kind))
		}
	}
	p.Acc.Welcome(usual, vec.Quantile(0.5, novelties))
	p.Gyro.Welcome(usual, vec.Quantile(0.5, novelties))
	return p
}
