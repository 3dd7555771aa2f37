package main

import (
	"errors"
	"io"

	"github.com/gaitkey/gaitkey/stage"
)

// ranks is a transform that the library lacks. It replaces each feature by its rank
// among a panel of other people, so that neither units nor outliers matter.
type ranks struct{}

var _ stage.Nonlinear = ranks{}

const panelSize = 32

// Fit returns the panel. The chain stores it, and hands it to Map at each unlock.
func (ranks) Fit(_ io.Reader, _, others [][]float64) (stage.State, error) {
	if len(others) == 0 {
		return nil, errors.New("ranks need other people's vectors")
	}
	panel := make(stage.State, panelSize)
	for i := range panel {
		panel[i] = others[i*len(others)/panelSize]
	}
	return panel, nil
}

// Map counts the members of the panel below each value, from −16 to 16. Without this
// method, the chain would take the state for a matrix.
func (ranks) Map(panel stage.State, vector []float64) (ranked []float64, err error) {
	for j, value := range vector {
		rank := -panelSize / 2.0
		for _, member := range panel {
			if member[j] < value {
				rank++
			}
		}
		ranked = append(ranked, rank)
	}
	return ranked, nil
}
