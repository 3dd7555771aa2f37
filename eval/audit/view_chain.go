package audit

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/scheme"
)

// chainView reads the helper data of any [scheme.Chain], through what it does to vectors.
type chainView struct {
	*scheme.ChainHelper
	// rows has each component's direction. It is exact if the chain is linear.
	rows *mat.Dense
}

func newChainView(c scheme.Chain, helper []byte, dimension int) (view, error) {
	h, err := c.Parse(helper)
	if err != nil {
		return nil, err
	}
	var slopes []float64
	base := slices.Repeat([]float64{1e-3}, dimension) // not zero, which a stage may refuse
	for axis := range dimension {
		plus, minus := slices.Clone(base), slices.Clone(base)
		plus[axis], minus[axis] = 1, -1
		ahead, err := h.Values(plus)
		behind, behindErr := h.Values(minus)
		if err != nil || behindErr != nil {
			return nil, cmp.Or(err, behindErr)
		}
		slopes = append(slopes, floats.SubTo(ahead, ahead, behind)...)
	}
	rows := mat.DenseCopyOf(mat.NewDense(dimension, len(slopes)/dimension, slopes).T())
	for row := range slices.Chunk(rows.RawMatrix().Data, dimension) {
		vec.Unit(row, row)
	}
	return chainView{h, rows}, nil
}

// hints uses that an LDA's directions point at the user, and that directions
// chosen for their margin crowd around the template or its opposite.
func (v chainView) hints() [][]float64 {
	count, _ := v.rows.Dims()
	sum := signedSum(v.rows, slices.Repeat([]float64{1}, count))
	axis := mainAxis(v.rows, sum)
	return [][]float64{sum, axis, floats.ScaleTo(make([]float64, len(axis)), -1, axis)}
}

// implied makes no use of the key, since the chain's binding may be anything.
func (v chainView) implied([]byte) []float64 { return v.hints()[0] }
