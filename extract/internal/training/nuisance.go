package training

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// change is something that happens to a person's stride between days. Few
// training people show it, so it is simulated, and the projection learns to
// look past it.
type change struct {
	apply func(*stride.Stride)
	// weight multiplies the covariance of the change in the features. It trades
	// another day's FRR against that of the same day.
	weight float64
	// needsGyro marks a change that is computed from the gyroscope.
	needsGyro bool
}

var changes = [...]change{
	// The phone turned over, or in a deeper or wider pocket, in metres.
	moved(0.06, 0, 0), moved(-0.06, 0, 0),
	moved(0, 0.02, 0), moved(0, -0.02, 0),
	moved(0, 0, 0.03), moved(0, 0, -0.03),
	paced(1.1), paced(1 / 1.1),
	// A hill, or a hurry.
	{apply: func(s *stride.Stride) { s.Scale(1.2) }, weight: 2},
}

func moved(up, forward, left float64) change {
	return change{apply: func(s *stride.Stride) { s.Move([3]float64{up, forward, left}) }, weight: 1.5, needsGyro: true}
}

// paced stretches the period. Accelerations fall with about its cube, as the steps also shorten.
func paced(stretch float64) change {
	return change{apply: func(s *stride.Stride) {
		s.Period *= stretch
		s.Scale(math.Pow(stretch, -3))
	}, weight: 1}
}

// effects are, for each of changes, what it did to the features of some windows and of their mirror images.
type effects [len(changes)][]rawWindow

// add tries each change on w, whose features are before. A recipe that does not
// read the stride has no effects.
func (e *effects) add(w stride.Walking, ref *stride.Reference, describe model.Describe, before rawWindow) {
	original := w.Stride
	for i, c := range changes {
		if c.needsGyro && w.Gyro.Len() == 0 {
			continue
		}
		w.Stride = original
		c.apply(&w.Stride)
		w.Stride.Align(ref)
		raw, mirror := describe(&w)
		if len(raw) != len(before.Raw) || len(mirror) != len(before.Mirror) {
			continue
		}
		if slices.Equal(raw, before.Raw) {
			return
		}
		after := rawWindow{Description: model.Description{Raw: raw, Mirror: mirror}.Clone()}
		floats.Sub(after.Raw, before.Raw)
		floats.Sub(after.Mirror, before.Mirror)
		e[i] = append(e[i], after)
	}
}

// nuisanceOf returns the covariance of what the projection should look past, or
// nil if there is nothing: the learners' effects, and the offset that each other
// kind of condition gives to everyone in it.
func nuisanceOf(learners, all []*subject) *mat.SymDense {
	var rows [][]float64
	add := func(x []float64, weight float64) {
		rows = append(rows, floats.ScaleTo(make([]float64, len(x)), math.Sqrt(weight), x))
	}
	for i, c := range changes {
		var windows []rawWindow
		for _, s := range learners {
			windows = append(windows, s.effects[i]...)
		}
		effects := slices.Concat(sidesOf(windows)...)
		for _, effect := range effects {
			add(effect, c.weight/float64(len(effects)))
		}
	}
	var means [threshold.Kinds][][]float64
	for _, s := range all {
		means[s.kind] = append(means[s.kind], s.mean)
	}
	for _, ofKind := range means[threshold.Hip:] {
		if ofKind != nil {
			offset := vec.Mean(ofKind)
			floats.Sub(offset, vec.Mean(means[threshold.Pocket]))
			add(offset, 1)
		}
	}
	if rows == nil {
		return nil
	}
	var nuisance mat.SymDense
	nuisance.SymOuterK(1, stack(rows).T())
	return &nuisance
}
