package eval_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r3"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
)

// distortion is a fault that reaches the owner and the thief alike.
type distortion struct {
	name  string
	spoil func(imu.Recording) imu.Recording
}

func distortions() []distortion {
	others := []distortion{
		{"high-pass of order 1 at 0.3 Hz", highPass(1, 0.3)}, {"high-pass of order 1 at 1 Hz", highPass(1, 1)}, {"high-pass of order 2 at 1 Hz", highPass(2, 1)},
		{"spring at 4 Hz", springy(4, 3)}, {"spring at 12 Hz", springy(12, 4)}, {"peak at 2 Hz", peaked(2, 2.5)}, {"peak at 6 Hz", peaked(6, 3)},
		{"gyroscope at half its gain", gyroGain(0.5)}, {"gyroscope at twice its gain", gyroGain(2)}, {"gyroscope at three times its gain", gyroGain(3)},
		{"bias on x", biased(imu.Vec{3, 0, 0})}, {"bias on y", biased(imu.Vec{0, 3, 0})}, {"bias on all", biased(imu.Vec{-1.7, -1.7, -1.7})},
		{"high-pass of order 1 at 0.6 Hz", highPass(1, 0.6)}, {"high-pass of order 3 at 0.4 Hz", highPass(3, 0.4)}, {"high-pass of order 4 at 0.7 Hz", highPass(4, 0.7)},
		{"spring at 5.5 Hz", springy(5.5, 2)}, {"spring at 9 Hz", springy(9, 6)}, {"peak at 1 Hz", peaked(1, 2)}, {"peak at 3.5 Hz", peaked(3.5, 2)},
		{"peak at 8 Hz", peaked(8, 4)}, {"dip at 2 Hz", peaked(2, 0.4)}, {"dip at 5 Hz", peaked(5, 0.3)},
		{"bias against x", biased(imu.Vec{-3, 0, 0})}, {"bias against y", biased(imu.Vec{0, -3, 0})}, {"bias against z", biased(imu.Vec{0, 0, -3})},
		{"small bias", biased(imu.Vec{1, -1, 0.5})},
	}
	for order := 1; order <= 6; order++ {
		corners := []float64{3, 5, 7, 10}
		if order == 3 || order == 5 {
			corners = []float64{3.5, 6, 8.5}
		}
		for _, hz := range corners {
			others = append(others, distortion{fmt.Sprintf("low-pass of order %d at %v Hz", order, hz), lowPass(order, hz)})
		}
	}
	return strengths([]distortion{
		{"low-pass of order 4 at 4 Hz", lowPass(4, 4)}, {"high-pass of order 2 at 0.5 Hz", highPass(2, 0.5)}, {"spring at 7 Hz", springy(7, 4)},
		{"bias on z", biased(imu.Vec{0, 0, 3})}, {"constant gravity", constantGravity},
	}, others...)
}

// drawnDistortions are random ones of the same kinds. The last third was first tried
// when all settings had been chosen.
func drawnDistortions() (drawn []distortion) {
	rng := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float64) float64 { return math.Round(100*low*math.Pow(high/low, rng.Float64())) / 100 }
	for range 15 {
		order, lowHz, highHz := 1+rng.IntN(6), between(3, 12), between(0.2, 1.2)
		springHz, q, peakHz, gain := between(3, 12), between(1.5, 8), between(1, 10), between(0.3, 4)
		bias := imu.Vec{between(1, 7) - 4, between(1, 7) - 4, between(1, 7) - 4}
		drawn = append(drawn,
			distortion{fmt.Sprintf("low-pass of order %d at %v Hz", order, lowHz), lowPass(order, lowHz)},
			distortion{fmt.Sprintf("high-pass of order %d at %v Hz", (order+1)/2, highHz), highPass((order+1)/2, highHz)},
			distortion{fmt.Sprintf("spring at %v Hz with a Q of %v", springHz, q), springy(springHz, q)},
			distortion{fmt.Sprintf("gain of %v at %v Hz", gain, peakHz), peaked(peakHz, gain)},
			distortion{fmt.Sprintf("bias of %.1f", bias), biased(bias)})
	}
	return drawn
}

func TestFARHoldsBehindAnyFilter(t *testing.T) { assertFARBehind(t, distortions()) }

func TestFARHoldsBehindDrawnFilters(t *testing.T) {
	if !*everyFault {
		t.Skip("pass -every-fault")
	}
	assertFARBehind(t, drawnDistortions())
}

func assertFARBehind(t *testing.T, distortions []distortion) {
	t.Helper()
	for _, name := range strengths([]string{"bbmas"}, "motionsense", "cnu", "mcgill") {
		for _, d := range distortions {
			for _, noGyro := range []bool{false, true} {
				if !slices.Contains(gyroSets, name) && (!noGyro || strings.Contains(d.name, "gravity") || strings.Contains(d.name, "gyroscope")) {
					continue // It has no gyroscope.
				}
				s := faulty(t, name, eval.Config{NoGyro: noGyro}, d.spoil)
				assertFAR(t, s, gaitkey.Default, fmt.Sprintf("%s, gyroscope %t", d.name, !noGyro))
			}
		}
	}
}

// These faults come nearest to the level, and a stream gives a stranger two dozen tries.
func TestFARHoldsForAStreamBehindAResonance(t *testing.T) {
	for when, spoil := range map[string]func(imu.Recording) imu.Recording{"spring": springy(9.39, 3.34), "peak": peaked(8.97, 2.32)} {
		assertFAR(t, faulty(t, "cnu", eval.Config{Stream: true}, spoil), gaitkey.Default, "stream, "+when)
	}
}

// The usual stride of these people takes 1.1 s, so they are slowed to about 1.65 and 1.9 s.
func TestSlowedWalkersEnrolAndUnlock(t *testing.T) {
	for _, stretch := range strengths([]float64{1.5}, 1.7) {
		for _, noGyro := range []bool{false, true} {
			s := faulty(t, "bbmas", eval.Config{NoGyro: noGyro}, slowed(stretch))
			when := fmt.Sprintf("%v times slower, gyroscope %t", stretch, !noGyro)
			assertFAR(t, s, gaitkey.Default, when)
			assert.LessOrEqual(t, 10*s.FailedToEnroll, s.Subjects, when)
			assert.Less(t, s.FRR, 0.28, when)
		}
	}
}

// The faults below are applied to the samples, and share no code with the responses that
// training applies to a stride's harmonics.

// section is the analogue filter (b₀ + b₁s + b₂s²) / (a₀ + a₁s + a₂s²), with s = 1 at its corner.
type section struct{ b, a [3]float64 }

func butterworth(order int, highPass bool) (sections []section) {
	first, second := [3]float64{1, 0, 0}, [3]float64{1, 0, 0}
	if highPass {
		first, second = [3]float64{0, 1, 0}, [3]float64{0, 0, 1}
	}
	for i := range order / 2 {
		sections = append(sections, section{second, [3]float64{1, 2 * math.Sin(math.Pi*float64(2*i+1)/float64(2*order)), 1}})
	}
	if order%2 == 1 {
		sections = append(sections, section{first, [3]float64{1, 1, 0}})
	}
	return sections
}

// run filters x in place, by the bilinear transform with k = cot(π·corner/rate).
func (s section) run(x []float64, k float64) {
	digital := func(c [3]float64) [3]float64 {
		return [3]float64{c[0] + c[1]*k + c[2]*k*k, 2 * (c[0] - c[2]*k*k), c[0] - c[1]*k + c[2]*k*k}
	}
	b, a := digital(s.b), digital(s.a)
	var in, out [2]float64
	for i, now := range x {
		x[i] = (b[0]*now + b[1]*in[0] + b[2]*in[1] - a[1]*out[0] - a[2]*out[1]) / a[0]
		in, out = [2]float64{now, in[0]}, [2]float64{x[i], out[0]}
	}
}

// filtered puts both sensors behind a filter. Each channel keeps its mean, so that
// a high-pass filter leaves gravity in.
func filtered(cornerHz float64, sections ...section) func(imu.Recording) imu.Recording {
	return func(r imu.Recording) imu.Recording {
		rateHz := min(100, float64(len(r.Samples))/(r.Samples[len(r.Samples)-1].T-r.Samples[0].T).Seconds())
		rateHz = max(rateHz, 2.05*cornerHz)
		r = r.Resample(rateHz)
		x := make([]float64, len(r.Samples))
		for channel := range 6 {
			at := func(i int) *float64 {
				if channel < 3 {
					return &r.Samples[i].Acc[channel]
				}
				return &r.Samples[i].Gyro[channel-3]
			}
			for i := range x {
				x[i] = *at(i)
			}
			mean := stat.Mean(x, nil)
			floats.AddConst(-mean, x)
			for _, s := range sections {
				s.run(x, 1/math.Tan(math.Pi*cornerHz/rateHz))
			}
			for i := range x {
				*at(i) = x[i] + mean
			}
		}
		return r
	}
}

func lowPass(order int, hz float64) func(imu.Recording) imu.Recording {
	return filtered(hz, butterworth(order, false)...)
}

func highPass(order int, hz float64) func(imu.Recording) imu.Recording {
	return filtered(hz, butterworth(order, true)...)
}

// springy is a sensor on a spring, which rings at hz and passes little above it.
func springy(hz, q float64) func(imu.Recording) imu.Recording {
	return filtered(hz, section{[3]float64{1, 0, 0}, [3]float64{1, 1 / q, 1}})
}

// peaked multiplies a band around hz by gain.
func peaked(hz, gain float64) func(imu.Recording) imu.Recording {
	return filtered(hz, section{[3]float64{1, gain / 2, 1}, [3]float64{1, 0.5, 1}})
}

func gyroGain(gain float64) func(imu.Recording) imu.Recording {
	return func(r imu.Recording) imu.Recording {
		return fault.RewireGyro(r, [3]int{0, 1, 2}, imu.Vec{gain, gain, gain})
	}
}

func biased(bias imu.Vec) func(imu.Recording) imu.Recording {
	return func(r imu.Recording) imu.Recording {
		r.Samples = slices.Clone(r.Samples)
		for i := range r.Samples {
			floats.Add(r.Samples[i].Acc[:], bias[:])
		}
		return r
	}
}

// constantGravity takes out gravity as a complementary filter follows it, and puts its mean back.
func constantGravity(r imu.Recording) imu.Recording {
	const rateHz, seconds = 100, 1
	r = r.Resample(rateHz)
	vector := func(v imu.Vec) r3.Vec { return r3.Vec{X: v[0], Y: v[1], Z: v[2]} }
	var gravity, sum r3.Vec
	for i := range r.Samples {
		s := &r.Samples[i]
		gravity = r3.Sub(gravity, r3.Scale(1.0/rateHz, r3.Cross(vector(s.Gyro), gravity)))
		gravity = r3.Scale(imu.Gravity, r3.Unit(r3.Add(gravity, r3.Scale(1.0/rateHz/seconds, vector(s.Acc)))))
		sum = r3.Add(sum, gravity)
		floats.Sub(s.Acc[:], []float64{gravity.X, gravity.Y, gravity.Z})
	}
	mean := r3.Scale(imu.Gravity, r3.Unit(sum))
	return biased(imu.Vec{mean.X, mean.Y, mean.Z})(r)
}

// slowed plays a walk more slowly, with the weaker motion that goes with that.
func slowed(stretch float64) func(imu.Recording) imu.Recording {
	return func(r imu.Recording) imu.Recording {
		r = filtered(1, section{[3]float64{1 / stretch, 1 / stretch, 0}, [3]float64{1, 1, 0}})(r)
		for i := range r.Samples {
			r.Samples[i].T = time.Duration(stretch * float64(r.Samples[i].T))
		}
		return r
	}
}
