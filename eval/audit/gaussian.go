package audit

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/lda"
)

// gaussian is a normal distribution, with the map that makes it standard.
type gaussian struct {
	mean       []float64
	covariance *mat.Dense
	whitener   *mat.Dense
	whiteMean  []float64
	logDet     float64
}

// fitGaussian moves the given share of the vectors' covariance to a sphere of the
// same size, since few people show only some directions. It needs two vectors.
func fitGaussian(vectors [][]float64, shrinkage float64) *gaussian {
	const leastVariance = 1e-12 // for vectors that are all the same
	c := lda.ClassOf(vectors)
	var covariance mat.Dense
	covariance.Scale(1-shrinkage, c.Covariance)
	sphere := shrinkage*c.Covariance.Trace()/float64(len(c.Mean)) + leastVariance
	for i := range c.Mean {
		covariance.RawRowView(i)[i] += sphere
	}
	return newGaussian(c.Mean, &covariance)
}

// newGaussian takes a covariance that is positive definite.
func newGaussian(mean []float64, covariance *mat.Dense) *gaussian {
	var cholesky mat.Cholesky
	var inverse mat.TriDense
	cholesky.Factorize(mat.NewSymDense(len(mean), covariance.RawMatrix().Data))
	whitener := mat.DenseCopyOf(must(&inverse, inverse.InverseTri(cholesky.RawU())).T())
	return &gaussian{mean, covariance, whitener, project(whitener, mean), cholesky.LogDet()}
}

func (g *gaussian) whiten(x []float64) []float64 {
	white := project(g.whitener, x)
	floats.Sub(white, g.whiteMean)
	return white
}

// score is the log density, but for a constant.
func (g *gaussian) score(x []float64) float64 {
	white := g.whiten(x)
	return -floats.Dot(white, white) / 2
}

// through returns the distribution of rows·x.
func (g *gaussian) through(rows *mat.Dense) *gaussian {
	var covariance mat.Dense
	covariance.Product(rows, g.covariance, rows.T())
	return newGaussian(project(rows, g.mean), &covariance)
}

// given returns the distribution of rows·x′ once seen·x is known to be y, where
// x and x′ both follow g and have the given correlation.
func (g *gaussian) given(seen *mat.Dense, y []float64, rows *mat.Dense, correlation float64) *gaussian {
	first, second := g.through(seen), g.through(rows)
	var cross, explained mat.Dense
	cross.Product(rows, g.covariance, seen.T(), first.whitener.T())
	cross.Scale(correlation, &cross)
	explained.Mul(&cross, cross.T())
	second.covariance.Sub(second.covariance, &explained)
	floats.Add(second.mean, project(&cross, first.whiten(y)))
	return newGaussian(second.mean, second.covariance)
}
