package evidence

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

const (
	// slowInterval is a time between samples at which no extractor finds walking.
	slowInterval = time.Second / 12
	// stuckInterval is a mean time between samples that only a wrong unit gives.
	stuckInterval = 50 * time.Microsecond
)

var (
	errSlow       = fmt.Errorf("%w: most samples are over %d ms apart; record at 20 Hz or more", extract.ErrUnsupportedRate, slowInterval.Milliseconds())
	errStuck      = fmt.Errorf("%w: its time stamps hardly advance; Sample.T is a time.Duration", imu.ErrBadRecording)
	errSilentGyro = fmt.Errorf("%w: the gyroscope reads only zeros", extract.ErrMissingSensor)
)

// Intake checks the samples of one recording and feeds them to an extractor.
type Intake struct {
	sensors imu.Sensors
	push    func(imu.Sample)

	samples, slow int
	last          imu.Sample
	turned        time.Duration // the last stamp at which the gyroscope was not zero
	motion        motion
}

// NewIntake starts a recording.
func NewIntake(e extract.Extractor, sensors imu.Sensors, emit func(extract.Window)) (*Intake, error) {
	in := &Intake{sensors: sensors}
	var err error
	in.push, err = e.Start(sensors, func(w extract.Window) {
		// Repeated readings can look like an odd position, and are then the true cause.
		if in.motion.repeats() && (errors.Is(w.Unusable, extract.ErrUnsupportedPosition) || w.Condition.Refusal(threshold.Likely) != "") {
			w.Unusable = fmt.Errorf("%w: %s", extract.ErrUnsupportedRate, in.motion.cause(0))
		}
		if sensors.Gyro && in.turned <= w.Start {
			w.Unusable = errSilentGyro
		}
		emit(w)
	})
	return in, err
}

// Push takes the next sample. A bad one is an error, and changes nothing.
func (in *Intake) Push(s imu.Sample) error {
	if err := s.Check(in.sensors); err != nil {
		return err
	}
	if step := s.T - in.last.T; in.samples > 0 && step > 0 {
		if step > slowInterval {
			in.slow++
		}
		if step <= imu.MaxGap {
			in.motion.add(s.Acc, s.Acc == in.last.Acc, step)
		}
	}
	if in.samples == 0 || s.Gyro != (imu.Vec{}) {
		in.turned = s.T
	}
	in.samples++
	in.last = s
	in.push(s)
	return nil
}

// Samples counts the samples taken.
func (in *Intake) Samples() int { return in.samples }

// Recorded returns the time that the samples cover, without gaps.
func (in *Intake) Recorded() time.Duration { return in.motion.recorded }

// Problem says what is wrong with the stamps, if they are such that no walking can show.
func (in *Intake) Problem() error {
	switch {
	case in.slow > 2 && 2*in.slow > in.samples:
		return errSlow
	case in.samples > 100 && in.Recorded() < time.Duration(in.samples)*stuckInterval:
		return errStuck
	}
	return nil
}

// motion measures the samples that an extractor was given, to explain why it found
// little walking in them.
type motion struct {
	// recorded is the time that the samples cover, without gaps. The phone moved for
	// moving of it, and while it did, its readings stood still for held.
	recorded, moving, held time.Duration

	mean     imu.Vec // of the acceleration, over about the last second
	variance float64
	repeated time.Duration // for how long the reading has not changed
}

func (m *motion) add(acc imu.Vec, repeats bool, step time.Duration) {
	if m.recorded == 0 {
		m.mean = acc
	}
	part, distance := min(step.Seconds(), 1), 0.0
	for axis, x := range acc {
		distance += (x - m.mean[axis]) * (x - m.mean[axis])
		m.mean[axis] += part * (x - m.mean[axis])
	}
	m.variance += part * (distance - m.variance)
	m.repeated += step
	if !repeats {
		m.repeated = 0
	}
	m.recorded += step
	if m.variance > features.MinMotion*features.MinMotion {
		m.moving += step
		if m.repeated > slowInterval {
			m.held += step
		}
	}
}

// repeats reports whether the readings stood still for much of the motion.
func (m *motion) repeats() bool { return m.held > max(m.moving/10, 2*time.Second) }

// cause says why much of the motion did not count as walking, or returns "" if most did.
func (m *motion) cause(walking time.Duration) string {
	// Starting, stopping and pocketing the phone take about this long.
	const usualLoss = 8 * time.Second
	switch {
	case m.repeats():
		return "the phone repeats its last reading instead of measuring; turn off battery saving, or keep the screen on"
	case m.moving < walking+max(usualLoss, walking/2):
		return ""
	}
	return "the phone moved for longer, but the steps were uneven, as on snow or stairs; walk steadily on level ground, at 60 steps a minute or more"
}

// Read adds a source's walking to the walk, as the judge's extractor sees it.
func (w *Collector) Read(ctx context.Context, j Judge, source Source) error {
	return Feed(ctx, source, j.Sensors.Gyro, func(have imu.Sensors) ([]*Intake, error) {
		intake, err := w.Start(j, have)
		return []*Intake{intake}, err
	})
}
