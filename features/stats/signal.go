package stats

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/internal/vec"
)

const (
	bins         = 10
	coefficients = 40
	perSignal    = 6 + bins + 2*coefficients
)

// describeShape appends the time features of one signal of a pattern.
func describeShape(dst, x []float64) []float64 {
	var highs, lows float64
	for cycle := range slices.Chunk(x, cycleLength) {
		highs, lows = highs+floats.Max(cycle), lows+floats.Min(cycle)
	}
	n := float64(len(x))
	mean, deviation := stat.MeanStdDev(x, nil)
	lowest, highest := floats.Min(x), floats.Max(x)
	var spread float64
	var histogram [bins]float64
	for _, v := range x {
		spread += math.Abs(v - mean)
		bin := bins - 1
		if v < highest {
			bin = min(bin, int((v-lowest)/(highest-lowest)*bins))
		}
		histogram[bin] += 1 / n
	}
	dst = append(dst, highs/cycles, lows/cycles, spread/n, vec.Norm(x)/math.Sqrt(n))
	dst = append(dst, histogram[:]...)
	return append(dst, deviation, floats.Distance(x[1:], x[:len(x)-1], 1))
}

// describeSpectra appends the frequency features of one signal of a pattern, both
// scaled as orthonormal transforms.
func (d *Describer) describeSpectra(dst, x []float64) []float64 {
	scale := 1 / math.Sqrt(patternLength)
	for _, c := range d.fft.Coefficients(nil, x)[:coefficients] {
		dst = append(dst, cmplx.Abs(c)*scale)
	}
	// CosSequence is 4 Σ xᵢ cos(πk(2i+1)/2n): the DCT-II, but for its scale.
	cosine := d.dct.CosSequence(nil, x)[:coefficients]
	floats.Scale(scale*math.Sqrt2/4, cosine)
	cosine[0] /= math.Sqrt2
	return append(dst, cosine...)
}
