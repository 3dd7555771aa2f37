package training

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/lda"
)

const (
	// minWindows is the fewest usable windows that a person is trained on.
	minWindows = 8
	// maxWalkWindows bounds the memory for one walk. A person's mean settles well before.
	maxWalkWindows = 200
	// effectEvery and maxEffects pick the windows of a person that changes are tried on.
	effectEvery, maxEffects = 9, 10
	// steadyRegularity keeps turns and stairs out of those.
	steadyRegularity = 0.7
)

// rawWindow is a window before the projection.
type rawWindow struct {
	model.Description
	weight    float64
	condition threshold.Condition
}

// sidesOf returns the windows' features and, if they have them, their mirror images'.
func sidesOf(windows []rawWindow) [][][]float64 {
	var raws, mirrors [][]float64
	for _, w := range windows {
		raws = append(raws, w.Raw)
		if w.Mirror != nil {
			mirrors = append(mirrors, w.Mirror)
		}
	}
	return slices.DeleteFunc([][][]float64{raws, mirrors}, func(side [][]float64) bool { return side == nil })
}

// subject is one training person in one condition, as a recipe sees them with one set of sensors.
type subject struct {
	*Person
	kind    threshold.Kind
	gyro    bool
	walks   [][]rawWindow
	steady  int // windows so far that changes could be tried on
	effects effects

	mean    []float64   // of the features and their mirror images'
	classes []lda.Class // the person and their mirror image, if the projection learns from them
}

// describe returns the subjects with enough walking, without and with the gyroscope.
func (t *trainer) describe(p model.Policies, faults []threshold.Kind) (acc, gyro []*subject, err error) {
	acc, gyro = make([]*subject, len(t.people)*threshold.Kinds), make([]*subject, len(t.people)*threshold.Kinds)
	err = parallel.For(len(t.people), func(i int) error {
		own := func(all []*subject) []*subject { return all[i*threshold.Kinds:][:threshold.Kinds] }
		for kind := range threshold.Kind(threshold.Kinds) {
			own(acc)[kind] = &subject{Person: &t.people[i], kind: kind}
			own(gyro)[kind] = &subject{Person: &t.people[i], kind: kind, gyro: true}
		}
		err := t.eachWalk(i, faults, func(kind threshold.Kind, r imu.Recording) (windows int, err error) {
			if !kind.NeedsGyro() {
				windows, err = own(acc)[kind].addWalk(t.model, r, *p.Acc)
			}
			if err != nil || !r.Sensors.Gyro {
				return windows, err
			}
			return own(gyro)[kind].addWalk(t.model, r, *p.Gyro)
		})
		for _, s := range slices.Concat(own(acc), own(gyro)) {
			s.summarise()
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	lacking := func(s *subject) bool { return s.mean == nil }
	return slices.DeleteFunc(acc, lacking), slices.DeleteFunc(gyro, lacking), nil
}

// learned reports whether the projection learns to tell this subject from others.
// The other positions show it only their offsets: as people they blur the pockets.
func (s *subject) learned() bool { return s.kind == threshold.Pocket || s.kind == threshold.BackPocket }

// addWalk describes the usable windows of a recording, and returns how many there are.
func (s *subject) addWalk(m *model.Model, r imu.Recording, policy threshold.Policy) (windows int, err error) {
	if policy.Refused[s.kind] { // A refused position is calibrated too, for the walks that the judge lets through.
		policy = threshold.Policy{Allowance: 9}
	}
	sensors := imu.Sensors{Gyro: s.gyro, Orientation: r.Sensors.Orientation}
	describe, describeChanged := m.Describer(sensors, s.gyro), m.Recipe.Start(sensors)
	var walk []rawWindow
	refused := 0
	pushAll(r, m.Observe(r.Sensors, s.gyro, policy, func(o *model.Observation) {
		if !o.Usable() {
			refused++
			return
		}
		if !o.Level {
			return
		}
		d, ok := describe(&o.Repaired)
		if !ok {
			return
		}
		window := rawWindow{d.Clone(), o.Weight, o.Condition}
		walk = append(walk, window)
		if !window.shapedLike(walk[0]) || s.walks != nil && !window.shapedLike(s.walks[0][0]) {
			err = fmt.Errorf("the recipe %q must give the same number of finite features each time, from 1 to %d", m.Recipe.Name(), model.MaxFeatures)
		}
		if s.learned() && o.Repaired.Rhythm.Regularity > steadyRegularity {
			s.steady++
			if s.steady%effectEvery == 0 && s.steady <= effectEvery*maxEffects {
				s.effects.add(o.Repaired, &m.Reference, describeChanged, window)
			}
		}
	}))
	if err == nil && len(walk) > refused {
		s.walks = append(s.walks, vec.Spaced(walk, maxWalkWindows))
	}
	return len(walk), err
}

func (w rawWindow) shapedLike(other rawWindow) bool {
	return len(w.Raw) == len(other.Raw) && len(w.Mirror) == len(other.Mirror) && (w.Mirror == nil || len(w.Mirror) == len(w.Raw)) &&
		len(w.Raw) > 0 && len(w.Raw) <= model.MaxFeatures && vec.Finite(w.Raw) && vec.Finite(w.Mirror)
}

// summarise turns every walk to the side of the first, as people change pockets,
// and finds the mean and the classes. It leaves them nil for too little walking.
func (s *subject) summarise() {
	var first []float64
	for _, walk := range s.walks {
		sides := sidesOf(walk)
		mean := vec.Mean(sides[0])
		if first == nil {
			first = mean
		} else if len(sides) == 2 && floats.Distance(vec.Mean(sides[1]), first, 2) < floats.Distance(mean, first, 2) {
			for i, w := range walk {
				walk[i].Description = w.Mirrored()
			}
		}
	}
	all := slices.Concat(s.walks...)
	if len(all) < minWindows {
		return
	}
	s.mean = vec.Mean(slices.Concat(sidesOf(all)...))
	for _, side := range sidesOf(all) {
		if s.learned() {
			s.classes = append(s.classes, lda.ClassOf(side))
		}
	}
}

// readsGyro reports whether the gyroscope changes a recipe's features: if it does
// not, a window described with it is also among those described without.
func readsGyro(acc, gyro []*subject) bool {
	if len(gyro) == 0 {
		return false
	}
	with := gyro[0].walks[0][0].Raw
	return !slices.ContainsFunc(acc, func(s *subject) bool {
		return slices.ContainsFunc(slices.Concat(s.walks...), func(w rawWindow) bool { return slices.Equal(w.Raw, with) })
	})
}

func pushAll(r imu.Recording, push func(imu.Sample)) {
	for _, s := range r.Samples {
		push(s)
	}
}
