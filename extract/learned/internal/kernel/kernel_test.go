package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// random returns a matrix with up to three unused values after each row.
func random(r *rand.Rand, rows, cols int) Matrix {
	stride := cols + r.IntN(4)
	data := make([]float32, rows*stride+PanelCols)
	for i := range data {
		data[i] = float32(r.NormFloat64())
	}
	return Matrix{data[:rows*stride], rows, cols, stride}
}

func general(m Matrix) blas32.General {
	return blas32.General{Rows: m.Rows, Cols: m.Cols, Stride: m.Stride, Data: m.Data}
}

func requireNear(t *testing.T, want, got []float32, tolerance float64, what string) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(want[i]-got[i])) <= tolerance) {
			t.Fatalf("%s: element %d is %g, want %g", what, i, got[i], want[i])
		}
	}
}

func TestProductMatchesGonum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	shapes := [][3]int{{1, 1, 1}, {6, 8, 16}, {7, blockDepth + 3, blockCols + 17}}
	for range 60 {
		shapes = append(shapes, [3]int{1 + r.IntN(20), 1 + r.IntN(40), 1 + r.IntN(70)})
	}
	for _, s := range shapes {
		m, k, n := s[0], s[1], s[2]
		for form := range 2 * 3 {
			a, b, dst := random(r, m, k), random(r, k, n), random(r, m, n)
			want := general(dst)
			want.Data = append([]float32(nil), dst.Data...)
			product, ta, beta, c := Product, blas.NoTrans, float32(1), dst
			if form%2 == 1 {
				a, product, ta = random(r, k, m), TransposedProduct, blas.Trans
			}
			switch form / 2 {
			case 1:
				c, beta = Matrix{}, 0
			case 2:
				c = Repeat(random(r, 1, n).Row(0), m)
				for i := range m {
					copy(want.Data[i*want.Stride:], c.Data)
				}
			}
			blas32.Gemm(ta, blas.NoTrans, 1, general(a), general(b), beta, want)
			product(dst, a, b, c)
			requireNear(t, want.Data, dst.Data, 1e-4, fmt.Sprint(s, " form ", form))
		}
	}
}

func TestElementwiseMatchesFormulas(t *testing.T) {
	binary := func(f func(dst, a, b Matrix)) func(dst, a, b, c Matrix) {
		return func(dst, a, b, _ Matrix) { f(dst, a, b) }
	}
	cases := map[string]struct {
		run  func(dst, a, b, c Matrix)
		want func(a, b, c float64) float64
	}{
		"Add":          {binary(Add), func(a, b, _ float64) float64 { return a + b }},
		"Sub":          {binary(Sub), func(a, b, _ float64) float64 { return a - b }},
		"Mul":          {binary(Mul), func(a, b, _ float64) float64 { return a * b }},
		"MulAdd":       {MulAdd, func(a, b, c float64) float64 { return a*b + c }},
		"Max":          {binary(Max), func(a, b, _ float64) float64 { return max(a, b) }},
		"Where":        {Where, func(a, b, c float64) float64 { return c * max(0, math.Copysign(1, a-b)) }},
		"Sigmoid":      {func(dst, a, _, _ Matrix) { Sigmoid(dst, a) }, func(a, _, _ float64) float64 { return (1 + math.Tanh(a/2)) / 2 }},
		"Tanh":         {func(dst, a, _, _ Matrix) { Tanh(dst, a) }, func(a, _, _ float64) float64 { return math.Tanh(a) }},
		"SigmoidSlope": {binary(SigmoidSlope), func(a, b, _ float64) float64 { return (a - a*a) * b }},
		"TanhSlope":    {binary(TanhSlope), func(a, b, _ float64) float64 { return b - a*a*b }},
	}
	r := rand.New(rand.NewPCG(1, 2))
	for name, f := range cases {
		for cols := 1; cols < 40; cols++ {
			dst, a, b, c := random(r, 3, cols), random(r, 3, cols), random(r, 3, cols), random(r, 3, cols)
			want := Matrix{append([]float32(nil), dst.Data...), 3, cols, dst.Stride}
			for i := range 3 {
				for j := range cols {
					want.Row(i)[j] = float32(f.want(float64(a.Row(i)[j]), float64(b.Row(i)[j]), float64(c.Row(i)[j])))
				}
			}
			f.run(dst, a, b, c)
			requireNear(t, want.Data, dst.Data, 4e-6, name)
		}
	}
}

func TestTanhOverItsWholeRange(t *testing.T) {
	x := []float32{-math.MaxFloat32, -1e4, 1e4, math.MaxFloat32}
	for v := float32(-50); v < 50; v += 1.0 / 128 {
		x = append(x, v)
	}
	want, got := make([]float32, len(x)), make([]float32, len(x))
	for i, v := range x {
		want[i] = float32(math.Tanh(float64(v)))
	}
	Tanh(Dense(got, len(x)), Dense(x, len(x)))
	requireNear(t, want, got, 1e-6, "tanh")
}

func TestRepeatedRowSumsColumns(t *testing.T) {
	sums := Repeat(make([]float32, 9), 4)
	Add(sums, sums, Repeat([]float32{1, 2, 3, 4, 5, 6, 7, 8, 9}, 4))
	require.Equal(t, []float32{4, 8, 12, 16, 20, 24, 28, 32, 36}, sums.Data)
}

func TestBadShapesPanic(t *testing.T) {
	square, short := Dense(make([]float32, 256), 16), Matrix{make([]float32, 255), 16, 16, 16}
	require.Panics(t, func() { Add(square, square, short) })
	require.Panics(t, func() { Product(short, square, square, Matrix{}) })
	require.Panics(t, func() { Product(square, square.Columns(0, 15), square, Matrix{}) })
	require.Panics(t, func() { Product(square.Columns(0, 3), square.Columns(0, 2), Dense(make([]float32, 6), 3), Matrix{}) })
}

func BenchmarkProduct(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, s := range [][3]int{{42, 1680, 300}, {420, 1680, 300}} {
		x, y, dst := random(r, s[0], s[1]), random(r, s[1], s[2]), random(r, s[0], s[2])
		run := func(name string, f func()) {
			b.Run(fmt.Sprint(name, s), func(b *testing.B) {
				for b.Loop() {
					f()
				}
				b.ReportMetric(2*float64(b.N*s[0]*s[1]*s[2])/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
			})
		}
		run("ours", func() { Product(dst, x, y, Matrix{}) })
		run("gonum", func() { blas32.Gemm(blas.NoTrans, blas.NoTrans, 1, general(x), general(y), 0, general(dst)) })
	}
}
