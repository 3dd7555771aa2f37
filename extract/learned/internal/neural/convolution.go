package neural

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

const (
	tileSteps = 4 // outputs computed together; more would save products, at larger rounding errors
	maxTaps   = 7
)

// convolution is y[t] = bias + Σₖ x[t+k−padding]·W[k]ᵀ, by the Toom–Cook method
// (Winograd's minimal filtering). A tile of four outputs is
//
//	Aᵀ·((G·W) ⊙ (Bᵀ·x)),
//
// which takes taps+3 products across channels where the formula takes 4·taps:
// half as many for 3 taps, and 10 of 28 for 7. A and G evaluate polynomials at
// taps+3 points, and B interpolates.
func (l *layout) convolution(name string, inputs, outputs, taps, padding int) layer {
	weight, bias := l.random(name+".weight", inputs*taps, taps, outputs, inputs), l.random(name+".bias", inputs*taps, outputs)
	points := make([]linear, taps+tileSteps-1) // G·W
	var interpolate mat.Dense
	_ = interpolate.Inverse(vandermonde(len(points), len(points)).T()) // It exists, since the points are distinct.
	// Each of these has a row for each point, and b is Bᵀ.
	a, g, b := narrow(vandermonde(len(points), tileSteps)), narrow(vandermonde(len(points), taps)), narrow(&interpolate)
	var scratch pass
	l.onLoad = append(l.onLoad, func() {
		scratch.used = 0
		gw := scratch.product(g, kernel.Dense(weight.in(l.weights), outputs*inputs))
		for i := range points {
			points[i].load(kernel.Dense(gw.Row(i), inputs))
		}
	})

	return func(p *pass, x tensor) (tensor, backward) {
		y := p.tensor(x.sequences(), x.steps+2*padding-taps+1, outputs)
		tiles := y.sequences() * ((y.steps + tileSteps - 1) / tileSteps)
		in, out := newSpectrum(p, len(points), tiles, inputs), newSpectrum(p, len(points), tiles, outputs)
		in.analyse(x, padding, b)
		for i := range points {
			points[i].apply(out.point(i), in.point(i), kernel.Matrix{})
		}
		out.eachTile(y, 0, a, func(tile, rows, a kernel.Matrix) {
			kernel.TransposedProduct(rows, a, tile, kernel.Repeat(bias.in(l.weights), rows.Rows))
		})

		// On the way back, each spectrum is overwritten by its gradient.
		return y, func(dy tensor) tensor {
			sumColumns(bias.in(p.gradient), dy.Matrix)
			out.analyse(dy, 0, a)
			dgw := p.matrix(len(points), outputs*inputs)
			for i := range points {
				learn(dgw.Row(i), in.point(i), out.point(i))
				points[i].carry(in.point(i), out.point(i), kernel.Matrix{})
			}
			learn(weight.in(p.gradient), dgw, g)
			dx := p.zerosLike(x)
			in.eachTile(dx, padding, b, func(tile, rows, b kernel.Matrix) {
				kernel.TransposedProduct(rows, b, tile, rows)
			})
			return dx
		}
	}
}

// vandermonde evaluates polynomials of so many terms at n points, the last at
// infinity. Points in reciprocal pairs near 1 keep rounding errors small.
func vandermonde(n, terms int) *mat.Dense {
	points := [maxTaps + tileSteps - 2]float64{0, 0.75, -0.75, 4.0 / 3, -4.0 / 3, 0.375, -0.375, 8.0 / 3, -8.0 / 3}
	v := mat.NewDense(n, terms, nil)
	for i, x := range points[:n-1] {
		for j := range terms {
			v.Set(i, j, math.Pow(x, float64(j)))
		}
	}
	v.Set(n-1, terms-1, 1)
	return v
}

func narrow(m *mat.Dense) kernel.Matrix {
	raw := m.RawMatrix()
	data := make([]float32, len(raw.Data))
	for i, v := range raw.Data {
		data[i] = float32(v)
	}
	return kernel.Dense(data, raw.Cols)
}

// spectrum holds, for each point, a row for each tile.
type spectrum struct {
	kernel.Matrix
	tiles, pitch int
}

func newSpectrum(p *pass, points, tiles, channels int) spectrum {
	pitch := tiles | 1 // odd, so that a tile's rows fall in different cache sets
	return spectrum{p.padded(points*pitch, channels), tiles, pitch}
}

func (s spectrum) point(i int) kernel.Matrix { return s.Slice(i*s.pitch, s.tiles) }

// eachTile calls do with each tile of s, the rows of t that it covers, which start
// shift steps early, and the columns of transform that go with them. Rows beyond
// either end of a sequence count as zeros.
func (s spectrum) eachTile(t tensor, shift int, transform kernel.Matrix, do func(tile, rows, transform kernel.Matrix)) {
	each := s.tiles / t.sequences()
	for i := range s.tiles {
		start := i%each*tileSteps - shift
		from, to := max(start, 0), min(start+transform.Cols, t.steps)
		do(s.Every(i, s.pitch, s.Rows/s.pitch), t.Slice(i/each*t.steps+from, to-from), transform.Columns(from-start, to-from))
	}
}

// analyse sets each tile of s to transform times its rows of t.
func (s spectrum) analyse(t tensor, shift int, transform kernel.Matrix) {
	s.eachTile(t, shift, transform, func(tile, rows, transform kernel.Matrix) {
		kernel.Product(tile, transform, rows, kernel.Matrix{})
	})
}
