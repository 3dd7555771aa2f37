package stage

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// MaxEntries is the most weights in a linear state: enough for 8,192 components
// of 8,192 features.
const MaxEntries = 1 << 26

// applyLinear returns, for each vector x, the components weights·x + shift.
func applyLinear(state State, vectors [][]float64) ([][]float64, error) {
	images := vec.Rows(len(vectors), len(state))
	for j, row := range state {
		// Scalings and sub-spaces have few weights, so the zeros at a row's ends are skipped.
		from, to := 0, len(row)-1
		for from < to && row[from] == 0 {
			from++
		}
		for from < to && row[to-1] == 0 {
			to--
		}
		for i, x := range vectors {
			if len(row) != len(x)+1 {
				return nil, fmt.Errorf("stage: a vector has dimension %d, and the linear transform takes %d", len(x), len(row)-1)
			}
			images[i][j] = floats.Dot(row[from:to], x[from:to]) + row[len(x)]
		}
	}
	return images, nil
}

// NewLinear returns a linear state of zeros.
func NewLinear(components, features int) (State, error) {
	if components < 1 || features < 1 || components > MaxEntries/features {
		return nil, fmt.Errorf("stage: cannot map %d features to %d components: both must be positive, and their product at most %d", features, components, MaxEntries)
	}
	return vec.Rows(components, features+1), nil
}

// Matrix returns the linear state that maps x to m·(x − centre). A nil centre is
// zero. It panics if m is nil.
func Matrix(m mat.Matrix, centre []float64) (State, error) {
	components, features := m.Dims()
	if centre != nil && len(centre) != features {
		return nil, fmt.Errorf("stage: the centre has dimension %d, and the matrix takes %d", len(centre), features)
	}
	state, err := NewLinear(components, features)
	for j, row := range state {
		mat.Row(row[:features], j, m)
		row[features] = -floats.Dot(row[:len(centre)], centre)
	}
	return state, err
}
