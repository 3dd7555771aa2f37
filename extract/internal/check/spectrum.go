package check

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

// The harmonics of a stride differ so much between people that a smooth gait looks like
// a filtered one. What does not repeat between strides is another matter: its spectrum has
// nearly the same shape for everyone, so it shows what the phone has done to the signal.

// bandTops are the upper edges, in Hz, of the bands of that spectrum. They are
// narrow where a high-pass filter acts.
var bandTops = [...]float64{0.25, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 18, 23}

const (
	// Each band's level is taken against the mean of these, from 0.5 to 5 Hz.
	firstMiddleBand, lastMiddleBand = 2, 7
	// The first bands, up to 9 Hz, are those that a sensor at 20 Hz still carries.
	carriedBands = threshold.SpectrumBands
)

// spectrum measures the bands of [stride.Analyser.Remainder]. The zero value is ready to use.
type spectrum struct {
	analyser     stride.Analyser
	fft          *fourier.FFT
	coefficients [3][]complex128
}

// appendFeatures appends the level of the middle bands, and each band's against it. A band
// that slow sensors lack fades to zero with the rate, and is followed by how much is left of it.
func (s *spectrum) appendFeatures(dst []float64, w *stride.Walking) []float64 {
	levels := s.levels(w)
	middle := stat.Mean(levels[firstMiddleBand:lastMiddleBand+1], nil)
	dst = append(dst, middle)
	nyquistHz := min(w.SourceRateHz, w.RateHz) / 2
	for band, topHz := range bandTops {
		if band < carriedBands {
			dst = append(dst, levels[band]-middle)
			continue
		}
		const fadeHz = 2
		left := min(max(1-(topHz-nyquistHz)/fadeHz, 0), 1)
		dst = append(dst, left*(levels[band]-middle), left)
	}
	return dst
}

// ShapeIn returns the constant 1, and the carried bands of a [Verdict.Reading].
func ShapeIn(reading []float64) []float64 {
	end := len(reading) - 2*(len(bandTops)-carriedBands)
	return append([]float64{1}, reading[end-carriedBands:end]...)
}

// quietIn returns [threshold.Condition.Quiet] of a [Verdict.Reading], which ends with the
// highest band. It fades to zero as that band does.
func quietIn(reading []float64) float64 {
	level, left := reading[len(reading)-2], reading[len(reading)-1]
	return left*threshold.UsualRattle - level
}

// levels returns the log of the amplitude in each band, over all axes, as it was before resampling.
func (s *spectrum) levels(w *stride.Walking) (levels [len(bandTops)]float64) {
	const noise = 1e-6 // (m/s²)², far below any sensor's
	// The spectrum's shape depends on the length, so a recipe's longer segments are cut to 4 s.
	n, acc := min(int(4*w.RateHz), w.Acc.Len()), w.Acc
	for axis, x := range acc {
		acc[axis] = x[:n]
	}
	if s.fft == nil {
		s.fft = fourier.NewFFT(n)
	}
	for axis, x := range s.analyser.Remainder(acc, w.RateHz, w.Rhythm.Period) {
		s.coefficients[axis] = s.fft.Coefficients(s.coefficients[axis], x)
	}
	binHz, last := w.RateHz/float64(n), 0
	for band, topHz := range bandTops {
		first := last + 1
		last = min(max(first, int(math.Round(topHz/binHz))), n/2)
		power := noise
		for bin := first; bin <= last; bin++ {
			gain := imu.SplineGain(float64(bin)*binHz, w.SourceRateHz)
			for _, c := range s.coefficients {
				power += (real(c[bin])*real(c[bin]) + imag(c[bin])*imag(c[bin])) / (gain * gain)
			}
		}
		levels[band] = math.Log(power) / 2
	}
	return levels
}
