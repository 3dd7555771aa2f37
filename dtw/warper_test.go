package dtw

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func random(rng *rand.Rand, n, dim int) Series {
	s := Series{dim, make([]float64, n*dim)}
	for i := range s.Values {
		s.Values[i] = rng.NormFloat64()
	}
	return s
}

var formulas = map[Metric]CostFunc{
	Euclidean:        func(p, q []float64) float64 { return floats.Distance(p, q, 2) },
	SquaredEuclidean: func(p, q []float64) float64 { return math.Pow(floats.Distance(p, q, 2), 2) },
	Arc: func(p, q []float64) float64 {
		return math.Acos(floats.Dot(p, q) / floats.Norm(p, 2) / floats.Norm(q, 2))
	},
}

// cheapest tries every path from (i, j) to the end.
func cheapest(a, b Series, cost CostFunc, radius, i, j int) float64 {
	n, m := a.Len(), b.Len()
	if i == n || j == m || radius > 0 && (j-i > radius+max(0, m-n) || i-j > radius+max(0, n-m)) {
		return math.Inf(1)
	}
	if i == n-1 && j == m-1 {
		return cost(a.At(i), b.At(j))
	}
	return cost(a.At(i), b.At(j)) +
		min(cheapest(a, b, cost, radius, i+1, j), cheapest(a, b, cost, radius, i, j+1), cheapest(a, b, cost, radius, i+1, j+1))
}

func TestAgreesWithEveryPathTried(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var w Warper // reused, so that stale memory would show
	for trial := range 600 {
		metric, dim := Metric(trial%3), 3+rng.IntN(3)
		a, b := random(rng, 1+rng.IntN(7), dim), random(rng, 1+rng.IntN(7), dim)
		w.Band = rng.IntN(4)
		want := cheapest(a, b, formulas[metric], w.Band, 0, 0)
		for _, w.Cost = range []Cost{metric, formulas[metric]} {
			require.InDelta(t, want, w.Distance(a, b), 1e-11)

			path, distance := w.Path(nil, a, b)
			require.InDelta(t, want, distance, 1e-11)
			require.Equal(t, Step{}, path[0])
			require.Equal(t, Step{a.Len() - 1, b.Len() - 1}, path[len(path)-1])
			var sum float64
			for k, s := range path {
				sum += formulas[metric](a.At(s.I), b.At(s.J))
				if k > 0 {
					require.Contains(t, []Step{{0, 1}, {1, 0}, {1, 1}}, Step{s.I - path[k-1].I, s.J - path[k-1].J})
				}
			}
			require.InDelta(t, want, sum, 1e-11)

			within, ok := w.Within(a, b, distance)
			require.True(t, ok)
			require.Equal(t, distance, within)
			_, ok = w.Within(a, b, distance*0.999)
			require.False(t, ok)
		}
	}
}

func TestWithinAbandonsEarly(t *testing.T) {
	calls := 0
	w := Warper{Cost: CostFunc(func(_, _ []float64) float64 { calls++; return 1 })}
	s := Series{1, make([]float64, 100)}
	_, ok := w.Within(s, s, 4.5)
	assert.False(t, ok)
	assert.LessOrEqual(t, calls, 5*100, "the fifth row is over the limit")
}

func TestArcIsExactOverTheWholeCircle(t *testing.T) {
	w := Warper{Cost: Arc}
	for _, angle := range append(floats.Span(make([]float64, 1000), 0, 3.1), 1e-12, 1e-7, math.Pi) {
		sin, cos := math.Sincos(angle)
		require.InDelta(t, angle, w.Distance(Series{2, []float64{1, 0}}, Series{2, []float64{cos, sin}}), 1e-13)
	}
}

// Series this long meet the limit many times on their way.
func TestWithinNeverAbandonsAPathUnderTheLimit(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	var w Warper
	for range 300 {
		a, b := random(rng, 1+rng.IntN(40), 1), random(rng, 1+rng.IntN(40), 1)
		for range 16 { // a shared ending, which adds nothing to the distance
			a.Values, b.Values = append(a.Values, 9), append(b.Values, 9)
		}
		w.Band = rng.IntN(4)
		_, ok := w.Within(a, b, w.Distance(a, b))
		require.True(t, ok)
	}
}

func TestOddInput(t *testing.T) {
	var w Warper
	empty, one := Series{Dim: 1}, Series{1, []float64{1}}
	assert.Zero(t, w.Distance(empty, empty))
	assert.Equal(t, math.Inf(1), w.Distance(empty, one))
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		path, distance := w.Path(nil, one, Series{1, []float64{0, bad, 0}})
		assert.Empty(t, path)
		assert.True(t, math.IsNaN(distance))
	}
	assert.True(t, math.IsNaN((&Warper{Cost: Arc}).Distance(one, Series{1, []float64{0}})))
	assert.Panics(t, func() { w.Distance(one, Series{2, []float64{1, 2}}) })
}

func TestPairwiseAndReuse(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	series := []Series{random(rng, 6, 3), random(rng, 5, 3), random(rng, 7, 3)}
	w := Warper{Cost: Arc}
	var distances mat.SymDense
	w.Pairwise(&distances, series)
	assert.InDelta(t, cheapest(series[2], series[0], formulas[Arc], 0, 0, 0), distances.At(2, 0), 1e-11)

	path, _ := w.Path(nil, series[0], series[2])
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		w.Pairwise(&distances, series)
		w.Within(series[0], series[1], 1)
		path, _ = w.Path(path[:0], series[0], series[2])
	}))
}

func BenchmarkDistance(b *testing.B) {
	rng := rand.New(rand.NewPCG(4, 4))
	for metric, name := range []string{"euclidean", "squared", "arc"} {
		for _, n := range []int{10, 20, 50, 200, 2000} {
			x, y, w := random(rng, n, 3), random(rng, n, 3), Warper{Cost: Metric(metric)}
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				for b.Loop() {
					w.Distance(x, y)
				}
			})
		}
	}
}

// BenchmarkCycles is the comparison that the direction verifier makes.
func BenchmarkCycles(b *testing.B) {
	rng := rand.New(rand.NewPCG(4, 4))
	x, y, w := random(rng, 32, 3), random(rng, 32, 3), Warper{Cost: Arc, Band: 2}
	for b.Loop() {
		w.Distance(x, y)
	}
}

func TestACostMayBeAPointerOrEmbedded(t *testing.T) {
	a, b := Series{1, []float64{0}}, Series{1, []float64{3}}
	own := CostFunc(func(_, _ []float64) float64 { return 9 })
	for _, cost := range []Cost{new(SquaredEuclidean), struct{ Metric }{SquaredEuclidean}, &own} {
		assert.InDelta(t, 9, (&Warper{Cost: cost}).Distance(a, b), 1e-12, "%T", cost)
	}
}
