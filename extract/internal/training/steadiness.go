package training

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// fitSteadiness returns the weights for the odds of level walking. It learns them from
// aligned windows that are like the rest of their walk, and from those that are far
// from it: stairs and turns, model-labelled.
func fitSteadiness(walks [][]stride.Walking) (model.Steadiness, error) {
	// In units of the walk's median distance. Windows in between are left out.
	const near, far = 1.3, 1.8
	const ridge = 40
	var level, odd [][]float64
	for _, walk := range walks {
		if len(walk) < minWindows {
			continue
		}
		distances := distancesFromMedian(walk)
		usual := vec.Quantile(0.5, distances)
		for i, distance := range distances {
			switch {
			case distance <= near*usual:
				level = append(level, model.Signs(nil, &walk[i]))
			case distance > far*usual:
				odd = append(odd, model.Signs(nil, &walk[i]))
			}
		}
	}
	if level == nil {
		return nil, tooFew(0)
	}
	weights, err := fitLogistic([]class{{Examples: level, Weight: 1}, {Examples: odd, Weight: 1}}, ridge)
	if err != nil {
		return nil, err
	}
	return floats.SubTo(make([]float64, len(level[0])), weights.RawRowView(0), weights.RawRowView(1)), nil
}

// distancesFromMedian returns how far each window's harmonics are from the walk's median ones.
func distancesFromMedian(walk []stride.Walking) (distances []float64) {
	rows := make([][]float64, len(walk))
	for i := range walk {
		rows[i] = walk[i].Stride.AppendHarmonics(nil, false)
	}
	harmonics, centre := stack(rows), make([]float64, len(rows[0]))
	for j := range centre {
		centre[j] = vec.Quantile(0.5, mat.Col(nil, j, harmonics))
	}
	for _, row := range rows {
		distances = append(distances, floats.Distance(row, centre, 2))
	}
	return distances
}
