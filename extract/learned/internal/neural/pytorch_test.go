package neural

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/blas/blas32"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// The files in testdata come from tools/peers/neural/reference.py.

func open(t *testing.T, name string) []byte {
	t.Helper()
	f, err := os.ReadFile("testdata/" + name + ".safetensors")
	require.NoError(t, err)
	return f
}

func expected(t *testing.T, name string) map[string]array {
	t.Helper()
	arrays, err := decodeSafetensors(open(t, name+"-expected"), maxWeights, "reference", new(struct{}))
	require.NoError(t, err)
	return arrays
}

func TestOutputsAndGradientsMatchPyTorch(t *testing.T) {
	for _, name := range []string{"paper6", "paper3", "compact6"} {
		t.Run(name, func(t *testing.T) {
			n, err := Read(open(t, name))
			require.NoError(t, err)
			want := expected(t, name)
			segments := want["segments"].values
			var worst float64
			vectors := embed(n, segments)
			require.Len(t, vectors, len(want["vectors"].values))
			for i, v := range vectors {
				worst = max(worst, math.Abs(float64(v-want["vectors"].values[i])))
			}
			t.Logf("%s: the largest difference of an output is %.1e", name, worst)
			require.Less(t, worst, 1e-4)

			for _, b := range n.branches {
				p := &pass{gradient: make([]float32, b.size)}
				y, back := b.run(p, tensor{Matrix: kernel.Dense(segments, n.Channels), steps: n.Samples})
				_, dy := randomTriplet.evaluate(p, y.Matrix, []int{0, 1, 0, 1}, nil, nil)
				back(tensor{Matrix: dy, steps: 1})
				for _, w := range b.parameters {
					if !w.statistic {
						requireSameDirection(t, w.name, want[w.name].values, w.in(p.gradient))
					}
				}
			}
		})
	}
}

func dot(a, b []float32) float32 { return blas32.Implementation().Sdot(len(a), a, 1, b, 1) }

// requireSameDirection allows a relative error of 2%, since in a wide network
// rounding puts a few values on the other side of a ReLU or a max-pool.
func requireSameDirection(t *testing.T, name string, want, got []float32) {
	t.Helper()
	require.Len(t, got, len(want), name)
	difference := kernel.Dense(make([]float32, len(want)), len(want))
	kernel.Sub(difference, kernel.Dense(want, len(want)), kernel.Dense(got, len(want)))
	require.LessOrEqual(t, dot(difference.Data, difference.Data), 0.02*0.02*dot(want, want)+1e-10, name)
}

func TestLossesMatchPyTorch(t *testing.T) {
	want := expected(t, "learning")
	for i, loss := range []Loss{plainTriplet, hashingTriplet, randomTriplet, MarginSoftmax{Scale: 20, Margin: 0.2}} {
		p, directions := new(pass), want["directions"].values
		vectors := p.matrix(4, 9)
		copy(vectors.Data, want["vectors"].values)
		got, _ := loss.evaluate(p, vectors, []int{0, 1, 0, 1}, directions, make([]float32, len(directions)))
		require.InDelta(t, want["losses"].values[i], got, 1e-4, "%v", loss)
	}
}

func TestOptimizersMatchPyTorch(t *testing.T) {
	want := expected(t, "learning")
	gradients := kernel.Dense(want["gradients"].values, 7)
	for name, optimizer := range map[string]Optimizer{"adam": Adam{Rate: 0.01, Decay: 0.5}, "sgd": SGD{Rate: 0.15, Momentum: 0.9}} {
		weights, first, second := slices.Repeat([]float32{1}, 7), make([]float32, 7), make([]float32, 7)
		for step := range gradients.Rows {
			optimizer.update(weights, gradients.Row(step), first, second, step+1, 1)
		}
		require.InDeltaSlice(t, want[name].values, weights, 1e-6, name)
	}
}
