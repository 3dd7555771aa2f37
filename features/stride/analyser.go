package stride

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// Analyser finds the harmonics of segments. It keeps buffers, so it serves one
// goroutine. The zero value is ready to use.
type Analyser struct {
	taper     []float64   // a sine window that sums to 1
	cos, sin  [][]float64 // taper × cos and sin of each multiple of the phase, from 0
	centred   []float64
	remainder features.Axes
}

// Analyse returns the stride of a segment that repeats with the given period in
// seconds. Its phase and heading are arbitrary until it is aligned.
func (a *Analyser) Analyse(seg *features.Segment, period float64) Stride {
	a.tabulate(seg.Acc.Len(), 2*math.Pi/(period*seg.RateHz))
	acc, gravity := a.transform(seg.Acc)
	s := Stride{Period: period, Frame: features.LevelFrame(gravity), Gravity: vec.Norm(gravity[:])}
	s.Acc = project(s.Frame, &acc)
	if seg.Gyro.Len() > 0 {
		gyro, _ := a.transform(seg.Gyro)
		s.Gyro = project(s.Frame, &gyro)
	}
	for k := range Harmonics {
		boost := complex(1/imu.SplineGain(float64(k+1)/period, seg.SourceRateHz), 0)
		for axis := range 3 {
			s.Acc[axis][k] *= boost
			s.Gyro[axis][k] *= boost
		}
	}
	return s
}

// tabulate fills the tables for a phase that grows by step a sample, by
// Chebyshev's recurrence: f((k+1)φ) = 2·cos φ·f(kφ) − f((k−1)φ).
func (a *Analyser) tabulate(n int, step float64) {
	if len(a.taper) != n {
		a.cos, a.sin, a.centred = vec.Rows(Harmonics+1, n), vec.Rows(Harmonics+1, n), make([]float64, n)
		a.taper, a.remainder = a.cos[0], features.NewAxes(n)
		for i := range a.taper {
			a.taper[i] = math.Sin(math.Pi * float64(i+1) / float64(n+1))
		}
		floats.Scale(1/floats.Sum(a.taper), a.taper)
	}
	sin, cos := math.Sincos(step)
	turn, z, twoCos := complex(cos, sin), complex(1, 0), a.centred
	for i, w := range a.taper {
		a.cos[1][i], a.sin[1][i], twoCos[i] = w*real(z), w*imag(z), 2*real(z)
		z *= turn
	}
	for k := 2; k <= Harmonics; k++ {
		for _, table := range [][][]float64{a.cos, a.sin} {
			next, last, before := table[k][:n], table[k-1][:n], table[k-2][:n]
			for i, c := range twoCos[:n] {
				next[i] = c*last[i] - before[i]
			}
		}
	}
}

func (a *Analyser) transform(signal features.Axes) (series [3]Series, mean imu.Vec) {
	for axis, x := range signal {
		mean[axis] = floats.Dot(a.taper, x)
		copy(a.centred, x)
		floats.AddConst(-mean[axis], a.centred)
		for k := range Harmonics {
			series[axis][k] = complex(floats.Dot(a.cos[k+1], a.centred), -floats.Dot(a.sin[k+1], a.centred))
		}
	}
	return series, mean
}

// Remainder returns what is left of a signal without its mean and its harmonics: the part
// that does not repeat with the given period in seconds. It is multiplied by a Hann window
// whose sum is about 1, and is valid until the next call.
func (a *Analyser) Remainder(signal features.Axes, rateHz, period float64) features.Axes {
	a.tabulate(signal.Len(), 2*math.Pi/(period*rateHz))
	series, mean := a.transform(signal)
	for axis, rest := range a.remainder {
		floats.MulTo(rest, a.taper, signal[axis])
		floats.AddScaled(rest, -mean[axis], a.taper)
		for k, c := range series[axis] {
			floats.AddScaled(rest, -2*real(c), a.cos[k+1])
			floats.AddScaled(rest, 2*imag(c), a.sin[k+1])
		}
		// Tapered twice, the strong bands of a spectrum leak little into the weak ones.
		floats.Mul(rest, a.taper)
		floats.Scale(float64(len(rest)), rest)
	}
	return a.remainder
}

func project(frame features.Frame, src *[3]Series) (dst [3]Series) {
	for axis, along := range frame {
		for from, weight := range along {
			dst[axis].addScaled(weight, &src[from])
		}
	}
	return dst
}
