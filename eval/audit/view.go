package audit

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/scheme"
)

// view is helper data as an attacker reads it.
type view interface {
	// Bits returns the reading that the scheme makes of a vector.
	Bits(x []float64) ([]byte, error)
	// hints returns directions that the helper data alone suggests for the
	// template, the likeliest first.
	hints() [][]float64
	// implied returns the template if the message's bits were those of key.
	implied(key []byte) []float64
}

// viewOf returns nil for a scheme that it does not know.
func viewOf(s scheme.Scheme, helper []byte, template []float64) (view, error) {
	switch s := s.(type) {
	case scheme.Spherical:
		return newSphericalView(helper, template)
	case scheme.IECO:
		return newIECOView(s, helper)
	case scheme.GrayFCS:
		return newGrayView(s, helper)
	case scheme.Chain:
		return newChainView(s, helper, len(template))
	}
	return nil, nil
}

// messageOf returns k bits of key, one to a byte, and repeats a key that is too short.
func messageOf(key []byte, k int) []byte {
	return collect(indices(k), func(i int) byte { return key[i/8%len(key)] >> (i % 8) & 1 })
}

// signedSum returns the direction of Σ weight[i] · row i. A vector's signs under
// many random directions point back at it.
func signedSum(rows *mat.Dense, weights []float64) []float64 {
	_, dimension := rows.Dims()
	sum := make([]float64, dimension)
	for i, w := range weights {
		floats.AddScaled(sum, w, rows.RawRowView(i))
	}
	return vec.Unit(sum, sum)
}

func project(rows *mat.Dense, x []float64) []float64 {
	n, _ := rows.Dims()
	return collect(indices(n), func(i int) float64 { return floats.Dot(rows.RawRowView(i), x) })
}

// mainAxis returns the direction that the rows lie nearest to, up to sign, by
// power iteration from start.
func mainAxis(rows *mat.Dense, start []float64) []float64 {
	const rounds = 30
	for range rounds {
		start = signedSum(rows, project(rows, start))
	}
	return start
}

// sign maps the bits 1 and 0 to +1 and −1, as quantize.Sign means them.
func sign(bit byte) float64 { return 2*float64(bit) - 1 }
