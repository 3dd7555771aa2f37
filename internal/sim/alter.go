package sim

import (
	"math/rand/v2"
	"slices"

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
	r.Samples = slices.Clone(r.Samples)
	for i, s := range r.Samples {
		r.Samples[i] = turn(s, q)
	}
	return r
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
	r.Sensors.Orientation, r.Samples = false, slices.Clone(r.Samples)
	for i, s := range r.Samples {
		r.Samples[i] = imu.Sample{T: s.T, Acc: imu.Vec{-s.Acc[0], -s.Acc[1], -s.Acc[2]}, Gyro: s.Gyro}
	}
	return r
}

// Lose drops each sample with the given probability.
func Lose(r imu.Recording, share float64, seed uint64) imu.Recording {
	rng := rand.New(rand.NewPCG(seed, 4))
	r.Samples = slices.DeleteFunc(slices.Clone(r.Samples), func(imu.Sample) bool { return rng.Float64() < share })
	return r
}
