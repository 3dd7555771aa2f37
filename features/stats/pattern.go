package stats

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// Dim is the number of features.
const Dim = 3*perSignal + 1

const (
	cycles        = 4
	cycleLength   = 32 // samples, after interpolation
	patternLength = cycles * cycleLength
)

// noise is the wavelet threshold in m/s². Dropping the details altogether
// costs 3 to 4 points of identification; from 0 to 1 it hardly matters.
const noise = 0.5

// Cut returns how to cut the segments that [Describer.Describe] takes: 6.5 s,
// which hold four whole cycles, starting about every two cycles.
func Cut() features.Cut { return features.Cut{RateHz: 32, Length: 208, Hop: 64} }

// Describer computes features. It holds working memory, so each goroutine needs its own.
type Describer struct {
	fft *fourier.FFT
	dct *fourier.QuarterWaveFFT
}

// NewDescriber returns a Describer.
func NewDescriber() *Describer {
	return &Describer{fourier.NewFFT(patternLength), fourier.NewQuarterWaveFFT(patternLength)}
}

// Describe appends to dst the [Dim] features of the first pattern in s. It
// reports false if s is not walking, or has under four whole cycles.
func (d *Describer) Describe(dst []float64, s *features.Segment) ([]float64, bool) {
	return d.describe(dst, s, cycles)
}

// describe takes a segment with at least so many whole cycles, and repeats them if they are under four.
func (d *Describer) describe(dst []float64, s *features.Segment, least int) ([]float64, bool) {
	rhythm := features.RhythmOf(s.Acc, s.RateHz)
	if !rhythm.Walking() {
		return dst, false
	}
	signals := split(s.Acc)
	for _, x := range signals {
		denoise(x, noise, levels)
	}
	cuts := features.Cycles(nil, signals[0], rhythm.Period*s.RateHz)
	whole := min(len(cuts)-1, cycles)
	if whole < least {
		return dst, false
	}
	for _, x := range signals {
		pattern := interpolate(x, cuts[0], cuts[whole], whole*cycleLength)
		dst = d.describeSpectra(describeShape(dst, pattern), pattern)
	}
	return append(dst, (cuts[whole]-cuts[0])/float64(whole)/s.RateHz), true
}

// split returns the vertical, horizontal and total signals.
func split(acc features.Axes) features.Axes {
	signals, gravity := features.NewAxes(acc.Len()), acc.Mean()
	up := vec.Unit(nil, gravity[:])
	for i := range acc.Len() {
		var vertical, square float64
		for axis, x := range acc {
			a := x[i] - gravity[axis]
			vertical, square = vertical+a*up[axis], square+a*a
		}
		signals[0][i] = vertical
		signals[1][i] = math.Sqrt(max(0, square-vertical*vertical))
		signals[2][i] = math.Sqrt(square)
	}
	return signals
}

// interpolate reads so many even samples between two places in x, and repeats them to fill a pattern.
func interpolate(x []float64, from, to float64, samples int) []float64 {
	pattern, step := make([]float64, patternLength), (to-from)/float64(samples)
	for i := range pattern {
		whole, fraction := math.Modf(from + float64(i%samples)*step)
		pattern[i] = (1-fraction)*x[int(whole)] + fraction*x[int(whole)+1]
	}
	return pattern
}
