package rp

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/internal/secret"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// MaxEntries is the size of the largest matrix drawn: 128 MiB of float64.
const MaxEntries = 1 << 24

// Gaussian is the projection of the IECO paper: for vectors of dimension N,
// independent normal entries of mean 0 and variance 1/N.
type Gaussian struct {
	// Rows is the number of directions. Zero means the paper's N − 1.
	Rows int
}

// Draw returns a projection for vectors of the given dimension.
func (g Gaussian) Draw(random io.Reader, dimension int) (*mat.Dense, error) {
	return normal(random, cmp.Or(g.Rows, dimension-1), dimension)
}

// Orthogonal is a projection on unit directions that come in independent blocks
// of 64, or of the dimension if that is less. The directions of a block are at
// right angles, so they repeat each other less than Gaussian ones do.
type Orthogonal struct {
	// Rows is the number of directions. Zero means as many as the dimension.
	Rows int
}

// orthogonalBlock trades independence for time, which grows with it. In many
// more dimensions than this, random directions are nearly orthogonal anyway.
const orthogonalBlock = 64

// Draw returns a projection for vectors of the given dimension.
func (o Orthogonal) Draw(random io.Reader, dimension int) (*mat.Dense, error) {
	rows := cmp.Or(o.Rows, dimension)
	p, err := normal(random, rows, dimension)
	if err != nil {
		return nil, err
	}
	block := min(dimension, orthogonalBlock)
	for from := 0; from < rows; from += block {
		orthonormalize(p, from, min(from+block, rows))
	}
	return p, nil
}

// normal returns a matrix of independent N(0, 1/columns) entries.
func normal(random io.Reader, rows, columns int) (*mat.Dense, error) {
	if rows < 1 || columns < 1 || rows > MaxEntries/columns {
		return nil, fmt.Errorf("rp: cannot draw %d directions of dimension %d: both must be positive, and their product at most %d", rows, columns, MaxEntries)
	}
	var seed [32]byte
	if err := secret.Draw(random, seed[:]); err != nil {
		return nil, fmt.Errorf("rp: drawing a seed: %w", err)
	}
	source := rand.New(rand.NewChaCha8(seed))
	entries := make([]float64, rows*columns)
	deviation := 1 / math.Sqrt(float64(columns))
	for i := range entries {
		entries[i] = deviation * source.NormFloat64()
	}
	return mat.NewDense(rows, columns, entries), nil
}

// orthonormalize applies modified Gram–Schmidt to the rows from up to to. On
// normal entries the result is uniform; a Householder QR's would not be.
func orthonormalize(p *mat.Dense, from, to int) {
	for i := from; i < to; i++ {
		row := p.RawRowView(i)
		for j := from; j < i; j++ {
			earlier := p.RawRowView(j)
			floats.AddScaled(row, -floats.Dot(row, earlier), earlier)
		}
		vec.Unit(row, row)
	}
}
