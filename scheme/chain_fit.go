package scheme

import (
	"fmt"
	"io"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/internal/record/field"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/stage"
)

// step is a fitted transform. The state of a linear one may also stand for those that follow it.
type step struct {
	transform stage.Transform
	state     stage.State
}

// joins reports whether t becomes part of the last of the steps. A linear step takes in the
// selection and the linear transforms that follow it, so a chain of only those has one step.
func joins(steps []step, t stage.Transform) bool {
	_, selects := t.(keep)
	return len(steps) > 0 && isLinear(steps[len(steps)-1].transform) && (selects || isLinear(t))
}

func isLinear(t stage.Transform) bool {
	_, nonlinear := t.(stage.Nonlinear)
	return !nonlinear
}

// fit fits each transform in turn, on what the one before returns.
func (c Chain) fit(rand io.Reader, own, others [][]float64) ([]step, error) {
	transforms, err := c.transforms()
	if err != nil {
		return nil, err
	}
	var steps []step
	for _, t := range transforms {
		state, err := t.Fit(rand, own, others)
		if err != nil {
			return nil, err
		}
		if !isLinear(t) {
			// Later stages are fitted on what an unlock will see.
			state = parseState(&field.Reader{Rest: appendState(nil, state)})
		}
		all, err := stage.Apply(t, state, slices.Concat(own, others))
		if err != nil {
			return nil, err
		}
		own, others = all[:len(own)], all[len(own):]
		defer vec.Wipe(own)
		if _, err := stage.Dim(own, others); err != nil {
			return nil, fmt.Errorf("scheme: after the transform %T: %w", t, err)
		}

		switch last := len(steps) - 1; {
		case !joins(steps, t):
			steps = append(steps, step{t, state})
		case isLinear(t):
			steps[last].state = product(state, steps[last].state)
		default:
			steps[last].state = picked(steps[last].state, state[0])
		}
	}
	return steps, nil
}

// product returns the linear state that applies first, and then second.
func product(second, first stage.State) stage.State {
	both := vec.Rows(len(second), len(first[0]))
	for j, row := range both {
		row[len(row)-1] = second[j][len(first)]
		for i, weight := range second[j][:len(first)] {
			if weight != 0 {
				floats.AddScaled(row, weight, first[i])
			}
		}
	}
	return both
}

// keep is a selection as a transform. Its state is one row: the indices that it keeps.
type keep struct {
	selection Selection
	count     int
}

func (k keep) Fit(_ io.Reader, own, others [][]float64) (state stage.State, err error) {
	dim := len(own[0])
	if dim < k.count {
		return nil, fmt.Errorf("scheme: there are %d components to choose from, and the quantizer and the code need %d", dim, k.count)
	}
	if contrast, ok := k.selection.(stage.Contrast); ok {
		k.selection = contrast.Against(others)
	}
	kept := make([]int, k.count)
	for i := range kept {
		kept[i] = i
	}
	if k.selection != nil {
		kept, err = k.selection.Select(own, k.count)
	}
	if err != nil {
		return nil, err
	}
	if len(kept) != k.count || slices.Min(kept) < 0 || slices.Max(kept) >= dim {
		return nil, fmt.Errorf("scheme: the selection must return %d indices below %d", k.count, dim)
	}
	indices := make([]float64, len(kept))
	for i, j := range kept {
		indices[i] = float64(j)
	}
	return stage.State{indices}, nil
}

func (keep) Map(state stage.State, vector []float64) ([]float64, error) {
	outside := func(j float64) bool { return !(j >= 0 && j < float64(len(vector))) }
	if len(state) != 1 || slices.ContainsFunc(state[0], outside) {
		return nil, errDamaged
	}
	return picked(vector, state[0]), nil
}

func picked[T any](items []T, indices []float64) []T {
	kept := make([]T, len(indices))
	for i, j := range indices {
		kept[i] = items[int(j)]
	}
	return kept
}
