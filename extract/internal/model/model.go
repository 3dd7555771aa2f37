package model

import (
	"fmt"

	"github.com/gaitkey/gaitkey/extract/internal/check"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

// MaxFeatures is the most raw features that a recipe may give.
const MaxFeatures = 1024

// Describe returns the raw features of some walking, and those of its mirror image.
type Describe = func(*stride.Walking) (raw, mirror []float64)

// Recipe is extract.Recipe, which documents its methods.
type Recipe interface {
	Name() string
	Cut() features.Cut
	Start(imu.Sensors) Describe
}

// Model is a recipe and what training learned.
type Model struct {
	Recipe     Recipe
	Reference  stride.Reference
	Steadiness Steadiness
	Checks     *check.Checks
	Acc        *Embedding
	Gyro       *Embedding // nil if too few of the training people had a gyroscope
	// Version1 marks a model that learned from gyroscopes as they were recorded, with no repair.
	Version1 bool
}

// Policies are a model's, without and with a gyroscope.
type Policies struct {
	Acc  *threshold.Policy `json:"acc"`
	Gyro *threshold.Policy `json:"gyro,omitempty"`
}

// CheckSamples returns the error of the first sample that a model must not be given.
func CheckSamples(r imu.Recording) error {
	for i, s := range r.Samples {
		if err := s.Check(r.Sensors); err != nil {
			return fmt.Errorf("sample %d: %w", i+1, err)
		}
	}
	return nil
}

// Observation is a segment of walking that has been through a model's checks.
type Observation struct {
	check.Verdict
	// Weight is the segment's weight in a mean, and Level is false for stairs and turns.
	Weight float64
	Level  bool
	// Repaired is the walking to describe, with its stride aligned.
	Repaired stride.Walking
	// Recorded is the walking before the repair. It is nil unless a model of version 1 made one.
	Recorded *stride.Walking
}

// Observe returns a function that takes the samples of a recording, and calls
// emit with each segment of walking. The observation is valid during that call.
func (m *Model) Observe(s imu.Sensors, gyro bool, policy threshold.Policy, emit func(*Observation)) (push func(imu.Sample)) {
	cut := m.Recipe.Cut()
	checker := m.Checks.Start(gyro, policy)
	repairedGyro := features.NewAxes(cut.Length)
	var o Observation
	var segment features.Segment

	cutWalking := stride.CutWalking(s, cut, func(w *stride.Walking) {
		o.Weight, o.Level = m.Steadiness.Weight(w)
		o.Verdict = checker.Check(w, o.Weight)
		w.Stride.Align(&m.Reference)
		o.Repaired, o.Recorded = *w, nil

		spared := m.Version1 && o.Repair.Slight()
		if gyro && o.Usable() && !spared {
			segment = *w.Segment
			segment.Gyro, o.Repaired.Segment = repairedGyro, &segment
			o.Repair.Signal(segment.Gyro, w.Gyro, cut.RateHz)
			o.Repair.Stride(&o.Repaired.Stride)
			if m.Version1 {
				o.Recorded = w
			}
		}
		emit(&o)
	})
	return func(s imu.Sample) {
		cutWalking(s)
		checker.Push(s)
	}
}
