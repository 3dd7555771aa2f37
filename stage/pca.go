package stage

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// PCA is the [Transform] to the principal components of the person's and other
// people's vectors together, the largest variance first. Each component's largest
// weight is positive.
type PCA struct {
	// Variance is the fraction of the variance to keep, such as 0.995. How many
	// components that takes depends on the vectors. Zero keeps every component.
	Variance float64
}

// Fit implements [Transform].
func (p PCA) Fit(_ io.Reader, own, others [][]float64) (State, error) {
	dim, err := Dim(own, others)
	if err != nil {
		return nil, err
	}
	if !(p.Variance >= 0 && p.Variance <= 1) {
		return nil, fmt.Errorf("stage: the PCA's Variance is %g, and must be from 0 to 1", p.Variance)
	}
	// The covariance's eigenvectors cost a fraction of the SVD in stat.PC when
	// vectors outnumber features.
	all := slices.Concat(own, others)
	var covariance mat.SymDense
	var eigen mat.EigenSym
	stat.CovarianceMatrix(&covariance, mat.NewDense(len(all), dim, slices.Concat(all...)), nil)
	total := covariance.Trace()
	if !(total > 0) || math.IsInf(total, 1) || !eigen.Factorize(&covariance, true) {
		return nil, errors.New("stage: the vectors have no principal components; they must differ")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	variances, wanted := eigen.Values(nil), p.Variance*total
	var axes []float64
	for j := dim - 1; j >= 0 && (wanted > 0 || p.Variance == 0); j-- {
		axis := mat.Col(nil, j, &vectors)
		floats.Scale(math.Copysign(1, floats.Max(axis)+floats.Min(axis)), axis)
		axes = append(axes, axis...)
		wanted -= variances[j]
	}
	return Matrix(mat.NewDense(len(axes)/dim, dim, axes), vec.Mean(all))
}
