package lda

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/stage"
)

// PaperSubspaces is the number of sub-spaces in the Gray-code paper.
const PaperSubspaces = 15

// Subspaces is [FitSubspaces] as a [stage.Transform]. It needs two vectors of the
// person and two of other people, whose mean it takes to zero.
type Subspaces struct {
	// Count is the number of runs that the features are cut into. Each costs the
	// cube of its length to fit. Zero means [PaperSubspaces].
	Count int
	// AtLeast is the fewest components to give. The runs give one for each feature;
	// while those are too few, the features are shuffled and cut into runs again.
	AtLeast int
}

// Fit implements [stage.Transform]. It draws nothing: the shuffles are always the same.
func (s Subspaces) Fit(_ io.Reader, own, others [][]float64) (stage.State, error) {
	dim, err := stage.Dim(own, others)
	if err != nil {
		return nil, err
	}
	if s.Count < 0 {
		return nil, fmt.Errorf("lda: Count is %d, and must not be negative", s.Count)
	}
	deals := (max(s.AtLeast, 1)-1)/dim + 1
	state, err := stage.NewLinear(deals*dim, dim)
	if err != nil {
		return nil, err
	}
	runs := Contiguous(dim, cmp.Or(s.Count, PaperSubspaces))
	subspaces := slices.Clone(runs)
	for deal := 1; deal < deals; deal++ {
		order := rand.New(rand.NewPCG(uint64(deal), 0)).Perm(dim)
		for _, run := range runs {
			subspaces = append(subspaces, order[run[0]:run[0]+len(run)])
		}
	}
	directions, err := FitSubspaces(own, others, subspaces)
	if err != nil {
		return nil, err
	}
	centre := vec.Mean(others)
	for j, d := range directions {
		for i, feature := range d.Features {
			state[j][feature] = d.Weights[i]
		}
		state[j][dim] = -d.Project(centre)
	}
	return state, nil
}

// Fit makes p a [stage.Transform]. It learns nothing more from the person, so its
// place in a chain is where vectors are like those of its classes: as a rule, first.
func (p *Projection) Fit(_ io.Reader, own, others [][]float64) (stage.State, error) {
	dim, err := stage.Dim(own, others)
	if err != nil {
		return nil, err
	}
	state, err := stage.NewLinear(len(p.Basis), dim)
	for j, row := range state {
		if len(p.Basis[j]) != dim || len(p.Centre) != dim {
			return nil, fmt.Errorf("lda: the vectors have %d features, and the projection takes %d", dim, len(p.Centre))
		}
		copy(row, p.Basis[j])
		row[dim] = -floats.Dot(p.Basis[j], p.Centre)
	}
	return state, err
}
