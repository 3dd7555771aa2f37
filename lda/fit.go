package lda

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// Class is the mean and covariance of one class's vectors.
type Class struct {
	Mean       []float64
	Covariance *mat.SymDense
}

// ClassOf summarises one or more vectors of one dimension. For anything else it
// returns the zero Class, which [Fit] refuses.
func ClassOf(vectors [][]float64) Class {
	unusable := func(v []float64) bool { return len(v) == 0 || len(v) != len(vectors[0]) }
	if len(vectors) == 0 || slices.ContainsFunc(vectors, unusable) {
		return Class{}
	}
	c := Class{Mean: vec.Mean(vectors), Covariance: &mat.SymDense{}}
	centred := mat.NewDense(len(vectors), len(c.Mean), nil)
	for i, v := range vectors {
		floats.SubTo(centred.RawRowView(i), v, c.Mean)
	}
	c.Covariance.SymOuterK(1/float64(len(vectors)), centred.T())
	return c
}

// Options are the settings of [Fit].
type Options struct {
	// Dims is how many directions to keep. Zero, or more than there are, keeps all.
	Dims int
	// Ridge is added to the within-class variance of each feature, in units of its
	// mean over the features. Raise it when there are few classes, so that the
	// directions do not follow their chance differences.
	Ridge float64
	// Averaged is how many vectors are averaged before two are compared. Zero means 1.
	Averaged int
	// Shrink, from 0 to 1, is the fraction of B that is replaced by a multiple of W
	// with the same trace. Too few classes leave B zero in most directions, and
	// whitening would then magnify the noise there.
	Shrink float64
	// Nuisance, if not nil, is the covariance of changes that the classes' vectors
	// lack but later ones will have, such as those from one day to the next.
	Nuisance *mat.SymDense
}

// Projection maps a vector x to Basis·(x − Centre).
type Projection struct {
	Centre []float64
	// Basis has one row for each direction, the most telling first.
	Basis [][]float64
}

// Apply writes the projection of x to dst and returns it. A nil dst is allocated.
// Apply panics if x or a row of Basis differs in length from Centre, or if dst has
// fewer values than Basis has rows.
func (p *Projection) Apply(dst, x []float64) []float64 {
	if len(x) != len(p.Centre) {
		panic(fmt.Sprintf("lda: the vector has %d features, and the projection takes %d", len(x), len(p.Centre)))
	}
	if dst == nil {
		dst = make([]float64, len(p.Basis))
	}
	var buffer [256]float64
	centred := append(buffer[:0], x...)
	floats.Sub(centred, p.Centre)
	for i, row := range p.Basis {
		dst[i] = floats.Dot(row, centred)
	}
	return dst
}

// Fit solves T·v = λ·(W + Nuisance + ridge)·v. W is the mean covariance within a
// class, and T = B + W/Averaged + Nuisance, where B is the covariance of the means.
// Each class weighs the same. Fit keeps the directions of largest λ, scaled so that
// each has variance 1 under T. With T in place of B there can be more directions
// than classes.
func Fit(classes []Class, o Options) (*Projection, error) {
	if len(classes) < 2 {
		return nil, fmt.Errorf("lda: %d classes are too few; it takes 2", len(classes))
	}
	dim := len(classes[0].Mean)
	means := make([][]float64, len(classes))
	for i, c := range classes {
		if len(c.Mean) == 0 || c.Covariance == nil || c.Covariance.SymmetricDim() != len(c.Mean) {
			return nil, fmt.Errorf("lda: class %d needs a mean and a covariance of one dimension; ClassOf gives those for one or more vectors of equal length", i)
		}
		if len(c.Mean) != dim {
			return nil, fmt.Errorf("lda: class %d has %d features, and the first has %d", i, len(c.Mean), dim)
		}
		means[i] = c.Mean
	}
	within := mat.NewSymDense(dim, nil)
	for _, c := range classes {
		within.AddSym(within, c.Covariance)
	}
	within.ScaleSym(1/float64(len(classes)), within)
	all := ClassOf(means)
	ridge := o.Ridge * within.Trace() / float64(dim)
	total := &mat.SymDense{}
	withinWeight := 1 / float64(max(o.Averaged, 1))
	if o.Shrink > 0 && within.Trace() > 0 {
		withinWeight += o.Shrink * all.Covariance.Trace() / within.Trace()
		all.Covariance.ScaleSym(1-o.Shrink, all.Covariance)
	}
	total.ScaleSym(withinWeight, within)
	total.AddSym(total, all.Covariance)
	if o.Nuisance != nil {
		if n := o.Nuisance.SymmetricDim(); n != dim {
			return nil, fmt.Errorf("lda: the nuisance has %d features, and the classes have %d", n, dim)
		}
		total.AddSym(total, o.Nuisance)
		within.AddSym(within, o.Nuisance)
	}
	if !vec.Finite(total.RawSymmetric().Data) {
		return nil, errors.New("lda: a feature is NaN or infinite")
	}
	for i := range dim {
		within.SetSym(i, i, within.At(i, i)+ridge)
	}

	values, vectors, err := generalEigen(total, within)
	if err != nil {
		return nil, err
	}
	if o.Dims <= 0 || o.Dims > dim {
		o.Dims = dim
	}
	p := &Projection{Centre: all.Mean, Basis: vec.Rows(o.Dims, dim)}
	for i, row := range p.Basis {
		// A direction in which nothing varies stays zero: whitening it would only magnify rounding.
		if value := values[dim-1-i]; value > 1e-10*values[dim-1] {
			mat.Col(row, dim-1-i, vectors)
			// The largest entry is made positive, as an eigenvector's sign is arbitrary.
			floats.Scale(math.Copysign(1/math.Sqrt(value), floats.Max(row)+floats.Min(row)), row)
		}
	}
	return p, nil
}

// generalEigen solves a·v = λ·b·v, with λ ascending and vᵀ·b·v = 1.
func generalEigen(a, b *mat.SymDense) (values []float64, vectors *mat.Dense, err error) {
	var chol mat.Cholesky
	var inverse mat.TriDense
	if !chol.Factorize(b) || inverse.InverseTri(chol.RawU()) != nil {
		return nil, nil, errors.New("lda: some direction does not vary within any class; give more vectors or a larger ridge")
	}
	var white mat.Dense
	white.Product(inverse.T(), a, &inverse)
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(a.SymmetricDim(), white.RawMatrix().Data), true) {
		return nil, nil, errors.New("lda: the eigenvalues did not converge")
	}
	vectors = &mat.Dense{}
	eigen.VectorsTo(&white)
	vectors.Mul(&inverse, &white)
	return eigen.Values(nil), vectors, nil
}
