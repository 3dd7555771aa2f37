package audit

import (
	"encoding/binary"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/scheme"
)

// sphericalView has few enough messages to rank them all.
type sphericalView struct {
	*fcs.SphericalCommitment
	messageBits int
	q           *mat.Dense
	// gain is the length of Q·template. The settings fix it, so an attacker knows it.
	gain float64
}

func newSphericalView(helper []byte, template []float64) (view, error) {
	c, err := scheme.ParseSpherical(helper)
	if err != nil {
		return nil, err
	}
	q := mat.DenseCopyOf(c.Matrix())
	return sphericalView{c, c.Bits(), q, vec.Norm(project(q, template))}, nil
}

func (v sphericalView) Bits(x []float64) ([]byte, error) {
	return quantize.Sign{}.Quantize(project(v.q, x))
}

func (sphericalView) hints() [][]float64 { return nil }

func (v sphericalView) implied(key []byte) []float64 {
	return signedSum(v.q, v.Codeword(numberOf(key)))
}

func numberOf(message []byte) uint32 { return binary.BigEndian.Uint32(message) }

// shadow returns the direction of Q·x. The victim's is the true codeword, so
// a model of shadows is a model of which codeword is true, at any dimension.
func (v sphericalView) shadow(x []float64) []float64 { return vec.Unit(nil, project(v.q, x)) }

// mirrored returns the view of the anchor's mirror image.
func (v sphericalView) mirrored(m mirror) sphericalView {
	rows, columns := v.q.Dims()
	v.q = mat.NewDense(rows, columns, slices.Concat(collect(slices.Collect(slices.Chunk(v.q.RawMatrix().Data, columns)), m)...))
	return v
}

// templateFor returns the vector whose shadow is y, and which is otherwise like average.
func (v sphericalView) templateFor(y, average []float64) []float64 {
	template := slices.Clone(average)
	for i, has := range project(v.q, average) {
		floats.AddScaled(template, v.gain*y[i]-has, v.q.RawRowView(i))
	}
	return template
}

// lifted returns a model of codewords that scores c as g scores Qᵀc. It suits a
// gain near 1, at which Qᵀc is the whole template.
func (v sphericalView) lifted(g *gaussian) *gaussian {
	var whitener mat.Dense
	whitener.Mul(g.whitener, v.q.T())
	return &gaussian{mean: project(v.q, g.mean), whitener: &whitener, whiteMean: g.whiteMean, logDet: g.logDet}
}

// ranking returns every message, in the order of its codeword's highest density under the models.
// Densities are rounded to 2^16 levels, so that a level and a message make one number to sort.
func (v sphericalView) ranking(models ...*gaussian) []uint32 {
	const levels = 1 << 16
	distances := v.distances(models[0], 1)
	for _, g := range models[1:] {
		for message, d := range v.distances(g, 1) {
			distances[message] = min(distances[message], d+float32(g.logDet-models[0].logDet))
		}
	}
	least := slices.Min(distances)
	scale := (levels - 1) / max(slices.Max(distances)-least, 1e-6)
	keys := make([]uint64, len(distances))
	for message, d := range distances {
		keys[message] = uint64((d-least)*scale)<<32 | uint64(message)
	}
	slices.Sort(keys)
	return collect(keys, func(key uint64) uint32 { return uint32(key) })
}

// support returns the log of how much likelier other's helper data is if it is
// of the same person and message is this record's, than if it is a stranger's.
func (v sphericalView) support(message uint32, other sphericalView, prior *gaussian, correlation float64) float64 {
	y := v.Codeword(message)
	floats.Scale(v.gain, y)
	return other.logDensity(prior.given(v.q, y, other.q, correlation)) - other.logDensity(prior.through(other.q))
}

// logDensity returns the log of the density of Q·x under g, summed over all messages.
func (v sphericalView) logDensity(g *gaussian) float64 {
	const negligible = 40 // all further messages together add under 2⁻⁸
	distances := v.distances(g, v.gain)
	nearest, sum := slices.Min(distances), 0.0
	for _, d := range distances {
		if d < nearest+negligible {
			sum += math.Exp(float64(nearest-d) / 2)
		}
	}
	return math.Log(sum) - (float64(nearest)+g.logDet)/2
}

// distances returns the squared Mahalanobis distance of each message's
// codeword, at the given length.
//
// That is a quadratic form in the codeword's signs. Each sign, and each product
// of two, is a character of the message, so one Walsh–Hadamard transform of the
// form's coefficients evaluates it at every message.
func (v sphericalView) distances(g *gaussian, length float64) []float32 {
	characters := make([]uint32, len(g.mean))
	for j := range v.messageBits {
		for i, c := range v.Codeword(1 << j) {
			if c < 0 {
				characters[i] |= 1 << j
			}
		}
	}
	var white, quadratic mat.Dense
	white.Scale(length/math.Sqrt(float64(len(characters))), g.whitener.T())
	quadratic.Mul(&white, white.T())
	distances := make([]float32, 1<<v.messageBits)
	distances[0] = float32(floats.Dot(g.whiteMean, g.whiteMean))
	for i, linear := range project(&white, g.whiteMean) {
		distances[characters[i]] -= float32(2 * linear)
		for j, other := range characters {
			distances[characters[i]^other] += float32(quadratic.At(i, j))
		}
	}
	walshHadamard(distances)
	return distances
}

func walshHadamard(x []float32) {
	if len(x) == 4 { // a base case this size saves most of the calls
		a, b, c, d := x[0]+x[1], x[0]-x[1], x[2]+x[3], x[2]-x[3]
		x[0], x[1], x[2], x[3] = a+c, b+d, a-c, b-d
	} else if half := len(x) / 2; half > 0 {
		low, high := x[:half], x[half:][:half]
		walshHadamard(low)
		walshHadamard(high)
		for i, a := range low {
			low[i], high[i] = a+high[i], a-high[i]
		}
	}
}
