package gaitkey

import (
	"errors"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// patience is how much more motion a live walk gets to look right again, before it
// is judged as it now looks. It trades a steady progress against walking for nothing.
const patience = 15 * time.Second

// track is an enrolment's walking, as one set of sensors sees it.
//
// The checks of position and of two walkers waver on a walk that is still short,
// and on changing ground. So when the verdict on the live walk turns, or less of it
// counts than did, the earlier recording of it stands for a while, both in the
// progress and in an enrolment.
type track struct {
	setup attempt.Setup
	done  []evidence.Recording

	// The rest is of the recording that is being taken in.
	intake *evidence.Intake // nil between recordings
	walk   evidence.Collector
	shown  evidence.Recording
	// judgedAt is the motion when the walk was last judged, and agreedAt when that last agreed with shown.
	judgedAt, agreedAt time.Duration
}

func (t *track) gyro() bool { return t.setup.Sensors.Gyro }

func (t *track) live() bool { return t.intake != nil }

// begin starts a recording, if its sensors can feed the track.
func (t *track) begin(have imu.Sensors) (err error) {
	t.shown.Problem = &WalkingError{Needed: evidence.MinAttempt}
	t.intake, err = t.walk.Start(t.setup.Judge(), have)
	return err
}

// conclude keeps what enrolling needs of the present recording. One that was pushed
// is kept as it was shown, and one that was read is judged as a whole.
func (t *track) conclude(pushed bool) {
	if pushed {
		t.judge()
		t.shown.Ended = true
		t.done, t.shown = append(t.done, t.shown), evidence.Recording{}
	} else {
		t.done = append(t.done, t.walk.Recording(t.done))
	}
	t.abandon()
}

// abandon overwrites the present recording.
func (t *track) abandon() {
	t.shown.Wipe()
	t.walk.Wipe()
	*t = track{setup: t.setup, done: t.done}
}

func (t *track) wipe() {
	t.abandon()
	vec.WipeAll(t.done)
}

// recordings returns the finished recordings and then the live one. They remain the track's.
func (t *track) recordings() []evidence.Recording {
	if !t.live() {
		return t.done
	}
	t.judge()
	return append(slices.Clip(t.done), t.shown)
}

// motion returns all the present recording's walking, usable or not.
func (t *track) motion() time.Duration { return t.walk.Walking() + t.walk.Unusable() }

// judge brings the recording that is shown up to date.
func (t *track) judge() {
	motion := t.motion()
	if motion == t.judgedAt && t.shown.Problem == nil {
		return
	}
	t.judgedAt = motion
	now := t.walk.Recording(t.done)
	turned := wavers(now.Problem) != wavers(t.shown.Problem) || now.Counted() < t.shown.Counted()
	if turned && motion-t.agreedAt < patience {
		now.Wipe()
		return
	}
	if wavers(now.Problem) && wavers(t.shown.Problem) {
		now.Problem = t.shown.Problem // One cause is enough to start the walk again.
	}
	t.shown.Wipe()
	t.shown, t.agreedAt = now, motion
}

// wavers reports whether a walk's problem can come and go as it grows.
func wavers(problem error) bool {
	return errors.Is(problem, ErrUnsupportedPosition) || errors.Is(problem, ErrInconsistentWalking)
}
