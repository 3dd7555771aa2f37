package stage

import (
	"io"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Standard is the [Transform] that gives each feature mean 0 and variance 1 among
// other people or, if there are none, among the person's own vectors. Then no
// feature outweighs the rest by its unit. A constant one becomes 0.
type Standard struct{}

// Fit implements [Transform].
func (Standard) Fit(_ io.Reader, own, others [][]float64) (State, error) {
	return scaleEach(own, others, func(values []float64) (origin, unit float64) {
		if len(others) > 0 {
			values = values[len(own):]
		}
		if floats.Min(values) == floats.Max(values) {
			return 0, 0
		}
		return stat.PopMeanStdDev(values, nil)
	})
}

// MinMax is the [Transform] that takes each feature's lowest value to 0 and its
// highest to 1, among the person's and other people's vectors together. A
// constant one becomes 0.
type MinMax struct{}

// Fit implements [Transform].
func (MinMax) Fit(_ io.Reader, own, others [][]float64) (State, error) {
	return scaleEach(own, others, func(values []float64) (origin, unit float64) {
		return floats.Min(values), floats.Max(values) - floats.Min(values)
	})
}

// scaleEach returns the state that maps each feature x to (x − origin)/unit, or to 0
// if the unit is 0. measure gets the feature's values in own and then in others.
func scaleEach(own, others [][]float64, measure func(values []float64) (origin, unit float64)) (State, error) {
	dim, err := Dim(own, others)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(own, others)
	values := make([]float64, len(all))
	defer clear(values)
	state, err := NewLinear(dim, dim)
	for j, row := range state {
		for i, v := range all {
			values[i] = v[j]
		}
		origin, unit := measure(values)
		if unit > 0 {
			row[j], row[dim] = 1/unit, -origin/unit
		}
	}
	return state, err
}
