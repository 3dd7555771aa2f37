package rp

import (
	"errors"
	"io"

	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/stage"
)

// Projection draws a linear map, as [Gaussian] and [Orthogonal] do.
type Projection interface {
	// Draw returns a matrix with one direction of the given dimension in each row.
	Draw(rand io.Reader, dimension int) (*mat.Dense, error)
}

// Drawn makes a [stage.Transform] of a Projection that is not one already.
type Drawn struct {
	Projection Projection
}

// Fit draws a projection for the vectors' dimension.
func (d Drawn) Fit(rand io.Reader, own, others [][]float64) (stage.State, error) {
	if d.Projection == nil {
		return nil, errors.New("rp: there is no Projection to draw")
	}
	dim, err := stage.Dim(own, others)
	if err != nil {
		return nil, err
	}
	matrix, err := d.Projection.Draw(rand, dim)
	if err != nil {
		return nil, err
	}
	return stage.Matrix(matrix, nil)
}

// Fit implements [stage.Transform]. It draws a projection for the vectors' dimension.
func (g Gaussian) Fit(rand io.Reader, own, others [][]float64) (stage.State, error) {
	return Drawn{Projection: g}.Fit(rand, own, others)
}

// Fit implements [stage.Transform]. It draws a projection for the vectors' dimension.
func (o Orthogonal) Fit(rand io.Reader, own, others [][]float64) (stage.State, error) {
	return Drawn{Projection: o}.Fit(rand, own, others)
}
