package fault

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/gaitkey/gaitkey/imu"
)

// Smooth puts both sensors behind a first-order low-pass filter.
func Smooth(r imu.Recording, timeConstant time.Duration) imu.Recording {
	r.Samples = slices.Clone(r.Samples)
	for i := 1; i < len(r.Samples); i++ {
		last, s := r.Samples[i-1], &r.Samples[i]
		if step := s.T - last.T; step >= 0 {
			gain := 1 - math.Exp(-step.Seconds()/timeConstant.Seconds())
			s.Acc, s.Gyro = between(last.Acc, s.Acc, gain), between(last.Gyro, s.Gyro, gain)
		}
	}
	return r
}

// Decimate keeps the first sample at or after each tick of a slower clock, with no filter.
func Decimate(r imu.Recording, rateHz float64) imu.Recording {
	step := time.Duration(float64(time.Second) / rateHz)
	kept, last := imu.Recording{Sensors: r.Sensors}, time.Duration(-1)
	for _, s := range r.Samples {
		if tick := (s.T - r.Samples[0].T + step/10) / step; tick != last {
			kept.Samples, last = append(kept.Samples, s), tick
		}
	}
	return kept
}

// LagGyro makes the gyroscope late, or early if lag is negative.
func LagGyro(r imu.Recording, lag time.Duration) imu.Recording {
	return ReplaceGyro(r, func(s imu.Sample) imu.Vec { return gyroAt(r, s.T-lag) })
}

// HoldGyro reads the gyroscope at a slow rate, and repeats each reading until the next.
func HoldGyro(r imu.Recording, rateHz float64) imu.Recording {
	period := time.Duration(float64(time.Second) / rateHz)
	return ReplaceGyro(r, func(s imu.Sample) imu.Vec { return gyroAt(r, s.T.Truncate(period)) })
}

// InterpolateGyro reads the gyroscope at a slow rate, and draws straight lines between the readings.
func InterpolateGyro(r imu.Recording, rateHz float64) imu.Recording {
	period := time.Duration(float64(time.Second) / rateHz)
	return ReplaceGyro(r, func(s imu.Sample) imu.Vec {
		tick := s.T.Truncate(period)
		return between(gyroAt(r, tick), gyroAt(r, tick+period), float64(s.T-tick)/float64(period))
	})
}

// RewireGyro makes axis i of the gyroscope read gain[i] times axis from[i].
func RewireGyro(r imu.Recording, from [3]int, gain imu.Vec) imu.Recording {
	return ReplaceGyro(r, func(s imu.Sample) imu.Vec {
		return imu.Vec{gain[0] * s.Gyro[from[0]], gain[1] * s.Gyro[from[1]], gain[2] * s.Gyro[from[2]]}
	})
}

// ReplaceGyro makes the gyroscope read what reading returns for each sample.
func ReplaceGyro(r imu.Recording, reading func(imu.Sample) imu.Vec) imu.Recording {
	r.Samples = slices.Clone(r.Samples)
	for i, s := range r.Samples {
		r.Samples[i].Gyro = reading(s)
	}
	return r
}

// gyroAt interpolates the gyroscope. Past either end it keeps the end's reading.
func gyroAt(r imu.Recording, t time.Duration) imu.Vec {
	i := sort.Search(len(r.Samples), func(i int) bool { return r.Samples[i].T > t })
	if i == 0 || i == len(r.Samples) {
		return r.Samples[max(i-1, 0)].Gyro
	}
	before, after := r.Samples[i-1], r.Samples[i]
	return between(before.Gyro, after.Gyro, float64(t-before.T)/float64(after.T-before.T))
}

func between(from, to imu.Vec, along float64) imu.Vec {
	for axis := range from {
		from[axis] += along * (to[axis] - from[axis])
	}
	return from
}
