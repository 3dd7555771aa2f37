package training

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

const (
	// spaceDims is the length of the longest soft code. With a gyroscope the templates are
	// twice as long, and a space of gyroSpaceDims keeps the record as small.
	spaceDims, gyroSpaceDims = 64, 56
	// spectraPenalty weighs what a direction owes to the spectra against its variance. A
	// lower one spares the owner's narrowest matches, and lets a thief test a candidate more
	// sharply. A gyroscope brings so many other directions that the spectra can be shunned.
	spectraPenalty, gyroSpectraPenalty = 1.0, 1000.0
	// spaceShrink moves each axis's variance this far towards their mean before the
	// axis is scaled by it. Full whitening would magnify the noise of the weakest.
	spaceShrink = 0.3
	// spaceRun is how many windows make one sample of a person's mean: 20 s.
	spaceRun = 17
)

// fitSpace returns the directions in which the subjects' mean vectors vary most, scaled
// to a like variance. It returns nil if the vectors have too few dimensions.
func (t *trainer) fitSpace(e *model.Embedding, subjects []*subject) (*model.Space, error) {
	if e.Dims() < spaceDims {
		return nil, nil
	}
	dims, penalty, withSpectra := spaceDims, spectraPenalty, &e.Projection
	if subjects[0].gyro {
		dims, penalty, withSpectra = gyroSpaceDims, gyroSpectraPenalty, e.Partner
	}
	walks, mirrors := meansOf(e, subjects)
	scatter := scatterOf(slices.Concat(walks, mirrors))
	merit := mat.DenseCopyOf(scatter)
	if t.model.Recipe.Name() == "stride" && withSpectra != nil {
		// The spectra are a function of the harmonics, and a thief could test a candidate against it.
		owed := spectraIn(withSpectra.Basis, e.Dims())
		owed.Scale(penalty, owed)
		merit.Sub(merit, owed)
	}
	_, chosen, err := leadingAxes(merit, dims)
	if err != nil {
		return nil, err
	}
	var within, axes mat.Dense
	within.Product(chosen.T(), scatter, chosen)
	variances, turn, err := leadingAxes(&within, dims)
	if err != nil {
		return nil, err
	}
	axes.Mul(chosen, turn)

	space, usual := new(model.Space), floats.Sum(variances)/float64(dims)
	for i, variance := range variances {
		row := mat.Col(nil, i, &axes)
		floats.Scale(1/math.Sqrt((1-spaceShrink)*variance/usual+spaceShrink), row)
		// The samples come with their mirror images, so each axis is either kept or reversed.
		agreement := 0.0
		for n := range walks {
			agreement += floats.Dot(row, walks[n]) * floats.Dot(row, mirrors[n])
		}
		space.Basis, space.Mirror = append(space.Basis, row...), append(space.Mirror, math.Copysign(1, agreement))
	}
	return space, nil
}

// meansOf returns the mean vector of each run of walking in a pocket, and that of
// its mirror image. They are scaled so that each person counts the same.
func meansOf(e *model.Embedding, subjects []*subject) (walks, mirrors [][]float64) {
	for _, s := range subjects {
		if s.kind != threshold.Pocket {
			continue
		}
		windows := s.project(e)
		runs := max(1, len(windows)/spaceRun)
		for i := range runs {
			mean := meanOf(windows[i*len(windows)/runs : (i+1)*len(windows)/runs])
			floats.Scale(1/math.Sqrt(float64(runs)), mean.vector)
			floats.Scale(1/math.Sqrt(float64(runs)), mean.mirror)
			walks, mirrors = append(walks, mean.vector), append(mirrors, mean.mirror)
		}
	}
	return walks, mirrors
}

// spectraIn returns the scatter, over vectors of dims dimensions, that the stride recipe's
// spectra alone would give. They reach the end of the vector through basis.
func spectraIn(basis [][]float64, dims int) *mat.Dense {
	harmonics := len(new(stride.Stride).AppendHarmonics(nil, false))
	columns := vec.Rows(len(basis[0])-harmonics, dims)
	for j, column := range columns {
		for i, row := range basis {
			column[dims-len(basis)+i] = row[harmonics+j]
		}
	}
	return scatterOf(columns)
}

// scatterOf returns the sum of x·xᵀ over the vectors, scaled to a trace of 1.
func scatterOf(vectors [][]float64) *mat.Dense {
	x := stack(vectors)
	var scatter mat.Dense
	scatter.Mul(x.T(), x)
	scatter.Scale(1/scatter.Trace(), &scatter)
	return &scatter
}

// leadingAxes returns the n greatest eigenvalues of a symmetric matrix, and their eigenvectors as columns.
func leadingAxes(symmetric *mat.Dense, n int) (values []float64, axes mat.Matrix, err error) {
	size, _ := symmetric.Dims()
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(size, symmetric.RawMatrix().Data), true) {
		return nil, nil, errors.New("the axes of the white space did not converge")
	}
	var all mat.Dense
	eigen.VectorsTo(&all)
	return eigen.Values(nil)[size-n:], all.Slice(0, size, size-n, size), nil
}
