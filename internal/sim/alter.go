package sim

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/num/quat"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gaitkey/gaitkey/imu"
)

// RandomRotation draws a unit quaternion uniformly.
func RandomRotation(rng *rand.Rand) quat.Number {
	q := quat.Number{Real: rng.NormFloat64(), Imag: rng.NormFloat64(), Jmag: rng.NormFloat64(), Kmag: rng.NormFloat64()}
	return quat.Scale(1/quat.Abs(q), q)
}

// Turn returns the recording with every reading rotated by the unit quaternion q.
func Turn(r imu.Recording, q quat.Number) imu.Recording {
	return alter(r, func(s imu.Sample) (imu.Sample, bool) { return turn(s, q), true })
}

func turn(s imu.Sample, q quat.Number) imu.Sample {
	rotate := func(v imu.Vec) imu.Vec {
		w := r3.Rotation(q).Rotate(r3.Vec{X: v[0], Y: v[1], Z: v[2]})
		return imu.Vec{w.X, w.Y, w.Z}
	}
	s.Acc, s.Gyro, s.Orientation = rotate(s.Acc), rotate(s.Gyro), quat.Mul(s.Orientation, quat.Conj(q))
	return s
}

// Mirror returns the recording's mirror image, by Apple's sign of acceleration. It has no orientation.
func Mirror(r imu.Recording) imu.Recording {
	r.Sensors.Orientation = false
	return alter(r, func(s imu.Sample) (imu.Sample, bool) {
		return imu.Sample{T: s.T, Acc: imu.Vec{-s.Acc[0], -s.Acc[1], -s.Acc[2]}, Gyro: s.Gyro}, true
	})
}

// Lose drops each sample with the given probability.
func Lose(r imu.Recording, share float64, seed uint64) imu.Recording {
	rng := rand.New(rand.NewPCG(seed, 4))
	return alter(r, func(s imu.Sample) (imu.Sample, bool) { return s, rng.Float64() >= share })
}

func alter(r imu.Recording, change func(imu.Sample) (s imu.Sample, keep bool)) imu.Recording {
	out := imu.Recording{Sensors: r.Sensors, Samples: make([]imu.Sample, 0, len(r.Samples))}
	for _, s := range r.Samples {
		if s, keep := change(s); keep {
			out.Samples = append(out.Samples, s)
		}
	}
	return out
}
