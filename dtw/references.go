package dtw

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/stage"
)

// References is the [stage.Nonlinear] transform that reads each vector as a series, such as
// a gait cycle, and maps it to its distances from some reference series. Those are
// evenly spaced among the enrolment's vectors: half the person's and half other
// people's, or all the person's if there are no others.
type References struct {
	// Count is the number of references, and so of the distances.
	Count int
	// Dim is the number of coordinates of a point. Zero means 1.
	Dim int
	// Cost and Band are those of a [Warper].
	Cost Cost
	Band int
	// Align, if not nil, returns a copy of a series that is moved onto the
	// reference, before the two are warped. direction.Align does that for cycles.
	Align func(series, reference []float64) ([]float64, error)
}

// Fit implements [stage.Transform]. Where there are too few vectors, some repeat.
func (r References) Fit(_ io.Reader, own, others [][]float64) (stage.State, error) {
	length, err := stage.Dim(own, others)
	if err != nil {
		return nil, err
	}
	if most := stage.MaxEntries / length; r.Count < 1 || r.Count > most {
		return nil, fmt.Errorf("dtw: Count is %d, and must be from 1 to %d", r.Count, most)
	}
	state := make(stage.State, r.Count)
	for i := range state {
		from := own
		if i%2 == 1 && len(others) > 0 {
			from = others
		}
		state[i] = slices.Clone(from[int64(i)*int64(len(from))/int64(r.Count)])
	}
	return state, nil
}

// Map implements [stage.Nonlinear].
func (r References) Map(state stage.State, vector []float64) (distances []float64, err error) {
	w, dim := Warper{Cost: r.Cost, Band: r.Band}, cmp.Or(r.Dim, 1)
	for _, reference := range state {
		series := vector
		if r.Align != nil {
			series, err = r.Align(vector, reference)
		}
		if err != nil {
			return nil, err
		}
		if dim < 1 || len(series) != len(reference) || len(series)%dim != 0 {
			return nil, fmt.Errorf("dtw: a vector has %d values and its reference %d; they must be as many whole points of %d", len(series), len(reference), dim)
		}
		distances = append(distances, w.Distance(Series{dim, series}, Series{dim, reference}))
	}
	if slices.ContainsFunc(distances, math.IsNaN) {
		return nil, errors.New("dtw: a vector has no distance: a value is not finite, or the cost is Arc and a point is zero")
	}
	return distances, nil
}
