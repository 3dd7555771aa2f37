package fault

import (
	"math"
	"math/bits"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/imu"
)

// response is the gain and phase that a sensor gives to each frequency.
type response func(hz float64) complex128

// randomResponse draws a low-pass or high-pass filter, a resonance, a dip or a moving average.
func randomResponse(rng *rand.Rand) response {
	var h response
	switch kind := rng.Float64(); {
	case kind < 0.34:
		h = lowPass(logUniform(rng, 2.3, 16), 1+rng.IntN(8), logUniform(rng, 0.6, 1.5))
	case kind < 0.48:
		low := lowPass(1/logUniform(rng, 0.15, 2.5), 1+rng.IntN(4), 1)
		h = func(hz float64) complex128 { return low(-1 / hz) }
	case kind < 0.62:
		h = lowPass(logUniform(rng, 2, 18), 2, logUniform(rng, 0.08, 1))
	case kind < 0.96:
		centre, width, gain := logUniform(rng, 0.8, 14), logUniform(rng, 0.15, 2), logUniform(rng, 0.2, 7)
		h = func(hz float64) complex128 {
			f := hz / centre
			return complex(1-f*f, gain*width*f) / complex(1-f*f, width*f)
		}
	default:
		seconds := logUniform(rng, 0.04, 0.3)
		h = func(hz float64) complex128 { return complex(math.Sin(math.Pi*hz*seconds)/(math.Pi*hz*seconds), 0) }
	}
	if rng.Float64() < 0.2 { // A filter that is run forward and then backward shifts no phase.
		return func(hz float64) complex128 { return h(hz) * cmplx.Conj(h(hz)) }
	}
	return h
}

// lowPass returns a Butterworth filter whose sections' damping is multiplied by
// damping. Below 1 it rings as a Chebyshev filter does, and above 1 it is softer.
func lowPass(cutoffHz float64, order int, damping float64) response {
	return func(hz float64) complex128 {
		f, gain := hz/cutoffHz, complex(1, 0)
		for section := range order / 2 {
			gain /= complex(1-f*f, 2*damping*f*math.Sin(math.Pi*float64(2*section+1)/float64(2*order)))
		}
		if order%2 == 1 {
			gain /= complex(1, f)
		}
		return gain
	}
}

// filter puts one sensor of r behind the response, in place. The samples are taken to be evenly
// spaced, as they were in the sensor. The mean stays, so that a high-pass filter leaves gravity in.
func (h response) filter(r imu.Recording, sensor func(*imu.Sample) *imu.Vec) {
	n, rateHz := len(r.Samples), rateOf(r)
	// Zeros for two seconds or more keep the ringing at the end from wrapping round to the start.
	x := make([]float64, 1<<bits.Len(uint(n+int(2*rateHz))))
	fft := fourier.NewFFT(len(x))
	gains := make([]complex128, len(x)/2+1)
	for k := 1; k < len(gains); k++ {
		gains[k] = h(fft.Freq(k)*rateHz) / complex(float64(len(x)), 0)
	}
	for axis := range 3 {
		clear(x)
		for i := range r.Samples {
			x[i] = sensor(&r.Samples[i])[axis]
		}
		mean := stat.Mean(x[:n], nil)
		floats.AddConst(-mean, x[:n])
		spectrum := fft.Coefficients(nil, x)
		cmplxs.Mul(spectrum, gains)
		fft.Sequence(x, spectrum)
		for i := range r.Samples {
			sensor(&r.Samples[i])[axis] = x[i] + mean
		}
	}
}

func logUniform(rng *rand.Rand, low, high float64) float64 {
	return low * math.Pow(high/low, rng.Float64())
}
