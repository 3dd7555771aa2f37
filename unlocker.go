package gaitkey

import (
	"cmp"
	"errors"
	"time"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

// defaultTimeout trades the time to pocket the phone or wait at a crossing
// against the battery of someone who has walked off without it.
const defaultTimeout = time.Minute

// LiveUnlock unlocks from live sensor events, as soon as the walking suffices, in
// constant memory. T is what it then gives. Use it from one goroutine at a time.
//
// It tries the last 30 s of walking after every 5 s of it, and forgets all after
// 10 s with no walking or a step back in time. The whole walk is one attempt:
// the level's FAR holds for all its tries together, and a [Limiter] counts one,
// from the first.
type LiveUnlock[T any] struct {
	redacted
	target *target
	give   func(*target) T
	intake *evidence.Intake
	stream evidence.Stream
	due    evidence.Probe // the probe that the last sample brought; it has no views if none
	ended  error

	last time.Duration // the last sample's stamp
	idle time.Duration // the time since the walking last grew
}

// KeyUnlocker is the [LiveUnlock] of a [Keeper], which gives the key.
type KeyUnlocker = LiveUnlock[*Key]

// Unlocker is the [LiveUnlock] of a record that the app stores, which gives a [Handle].
type Unlocker = LiveUnlock[*Handle]

// Progress is what an app may show of a [LiveUnlock]. It never depends on how
// well the walk matches.
type Progress struct {
	// Walking is the usable walking so far. At Limit the attempt gives up.
	Walking, Limit time.Duration
	// Problem, if not nil, says why the latest motion is no use.
	Problem error
}

// NewUnlocker starts an attempt on a device with the given sensors.
func NewUnlocker(g Guard, record []byte, sensors imu.Sensors, o Options) (*Unlocker, error) {
	return startLiveUnlock(targetOf(g, record, o), sensors, (*target).handle)
}

func startLiveUnlock[T any](t *target, sensors imu.Sensors, give func(*target) T) (*LiveUnlock[T], error) {
	if t.options.Timeout == 0 && !t.options.Automatic {
		t.options.Timeout = defaultTimeout
	}
	u := &LiveUnlock[T]{target: t, give: give}
	err := t.begin(t.options.walkCount(), ErrNoMatch)
	if err == nil {
		u.intake, err = intakeFor(t.open.Setup, sensors, u.add)
	}
	if err != nil {
		return nil, u.end(err)
	}
	return u, nil
}

func (u *LiveUnlock[T]) add(w extract.Window) {
	defer evidence.WipeWindows(w)
	// Nobody asked for this attempt, so it is not spent on a phone that is probably out of the pocket.
	if u.target.options.Automatic && w.Unusable == nil && w.Condition.Refusal(threshold.Likely) != "" {
		w.Unusable = ErrUnsupportedPosition
	}
	if w.Unusable == nil {
		u.idle = 0
	}
	p, due := u.stream.Add(w)
	if due {
		u.due.Wipe()
		u.due = p
	}
}

// Push takes the next sample. It returns the key or the Handle once the walk has
// matched, and nil with no error while it needs more.
//
// A bad sample gives [ErrBadRecording] and is left out. Any other error ends the
// attempt. It ends as [LiveUnlock.Finish] does at the progress's limit, and when
// the samples have shown no walking for [Options.Timeout].
//
// The sample that brings a try also runs a locker, which takes some tenths of
// a second on a phone, so do not call Push on an app's main thread.
func (u *LiveUnlock[T]) Push(s imu.Sample) (given T, err error) {
	if err := cmp.Or(u.ended, u.target.ctx.Err()); err != nil {
		return given, u.end(err)
	}
	if err := u.intake.Push(s); err != nil {
		return given, err
	}
	if u.intake.Samples() > 1 {
		u.idle += max(0, s.T-u.last)
	}
	u.last = s.T
	// The first sample after a gap can complete a window from before it.
	if u.stream.Expire(s.T) {
		u.due.Wipe()
	}
	timeout := u.target.options.Timeout
	if u.stream.Spent() || timeout > 0 && u.idle >= timeout {
		return u.Finish()
	}
	return u.tryDue()
}

// Finish tries the walking since the last try, and ends the attempt. Call it when
// the user says that they have stopped, or the events have. The error is
// [ErrNoMatch] if any walking was tried, and otherwise says why none could be.
func (u *LiveUnlock[T]) Finish() (given T, err error) {
	if u.ended != nil {
		return given, u.ended
	}
	if u.due.Views == nil {
		u.due = u.stream.Last()
	}
	given, err = u.tryDue()
	switch {
	case u.ended != nil:
		return given, err
	case u.target.unlock != nil: // Some walking was tried.
		return given, u.end(ErrNoMatch)
	}
	// Scraps of walking with long pauses between them do not add up to a try.
	found := min(u.stream.Walking(), evidence.MinAttempt-time.Second)
	tooLittle := &WalkingError{Found: found, Needed: evidence.MinAttempt, Recorded: u.intake.Recorded()}
	return given, u.end(cmp.Or(u.Progress().Problem, error(tooLittle)))
}

// tryDue tries the probe that is due, if one is. Any outcome but a refusal ends the attempt.
func (u *LiveUnlock[T]) tryDue() (given T, err error) {
	if u.due.Views == nil {
		return given, nil
	}
	defer u.due.Wipe()
	err = u.target.tryWalk(u.due, nil)
	if errors.Is(err, ErrNoMatch) {
		return given, nil
	}
	if err == nil {
		given = u.give(u.target)
	}
	_ = u.end(cmp.Or(err, ErrClosed))
	return given, err
}

// Progress returns the state of the attempt. It is cheap enough for every sample.
func (u *LiveUnlock[T]) Progress() Progress {
	return Progress{Walking: u.stream.Walking(), Limit: evidence.StreamBudget, Problem: cmp.Or(u.stream.Unusable(), u.intake.Problem())}
}

// Close ends the attempt and forgets its walking, but for what [Options.Evidence] keeps.
func (u *LiveUnlock[T]) Close() { _ = u.end(ErrClosed) }

// end returns the error that first ended the attempt.
func (u *LiveUnlock[T]) end(err error) error {
	u.ended = cmp.Or(u.ended, err)
	u.target.wipe()
	u.stream.Break()
	return u.ended
}
