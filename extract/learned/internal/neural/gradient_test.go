package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// The paper's loss, and the two that it is compared with.
var (
	randomTriplet  = Triplet{Margin: 0.5, Alpha: 1.2, Beta: 0.9}
	plainTriplet   = Triplet{Margin: 16, Alpha: 1}
	hashingTriplet = Triplet{Margin: 16, Alpha: 1, Saturation: 1, Balance: 1}
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func normal(r *rand.Rand, n int) []float32 {
	values := make([]float32, n, n+kernel.PanelCols)
	for i := range values {
		values[i] = float32(r.NormFloat64())
	}
	return values
}

// requireSlopes compares gradient with central differences of f in each of values.
func requireSlopes(t *testing.T, what string, values, gradient []float32, f func() float64) {
	t.Helper()
	const step = 1.0 / 256
	for i, v := range values {
		values[i] = v + step
		above := f()
		values[i] = v - step
		below := f()
		values[i] = v
		slope := (above - below) / (2 * step)
		require.InDelta(t, slope, gradient[i], 0.005*(1+math.Abs(slope)), "%s[%d]", what, i)
	}
}

func TestLayerGradientsMatchFiniteDifferences(t *testing.T) {
	const sequences, steps, channels = 2, 11, 9
	convolve := func(taps, padding int) func(*layout) layer {
		return func(l *layout) layer {
			return l.convolution("c", channels, 5, taps, padding)
		}
	}
	just := func(l layer) func(*layout) layer { return func(*layout) layer { return l } }
	for name, build := range map[string]func(*layout) layer{
		"dense":           func(l *layout) layer { return l.dense("d", channels, 17) },
		"convolution 1":   convolve(1, 0),
		"convolution 3":   convolve(3, 1),
		"convolution 4":   convolve(4, 3),
		"convolution 5":   convolve(5, 0),
		"convolution 7":   convolve(7, 1),
		"batch norm":      func(l *layout) layer { return l.batchNorm("n", channels) },
		"lstm":            func(l *layout) layer { return l.lstm("r", channels, 9) },
		"relu":            just(relu),
		"tanh":            just(tanh),
		"dropout":         just(dropout(0.5)),
		"max pool":        just(maxPool),
		"average pool":    just(averagePool(5)),
		"statistics pool": just(statisticsPool),
		"last step":       just(lastStep),
		"flatten":         just(flatten(steps * channels)),
		"fork of unfolds": func(l *layout) layer {
			return fork(chain(unfold(0, 3, 1, 4, 1), l.dense("a", 4, 3)), chain(unfold(3, 3, 1, 4, 1), l.dense("b", 4, 3)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			var l layout
			r, under := seeded(), build(&l)
			weights, input := normal(r, l.size), make([]float32, sequences*steps*channels)
			for i := range weights {
				weights[i] /= 3
			}
			// Inputs are further from zero and from each other than a step, so no kink is crossed.
			for i, rank := range r.Perm(len(input)) {
				input[i] = (float32(rank-len(input)/2) + 0.5) / 64
			}
			var direction []float32
			run := func() (*pass, float64, func() tensor) {
				p := &pass{gradient: make([]float32, l.size), rand: seeded()}
				x := p.tensor(sequences, steps, channels)
				copy(x.Data, input)
				l.load(weights)
				y, back := under(p, x)
				if direction == nil {
					direction = normal(r, len(y.Data))
				}
				var sum float64
				for i, v := range y.Data {
					sum += float64(v) * float64(direction[i])
				}
				return p, sum, func() tensor {
					dy := p.like(y)
					copy(dy.Data, direction)
					return back(dy)
				}
			}
			value := func() float64 { _, sum, _ := run(); return sum }

			p, _, back := run()
			dx := back()
			if name != "fork of unfolds" { // It starts a branch, so it gives no gradient at its input.
				requireSlopes(t, "input", input, dx.Data, value)
			}
			for _, w := range l.parameters {
				if !w.statistic {
					requireSlopes(t, w.name, w.in(weights), w.in(p.gradient), value)
				}
			}
		})
	}
}

func TestLossGradientsMatchFiniteDifferences(t *testing.T) {
	const outputs = 5
	people := []int{0, 1, 2, 0, 1, 0}
	for name, loss := range map[string]Loss{
		"plain": plainTriplet, "hashing": hashingTriplet, "random": randomTriplet,
		"slack":   Triplet{Margin: 0.1, Alpha: 1},
		"softmax": MarginSoftmax{Scale: 8, Margin: 0.2},
	} {
		t.Run(name, func(t *testing.T) {
			var l layout
			loss.own(&l, 3, outputs)
			r := seeded()
			vectors, weights, dWeights := normal(r, len(people)*outputs), normal(r, l.size), make([]float32, l.size)
			_, dVectors := loss.evaluate(new(pass), kernel.Dense(vectors, outputs), people, weights, dWeights)
			value := func() float64 {
				v, _ := loss.evaluate(new(pass), kernel.Dense(vectors, outputs), people, weights, slices.Clone(dWeights))
				return v
			}
			requireSlopes(t, "vectors", vectors, dVectors.Data, value)
			requireSlopes(t, "weights", weights, dWeights, value)
		})
	}
}
