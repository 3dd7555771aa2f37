package imu

import (
	"fmt"
	"math"
	"time"

	"gonum.org/v1/gonum/num/quat"

	"github.com/gaitkey/gaitkey/imu/internal/series"
)

const (
	// Android may hold a sensor's events back and deliver them in a batch, so an
	// acceleration waits this long for its gyroscope reading.
	maxWaitSeconds = 60.0
	// A sensor that is this far behind the accelerometer has probably stopped.
	silentSeconds = 8.0
	// An event up to this much older than its sensor's latest came late. An older
	// one may mean that the clock has stepped back.
	maxLateSeconds = 2.0
	// maxQueued bounds one sensor's waiting events, whatever their stamps.
	maxQueued = 1 << 16
)

// Merger joins live events, which each sensor sends on its own clock, into
// samples at the accelerometer's stamps.
//
// A sensor may start late, or come in batches of up to a minute. A sample that
// finds no gyroscope reading near it is dropped, and one that finds no
// orientation has a zero one.
//
// A jump in a sensor's stamps is believed once its next event agrees. So a lone
// stray stamp is dropped, and when the clock steps, forward or back, the samples
// go on with their new stamps. An event up to 2 s older than its sensor's latest
// is dropped.
//
// Make one with [NewMerger]. It is for one goroutine at a time.
type Merger struct {
	sensors Sensors
	emit    func(Sample)

	acc, gyro, orientation feed

	orientationSilent bool // samples have stopped waiting for it
	dropped           int
}

// feed is one sensor's events, and what their stamps have shown so far.
type feed struct {
	series.Follower
	started bool
	latest  float64
	jump    *series.Event // waits for the next event to agree
}

// NewMerger returns a Merger that calls emit with each sample of the given
// sensors as soon as it is whole.
func NewMerger(sensors Sensors, emit func(Sample)) *Merger {
	return &Merger{sensors: sensors, emit: emit, orientation: feed{Follower: series.Follower{IsQuaternion: true}}}
}

// Acc takes an acceleration in m/s², with gravity and Android's sign.
func (m *Merger) Acc(t time.Duration, v Vec) error {
	if err := (Sample{Acc: v}).Check(Sensors{}); err != nil {
		return err
	}
	m.add(&m.acc, series.Event{T: t.Seconds(), V: [4]float64{v[0], v[1], v[2]}})
	return nil
}

// Gyro takes a rotation rate in rad/s.
func (m *Merger) Gyro(t time.Duration, v Vec) error {
	if err := (Sample{Gyro: v}).Check(m.sensors); err != nil || !m.sensors.Gyro {
		return err
	}
	m.add(&m.gyro, series.Event{T: t.Seconds(), V: [4]float64{v[0], v[1], v[2]}})
	return nil
}

// Orientation takes the unit quaternion that turns device axes into world axes.
func (m *Merger) Orientation(t time.Duration, q quat.Number) error {
	v, isRotation := series.Rotation(q)
	if !isRotation {
		return fmt.Errorf("%w: the orientation is not a unit quaternion; pass the event's values unchanged", ErrBadRecording)
	}
	if m.sensors.Orientation {
		m.orientationSilent = false
		m.add(&m.orientation, series.Event{T: t.Seconds(), V: v})
	}
	return nil
}

// add takes a sensor's next event.
func (m *Merger) add(f *feed, e series.Event) {
	if jump := f.jump; jump != nil {
		f.jump = nil
		nearerToJump := math.Abs(e.T-jump.T) < math.Abs(e.T-f.latest)
		if nearerToJump && e.T >= jump.T {
			m.accept(f, *jump)
		} else {
			m.dropped++
		}
	}
	switch step := e.T - f.latest; {
	case !f.started, step >= 0 && step <= MaxGap.Seconds():
		m.accept(f, e)
	case step < 0 && step >= -maxLateSeconds:
		m.dropped++
	default:
		f.jump = new(e)
	}
	m.release(false)
}

// accept queues an event whose stamp is believed.
func (m *Merger) accept(f *feed, e series.Event) {
	if f.started && e.T < f.latest {
		// Nothing from before a step back can be paired with what follows it.
		if f == &m.acc {
			m.dropped += len(f.Ahead)
		}
		f.Ahead = nil
		m.gyro.Restart()
		m.orientation.Restart()
	}
	f.started, f.latest = true, e.T
	if len(f.Ahead) > maxQueued {
		f.Pass()
	}
	f.Ahead = append(f.Ahead, e)
}

// Flush emits the samples that are still waiting. Call it when the sensors stop.
func (m *Merger) Flush() { m.release(true) }

// Dropped returns how many events were left out: those with a stray or late
// stamp, and accelerations that found no gyroscope reading.
func (m *Merger) Dropped() int { return m.dropped }

// GyroSilent reports whether accelerations have waited 8 s for the gyroscope.
// It is false again once that catches up.
func (m *Merger) GyroSilent() bool {
	return m.sensors.Gyro && len(m.acc.Ahead) > 0 && m.acc.latest-m.acc.Ahead[0].T > silentSeconds
}

// release emits the accelerations at the front that need wait no longer, or all.
func (m *Merger) release(all bool) {
	for len(m.acc.Ahead) > 0 {
		t := m.acc.Ahead[0].T
		if !all && len(m.acc.Ahead) < maxQueued && m.awaited(t) {
			return
		}
		s := Sample{T: series.Duration(t), Acc: m.acc.Pass().Vec().Axes()}
		orientation, hasOrientation := m.orientation.At(t)
		if !hasOrientation && m.acc.latest-t >= silentSeconds {
			m.orientationSilent = true
		}
		gyro, hasGyro := m.gyro.At(t)
		if !hasGyro && m.sensors.Gyro {
			m.dropped++
			continue
		}
		s.Gyro, s.Orientation = gyro.Vec().Axes(), orientation.Quaternion()
		m.emit(s)
	}
}

// awaited reports whether another sensor's reading for time t may yet come.
func (m *Merger) awaited(t float64) bool {
	// Readings far ahead of the accelerometer's settle nothing: they may be from
	// before a step back that their sensor has yet to deliver.
	settles := func(f *feed) bool {
		return f.Reaches(t) && f.Ahead[0].T <= m.acc.latest+MaxGap.Seconds()
	}
	waited := m.acc.latest - t
	if m.sensors.Gyro && waited < maxWaitSeconds && !settles(&m.gyro) {
		return true
	}
	return m.sensors.Orientation && !m.orientationSilent && waited < silentSeconds && !settles(&m.orientation)
}
