package imu

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/num/quat"

	"github.com/gaitkey/gaitkey/imu/internal/series"
)

// Gravity is standard gravity in m/s²: 9.80665.
const Gravity = series.Gravity

// MaxGap is the longest silence between two samples that is bridged: 0.3 s.
// A longer one ends a stretch of signal, and nothing is interpolated across it.
const MaxGap = series.MaxGap

// Vec is a reading along the device's x, y and z axes.
type Vec [3]float64

// Length returns the Euclidean length.
func (v Vec) Length() float64 { return v.fields().Length() }

func (v Vec) times(k float64) Vec { return v.fields().Times(k).Axes() }

func (v Vec) fields() series.Vec { return series.Vec{X: v[0], Y: v[1], Z: v[2]} }

// Sample is one reading of the motion sensors.
type Sample struct {
	// T is the device's time stamp, from any origin.
	T time.Duration
	// Acc is in m/s² with gravity and Android's sign: +9.81 along the axis that points up.
	Acc Vec
	// Gyro is in rad/s, anticlockwise about each axis.
	Gyro Vec
	// Orientation is the unit quaternion that turns device axes into world axes, z up.
	Orientation quat.Number
}

// Sensors says which fields of a [Sample] hold readings. The accelerometer
// always does, so the zero value is an accelerometer alone.
type Sensors struct {
	Gyro        bool
	Orientation bool
}

// Recording is the samples of one device, in time order. Stamps may be uneven,
// repeat, and leave gaps.
type Recording struct {
	Sensors Sensors
	Samples []Sample
}

// Duration returns the last stamp minus the first.
func (r Recording) Duration() time.Duration {
	if len(r.Samples) == 0 {
		return 0
	}
	return r.Samples[len(r.Samples)-1].T - r.Samples[0].T
}

// All yields the samples as [Reader.All] does, and never an error.
func (r Recording) All() iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		slices.Values(r.Samples)(func(s Sample) bool { return yield(s, nil) })
	}
}

// ErrBadRecording is wrapped by every error about a recording's content, and
// by none about a failing disk or pipe.
var ErrBadRecording = series.ErrBadRecording

// Check returns an error if a reading of the given sensors is NaN, or
// over 64 g or 100 rad/s, which no phone measures. The error never holds the reading.
func (s Sample) Check(sensors Sensors) error {
	if err := s.Acc.check("accelerometer", series.MaxAcc, "m/s²"); err != nil || !sensors.Gyro {
		return err
	}
	return s.Gyro.check("gyroscope", series.MaxGyro, "rad/s")
}

func (v Vec) check(sensor string, limit float64, unit string) error {
	switch {
	case v.fields().Within(limit):
		return nil
	case math.IsNaN(v.Length()):
		return fmt.Errorf("%w: the %s reading is NaN; leave out events without a value", ErrBadRecording, sensor)
	}
	return fmt.Errorf("%w: the %s reading is out of range (over %.0f %s); check its unit", ErrBadRecording, sensor, limit, unit)
}
