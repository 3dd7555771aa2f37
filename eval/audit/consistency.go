package audit

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// maxTested is how many leading features are tested. The work grows with its cube.
	maxTested = 64
	// fittingSteps trades time against fit. Stopping early also keeps the fit off the noise.
	fittingSteps = 6
	// residualShrinkage is small, so that a tight relation counts in full.
	residualShrinkage = 0.02
)

// consistency tests whether a vector's features agree with each other. It
// predicts each whitened feature from the products of all pairs of them, which
// finds a feature that is a function of others, such as a magnitude beside its
// real and imaginary part, under any linear mixing. Real vectors leave small residuals.
type consistency struct {
	general   *gaussian // of the population
	weights   *mat.Dense
	residuals *gaussian
}

func fitConsistency(population [][]float64) *consistency {
	c := &consistency{general: fitGaussian(population, generalShrinkage)}
	held, fitted := population[:len(population)/5], population[len(population)/5:]
	c.weights = leastSquares(c.termsOf(fitted))
	c.residuals = fitGaussian(c.residualsOf(held), residualShrinkage)
	return c
}

func (c *consistency) scores(vectors [][]float64) []float64 {
	return collect(c.residualsOf(vectors), c.residuals.score)
}

func (c *consistency) residualsOf(vectors [][]float64) [][]float64 {
	products, features := c.termsOf(vectors)
	var residuals mat.Dense
	residuals.Mul(products, c.weights)
	residuals.Sub(&residuals, features)
	return collect(indices(len(vectors)), residuals.RawRowView)
}

// termsOf returns, in a row for each vector, the products of each pair of its whitened features, and
// those features. Squares have their mean taken off, or all would share one large mean and slow the fit.
func (c *consistency) termsOf(vectors [][]float64) (products, features *mat.Dense) {
	n := min(len(vectors[0]), maxTested)
	products, features = mat.NewDense(len(vectors), n*(n+1)/2, nil), mat.NewDense(len(vectors), n, nil)
	for row, vector := range vectors {
		x, rest := c.general.whiten(vector)[:n], products.RawRowView(row)
		meanSquare := floats.Dot(x, x) / float64(n)
		features.SetRow(row, x)
		for i, a := range x {
			floats.ScaleTo(rest[:i+1], a, x[:i+1])
			rest[i] -= meanSquare
			rest = rest[i+1:]
		}
	}
	return products, features
}

// leastSquares takes a few steps of conjugate gradients towards the w with x·w = y. It overwrites y.
func leastSquares(x, y *mat.Dense) *mat.Dense {
	_, inputs := x.Dims()
	_, outputs := y.Dims()
	w, direction := mat.NewDense(inputs, outputs, nil), mat.NewDense(inputs, outputs, nil)
	all := func(m *mat.Dense) []float64 { return m.RawMatrix().Data }
	var gradient, change mat.Dense
	previous := 1.0
	for range fittingSteps {
		gradient.Mul(x.T(), y)
		slope := floats.Dot(all(&gradient), all(&gradient))
		if slope == 0 {
			break
		}
		floats.AddScaledTo(all(direction), all(&gradient), slope/previous, all(direction))
		change.Mul(x, direction)
		step := slope / floats.Dot(all(&change), all(&change))
		floats.AddScaled(all(w), step, all(direction))
		floats.AddScaled(all(y), -step, all(&change))
		previous = slope
	}
	return w
}
