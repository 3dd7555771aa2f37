package model

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract/internal/packed"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// leastDims leaves a record's commitments and their mirror images room to be unlike each other.
const leastDims = 32

// Space is a small space over which people's mean vectors spread about evenly.
type Space struct {
	// Basis has a row for each of the space's axes, one row after another.
	Basis packed.Floats `json:"basis"`
	// Mirror has −1 for each axis that a walk's mirror image reverses, and 1 for the others.
	Mirror packed.Floats `json:"mirror"`
}

// Dims returns the number of axes.
func (s *Space) Dims() int { return len(s.Mirror) }

// Takes reports whether the space is whole, and is for vectors of that dimension.
func (s *Space) Takes(dims int) bool { return s.Dims() >= leastDims && len(s.Basis) == s.Dims()*dims }

// Apply returns the direction of x in the space, with length 1.
func (s *Space) Apply(x []float64) []float64 {
	y := make([]float64, 0, s.Dims())
	for row := range slices.Chunk(s.Basis, len(s.Basis)/s.Dims()) {
		y = append(y, floats.Dot(row, x))
	}
	return vec.Unit(y, y)
}

// Mirrored returns the mirror image of y, which is in the space.
func (s *Space) Mirrored(y []float64) []float64 {
	return floats.MulTo(make([]float64, len(y)), s.Mirror, y)
}
