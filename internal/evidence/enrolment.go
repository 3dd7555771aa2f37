package evidence

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

const (
	// MinEnrolment is the least walking that enrols.
	MinEnrolment = 15 * time.Second
	// GoodEnrolment trades the wait against the FRR. Past it, more walks with the
	// phone put back differently help more than a longer one does.
	GoodEnrolment = 2 * time.Minute

	// Two groups of windows whose means are under minConsistency apart are two
	// walkers. It trades refusing one person's varied walk against enrolling two as one.
	minConsistency = 0.27
	// A second walker with over maxStray of the walk, by weight and by time, is refused; with less, left out.
	maxStray = 0.3
)

// ErrInconsistent is wrapped by the error for an enrolment that is not one walker's.
var ErrInconsistent = errors.New("inconsistent walking")

// ErrTwoWalkers is the error for a recording that changes hands.
var ErrTwoWalkers = fmt.Errorf("%w: it looks like two people, or two positions; record one person, with the phone in one pocket", ErrInconsistent)

// Enrolment is the walking of one gait, fit to enrol.
type Enrolment struct {
	// Vectors are what a scheme binds. Their mean points along Template.
	Vectors  [][]float64
	Template []float64
	// Weight is the walking in seconds, less for stairs and turns.
	Weight float64
	// Stray is the walking that was left out, as unlike the rest.
	Stray time.Duration
}

// enrolment judges the whole walk as one gait, and returns it or says what to do.
func (w *Collector) enrolment() (Enrolment, error) {
	if err := w.require(MinAttempt); err != nil {
		return Enrolment{}, err
	}
	if w.Unusable() > w.Walking() {
		return Enrolment{}, w.reason
	}
	if seen := w.sensed.Condition.Refusal(threshold.SureOfAWalk); seen != "" {
		return Enrolment{}, extract.PositionError(seen)
	}
	windows, err := oneWalker(w.kept.Items)
	if err != nil {
		return Enrolment{}, err
	}
	kept := extract.Mean(windows)
	clear(kept.Mirror)
	vectors := vec.Rows(len(windows), len(kept.Vector))
	for i, window := range windows {
		floats.ScaleTo(vectors[i], cmp.Or(window.Weight, 1)*float64(len(windows))/kept.Weight, window.Vector)
	}
	perWindow := w.Walking() / time.Duration(len(w.kept.Items))
	return Enrolment{
		Vectors:  vectors,
		Template: kept.Vector,
		Weight:   kept.Weight * perWindow.Seconds(),
		Stray:    time.Duration(len(w.kept.Items)-len(windows)) * perWindow,
	}, nil
}

// oneWalker returns the windows without a second walker's short turn. A long turn is an error.
func oneWalker(windows []extract.Window) ([]extract.Window, error) {
	major, minor := split(windows)
	if minor == nil {
		return windows, nil
	}
	kept, stray := extract.Mean(major), extract.Mean(minor)
	defer WipeWindows(kept, stray)
	if floats.Dot(kept.Vector, stray.Vector) >= minConsistency {
		return windows, nil
	}
	byWeight, byTime := stray.Weight/(kept.Weight+stray.Weight), float64(len(minor))/float64(len(windows))
	if (byWeight+byTime)/2 > maxStray {
		return nil, ErrTwoWalkers
	}
	return major, nil
}

// split parts the windows in two by weighted spherical 2-means, starting from
// their mean and the run least like it. It keeps runs of about 8 s whole: a second
// walker takes a turn, while one walker's odd windows are scattered. major weighs
// more, and minor is nil if all is one.
func split(windows []extract.Window) (major, minor []extract.Window) {
	const runLength, rounds = 8, 4
	runs := slices.Collect(slices.Chunk(windows, runLength))
	means := make([]extract.Window, len(runs))
	a := extract.Mean(windows)
	b, worst := a, 0.0
	defer WipeWindows(a)
	defer WipeWindows(means...)
	for i, run := range runs {
		means[i] = extract.Mean(run)
		if misfit := means[i].Weight * (1 - floats.Dot(means[i].Vector, a.Vector)); misfit > worst {
			b, worst = means[i], misfit
		}
	}
	for range rounds {
		major, minor = major[:0], minor[:0]
		for i, m := range means {
			if floats.Dot(m.Vector, a.Vector) >= floats.Dot(m.Vector, b.Vector) {
				major = append(major, runs[i]...)
			} else {
				minor = append(minor, runs[i]...)
			}
		}
		if len(major) == 0 || len(minor) == 0 {
			return windows, nil
		}
		a, b = extract.Mean(major), extract.Mean(minor)
		defer WipeWindows(a, b)
	}
	if a.Weight < b.Weight {
		return minor, major
	}
	return major, minor
}
