package gaitkey

import (
	"context"
	"fmt"
	"time"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
)

// Enroller enrols from live sensor events or from one recording after another,
// in bounded memory. Its [Enroller.Quality] leads the user through four walks of
// 30 s, and says which recordings are left out as no use. Use it from one goroutine at a time.
type Enroller struct {
	redacted
	options    Options
	sensors    imu.Sensors // of the live events
	pocket     pocket
	requireAll bool
	// tracks has the walking as it would be enrolled. For as long as that is with a
	// gyroscope, a second has it without, to turn to. It is nil once the Enroller is closed.
	tracks []*track
	// sawGyro is whether any recording had a gyroscope, and gyroLeftOut says why it is not used.
	sawGyro     bool
	gyroLeftOut string
}

var errEnrollerClosed = fmt.Errorf("the Enroller is %w", ErrClosed)

// NewEnroller starts an enrolment on a device with the given sensors.
func NewEnroller(sensors imu.Sensors, o Options) (*Enroller, error) {
	s, err := o.setup(nil)
	if err != nil {
		return nil, err
	}
	s = s.WithDefaults()
	choices := []imu.Sensors{{}}
	// A model that learned from no gyroscope would not read one, and its records must not ask for one.
	if sensors.Gyro && !o.NoGyro && s.Judge().UsesGyro() {
		choices = []imu.Sensors{{Gyro: true}, {}}
	}
	e := &Enroller{options: o, sensors: sensors}
	for _, choice := range choices {
		s.Sensors = choice
		// Starting a walk shows whether the extractor can work with these sensors.
		err = (&track{setup: s}).begin(sensors)
		if err == nil {
			e.tracks = append(e.tracks, &track{setup: s})
		}
	}
	if e.closed() {
		return nil, err
	}
	return e, nil
}

func (e *Enroller) closed() bool { return len(e.tracks) == 0 }

// begin starts a recording, and returns the tracks' intakes.
func (e *Enroller) begin(have imu.Sensors) (intakes []*evidence.Intake, err error) {
	fed := e.tracks
	if !have.Gyro {
		fed = fed[len(fed)-1:]
	}
	for _, t := range fed {
		if err := t.begin(have); err != nil {
			e.abandon()
			return nil, err
		}
		intakes = append(intakes, t.intake)
	}
	e.sawGyro = e.sawGyro || have.Gyro
	return intakes, nil
}

// abandon forgets the recording that has begun.
func (e *Enroller) abandon() {
	for _, t := range e.tracks {
		t.abandon()
	}
}

// conclude keeps the recording that has begun. If its gyroscope was no use, the
// enrolment goes on without one.
func (e *Enroller) conclude(pushed bool) {
	e.gyroLeftOut = e.gyroNote()
	if e.gyroFault() != "" {
		e.tracks[0].wipe()
		e.tracks = e.tracks[1:]
	}
	for _, t := range e.tracks {
		t.conclude(pushed)
	}
}

// Push takes the next sample. A bad one is an error, and is left out. When the
// samples show that the phone was taken out, or pause for long, a new walk begins.
func (e *Enroller) Push(s imu.Sample) (err error) {
	if e.closed() {
		return errEnrollerClosed
	}
	if err := s.Check(e.sensors); err != nil {
		return err
	}
	if e.pocket.left(s) {
		e.endWalk(minNoticedWalk)
	}
	if !e.tracks[0].live() {
		_, err = e.begin(e.sensors)
	}
	for _, t := range e.tracks {
		if err == nil {
			err = t.intake.Push(s)
		}
	}
	return err
}

// NextWalk makes the events to come a walk of their own. The Enroller does that by
// itself when the phone is taken out and turned, so call it if the user says so.
func (e *Enroller) NextWalk() { e.endWalk(0) }

// endWalk ends the live walk, and forgets it if it had less walking than least.
func (e *Enroller) endWalk(least time.Duration) {
	switch {
	case e.closed() || !e.tracks[0].live():
	case e.chosen().motion() < least:
		e.abandon()
	default:
		e.conclude(true)
	}
}

// Add reads whole recordings, one at a time. It stops at one that cannot be read,
// and keeps those before it.
func (e *Enroller) Add(walks ...Source) error { return e.addAll(context.Background(), walks) }

func (e *Enroller) addAll(ctx context.Context, walks []Source) error {
	if e.closed() {
		return errEnrollerClosed
	}
	if len(walks) == 0 {
		return errNoRecording
	}
	e.NextWalk()
	for i, source := range walks {
		if err := evidence.Feed(ctx, source, !e.options.NoGyro, e.begin); err != nil {
			e.abandon()
			return evidence.Numbered(err, i, len(walks))
		}
		e.conclude(false)
	}
	return nil
}

// chosen returns the track to enrol: the best, unless the present recording's gyroscope is no use.
func (e *Enroller) chosen() *track {
	if e.gyroFault() != "" {
		return e.tracks[1]
	}
	return e.tracks[0]
}

// gyroFault says what is wrong with the present recording's gyroscope, if there is
// a track without one to turn to.
func (e *Enroller) gyroFault() string {
	switch {
	case len(e.tracks) < 2 || !e.tracks[1].live():
		return ""
	case !e.tracks[0].live():
		return "there is no gyroscope"
	}
	return e.tracks[0].walk.Sensed().GyroFault()
}

// Walking returns the walking so far that would be enrolled. It is cheap enough for every sample.
func (e *Enroller) Walking() (total time.Duration) {
	if e.closed() {
		return 0
	}
	for _, r := range e.chosen().recordings() {
		total += r.Counted()
	}
	return total
}

// group sorts a track's recordings into gaits.
func (e *Enroller) group(t *track, recordings []evidence.Recording) (evidence.Grouping, error) {
	if err := evidence.RequireAll(recordings); err != nil && e.requireAll {
		return evidence.Grouping{}, err
	}
	return t.setup.Judge().Group(recordings, record.MaxGaits)
}

// Finish enrols the walking so far, as [Enroll] does. After an error the
// Enroller keeps its walking, so the app can push more and try again.
func (e *Enroller) Finish(g Guard) (Key, []byte, error) {
	return e.finish(context.Background(), g, e.options)
}

// finish takes the options again, since a Keeper may have raised their level.
func (e *Enroller) finish(ctx context.Context, g Guard, o Options) (Key, []byte, error) {
	if e.closed() {
		return Key{}, nil, errEnrollerClosed
	}
	t := e.chosen()
	t.setup.Guard, t.setup.FAR = g, o.Level.FAR()
	gaits, err := e.group(t, t.recordings())
	if err != nil {
		return Key{}, nil, err
	}
	defer gaits.Wipe()
	return write(ctx, t.setup, gaits, 0, o.Key)
}

// Close overwrites the vectors of the walking so far, and ends the enrolment.
func (e *Enroller) Close() {
	for _, t := range e.tracks {
		t.wipe()
	}
	e.tracks = nil
}
