package audit

import (
	"crypto/subtle"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/scheme"
)

// grayView reads the helper data of gray-fcs.
type grayView struct {
	*scheme.GrayFCSHelper
	rows *mat.Dense // the components' weights
}

func newGrayView(s scheme.GrayFCS, helper []byte) (view, error) {
	h, err := s.Parse(helper)
	if err != nil {
		return nil, err
	}
	v := grayView{GrayFCSHelper: h, rows: mat.NewDense(len(h.Components), h.Dim, nil)}
	for i, c := range h.Components {
		for j, feature := range c.Features {
			v.rows.RawRowView(i)[feature] += c.Weights[j]
		}
	}
	return v, nil
}

// hints uses that the first direction of each sub-space is Fisher's, which
// points at the user, and then that the user is in the middle of every level.
func (v grayView) hints() [][]float64 {
	const rounds = 5
	weights := make([]float64, len(v.Components))
	for i, c := range v.Components {
		if length := vec.Norm(c.Weights); length > 0 && (i == 0 || !slices.Equal(c.Features, v.Components[i-1].Features)) {
			weights[i] = 1 / length
		}
	}
	rough := signedSum(v.rows, weights)
	fine, levels := rough, float64(int(1)<<v.Quantizer.Width())
	for range rounds {
		values := project(v.rows, fine)
		for i, c := range v.Components {
			values[i] = (math.Floor((values[i]+c.Shift)*levels)+0.5)/levels - c.Shift - values[i]
		}
		step := v.solve(values)
		fine = vec.Unit(step, floats.AddTo(step, step, fine))
	}
	return [][]float64{rough, fine}
}

// implied takes the reading that the key's codeword gives, and each value to be in the middle of its level.
func (v grayView) implied(key []byte) []float64 {
	reading := must(v.Commitment.Code.Encode(messageOf(key, v.Commitment.Code.K())))
	subtle.XORBytes(reading, reading, v.Offset)
	width := v.Quantizer.Width()
	centres := collect(indices(1<<width), func(level int) float64 { return math.Ldexp(float64(level)+0.5, -width) })
	codes := slices.Collect(slices.Chunk(must(v.Quantizer.Quantize(centres)), width))
	var values []float64
	for bits := range slices.Chunk(reading, width) {
		level := max(0, slices.IndexFunc(codes, func(code []byte) bool { return slices.Equal(code[:len(bits)], bits) }))
		values = append(values, math.Remainder(centres[level]-v.Components[len(values)].Shift, 1))
	}
	return v.solve(values)
}

// solve returns a short vector whose projections fit values best.
func (v grayView) solve(values []float64) []float64 {
	const ridge = 0.05 // there may be fewer components than features
	var normal mat.Dense
	normal.Mul(v.rows.T(), v.rows)
	extra := ridge * normal.Trace() / float64(v.Dim)
	for i := range v.Dim {
		normal.Set(i, i, normal.At(i, i)+extra)
	}
	x := mat.NewVecDense(v.Dim, nil)
	x.MulVec(v.rows.T(), mat.NewVecDense(len(values), values))
	_ = x.SolveVec(&normal, x) // a poor solution is a poor guess, and no error
	return x.RawVector().Data
}
