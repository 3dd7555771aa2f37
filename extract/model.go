package extract

import (
	"fmt"

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// Model is an [Extractor] made of a [Recipe] and what [Train] learned. It never changes.
type Model struct {
	id      string
	file    *modelFile
	learned model.Model
}

// ID returns the recipe's name and a digest of the model, as "name/digest".
func (m *Model) ID() string { return m.id }

// Recipe returns the model's recipe.
func (m *Model) Recipe() Recipe { return m.learned.Recipe }

// UsesGyro reports whether a gyroscope changes the model's vectors. It does not if
// the recipe ignores it, or if too few of the training people had one.
func (m *Model) UsesGyro() bool { return m.learned.Gyro != nil }

func (m *Model) embeddingFor(s imu.Sensors) *model.Embedding {
	if s.Gyro && m.UsesGyro() {
		return m.learned.Gyro
	}
	return m.learned.Acc
}

// Start implements [Extractor].
func (m *Model) Start(s imu.Sensors, emit func(Window)) (push func(imu.Sample), err error) {
	s.Gyro = s.Gyro && m.UsesGyro()
	e := m.embeddingFor(s)
	describe := m.learned.Describer(s, e.Partner != nil)
	// fill gives w the vectors of some walking, and reports whether the recipe describes it.
	fill := func(w *Window, walking *Walking) bool {
		d, ok := describe(walking)
		if ok && e.Fits(d) {
			w.Vector, w.Mirror = e.Project(d)
		} else if ok {
			w.Unusable = fmt.Errorf("%w: it is for %d features, and its recipe gives %d; train it again", ErrBadModel, len(e.Projection.Centre), len(d.Raw))
		}
		return ok
	}
	return m.learned.Observe(s, s.Gyro, *e.Policy, func(o *model.Observation) {
		window := Window{Start: o.Repaired.Start, End: o.Repaired.End, Weight: o.Weight, Condition: o.Condition, Unusable: refusalOf(&o.Verdict)}
		if window.Unusable != nil {
			emit(window)
			return
		}
		if !o.Level {
			return
		}
		described := fill(&window, &o.Repaired)
		if !described {
			return
		}
		if o.Recorded != nil {
			var unrepaired Window
			fill(&unrepaired, o.Recorded)
			if unrepaired.Vector != nil {
				window.Unrepaired = &unrepaired
			}
		}
		emit(window)
	}), nil
}

// Threshold implements [Extractor]. It is that of a sound phone in a front pocket,
// which each [Window.Condition] then raises.
func (m *Model) Threshold(s imu.Sensors, template []float64, far float64) (minCosine float64, err error) {
	e := m.embeddingFor(s)
	if len(template) != e.Dims() || !vec.Finite(template) {
		return 0, fmt.Errorf("extract: the template is not %d finite numbers", e.Dims())
	}
	if !(far > 0 && far < 1) {
		return 0, fmt.Errorf("extract: a false accept rate of %v is not between 0 and 1", far)
	}
	return e.Calibration.Cosine(far), nil
}

// Windows returns all the windows of a recording, usable or not.
func Windows(e Extractor, r imu.Recording) ([]Window, error) {
	var windows []Window
	push, err := e.Start(r.Sensors, func(w Window) { windows = append(windows, w) })
	if err != nil {
		return nil, err
	}
	if err := model.CheckSamples(r); err != nil {
		return nil, err
	}
	for _, s := range r.Samples {
		push(s)
	}
	return windows, nil
}
