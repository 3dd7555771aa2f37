package fault

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gaitkey/gaitkey/imu"
)

// fastHz lies above every rate that is drawn for a slow sensor.
const fastHz = 45

// Phone is what a phone, its software or its place does to the walk of everyone who carries it.
type Phone struct {
	distortions []distortion
	// rateHz is the rate to which it slows a fast recording, or 0.
	rateHz float64
}

// distortion changes a recording in place.
type distortion func(imu.Recording)

// RandomPhone draws a phone with no, one or two distortions. Nearly half have a slow sensor.
func RandomPhone(rng *rand.Rand) (p Phone) {
	for range []int{0, 1, 1, 1, 1, 2}[rng.IntN(6)] {
		p.distortions = append(p.distortions, randomDistortion(rng))
	}
	if rng.Float64() < 0.45 {
		p.rateHz = logUniform(rng, 19, 42)
	}
	return p
}

// Sound reports whether the phone distorts nothing. It may still be slow.
func (p Phone) Sound() bool { return p.distortions == nil }

// Record returns r as the phone would have recorded it.
func (p Phone) Record(r imu.Recording) imu.Recording {
	r.Samples = slices.Clone(r.Samples)
	for _, distort := range p.distortions {
		distort(r)
	}
	if p.rateHz > 0 && rateOf(r) > fastHz {
		return Decimate(r, p.rateHz)
	}
	return r
}

// Fast reports whether the phone would record r at about 50 Hz or more.
func (p Phone) Fast(r imu.Recording) bool { return p.rateHz == 0 && rateOf(r) > fastHz }

func rateOf(r imu.Recording) float64 { return float64(len(r.Samples)-1) / r.Duration().Seconds() }

func accOf(s *imu.Sample) *imu.Vec  { return &s.Acc }
func gyroOf(s *imu.Sample) *imu.Vec { return &s.Gyro }

func randomDistortion(rng *rand.Rand) distortion {
	direction := r3.Unit(r3.Vec{X: rng.NormFloat64(), Y: rng.NormFloat64(), Z: rng.NormFloat64()})
	switch kind := rng.Float64(); {
	case kind < 0.66:
		h, sensors := randomResponse(rng), rng.Float64()
		return func(r imu.Recording) {
			if sensors < 0.95 {
				h.filter(r, accOf)
			}
			if sensors > 0.3 {
				h.filter(r, gyroOf)
			}
		}
	case kind < 0.86:
		bias := r3.Scale(logUniform(rng, 1, 6), direction)
		return mapped(accOf, func(acc r3.Vec) r3.Vec { return r3.Add(acc, bias) })
	case kind < 0.9:
		return holdGravity(func(mean r3.Vec) r3.Vec { return mean })
	case kind < 0.92:
		return holdGravity(func(r3.Vec) r3.Vec { return direction })
	case kind < 0.94: // A gyroscope that is mounted askew, which no repair undoes.
		return mapped(gyroOf, r3.NewRotation(math.Pi*rng.Float64(), direction).Rotate)
	case kind < 0.955:
		gain := logUniform(rng, 0.5, 2)
		return mapped(accOf, func(acc r3.Vec) r3.Vec { return r3.Scale(gain, acc) })
	case kind < 0.97:
		return played(1, logUniform(rng, 0.5, 2))
	}
	// Slow walkers are not a fault of the phone, but they too look alike.
	stretch := logUniform(rng, 1.15, 1.8)
	return played(stretch, math.Pow(stretch, -1-rng.Float64()))
}

// mapped changes each reading of one sensor.
func mapped(sensor func(*imu.Sample) *imu.Vec, change func(r3.Vec) r3.Vec) distortion {
	return func(r imu.Recording) {
		for i := range r.Samples {
			reading := sensor(&r.Samples[i])
			*reading = fromR3(change(toR3(*reading)))
		}
	}
}

// played stretches time, and multiplies the motion, but not gravity, by gain.
func played(stretch, gain float64) distortion {
	h := response(func(float64) complex128 { return complex(gain, 0) })
	return func(r imu.Recording) {
		h.filter(r, accOf)
		h.filter(r, gyroOf)
		for i := range r.Samples {
			r.Samples[i].T = time.Duration(stretch * float64(r.Samples[i].T))
		}
	}
}

// holdGravity takes gravity out, as a phone's sensor fusion follows it, and puts back a
// constant one. Its direction is what choose makes of the mean of the true one.
func holdGravity(choose func(mean r3.Vec) r3.Vec) distortion {
	return func(r imu.Recording) {
		var gravity r3.Vec
		for _, s := range r.Samples {
			gravity = r3.Add(gravity, toR3(s.Acc))
		}
		constant, step := r3.Scale(imu.Gravity, r3.Unit(choose(gravity))), 1/rateOf(r)
		for i := range r.Samples {
			s := &r.Samples[i]
			gravity = r3.Sub(gravity, r3.Scale(step, r3.Cross(toR3(s.Gyro), gravity)))
			gravity = r3.Scale(imu.Gravity, r3.Unit(r3.Add(gravity, r3.Scale(step, toR3(s.Acc)))))
			s.Acc = fromR3(r3.Add(r3.Sub(toR3(s.Acc), gravity), constant))
		}
	}
}

func toR3(v imu.Vec) r3.Vec   { return r3.Vec{X: v[0], Y: v[1], Z: v[2]} }
func fromR3(v r3.Vec) imu.Vec { return imu.Vec{v.X, v.Y, v.Z} }
