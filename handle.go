package gaitkey

import (
	"context"
	"errors"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
)

type held = attempt.Held

// Handle is an unlocked record. It holds the key and the gaits until it is
// closed, and prints as "[redacted]". It is safe for concurrent use.
//
// The methods that return a record build on each other, and store nothing. Store
// the last one in place of the old, which goes on working wherever a copy remains.
// After an error the Handle is as it was.
type Handle struct {
	redacted
	held
	// readOnly marks a session's view of a Keeper's record, which only the Keeper can save.
	readOnly bool
}

// handle gives the open record to a Handle.
func (t *target) handle() *Handle {
	h := &Handle{held: attempt.Hold(t.open), readOnly: t.keeper != nil}
	t.open = attempt.Unlocked{}
	return h
}

func (h *Handle) with(f func(*attempt.Unlocked) error) error { return attempt.With(h, f) }

func (h *Handle) rewrite(ctx context.Context, c change) (stored []byte, err error) {
	if h.readOnly {
		return nil, errors.New("this record is a Keeper's, and a Handle cannot save it; call the Keeper's method with the key")
	}
	err = h.with(func(u *attempt.Unlocked) error {
		stored, err = rewrite(ctx, u, c)
		return err
	})
	return stored, err
}

// Key returns a copy of the key, which outlives the Handle. A closed Handle
// returns a wiped Key.
func (h *Handle) Key() Key {
	key := newKey(nil)
	_ = h.with(func(u *attempt.Unlocked) error {
		key = keyOf(u)
		return nil
	})
	return key
}

// Gaits returns how many gaits the record has, and how many of those it has
// learned since its enrolment. A closed Handle has none.
func (h *Handle) Gaits() (all, learned int) {
	_ = h.with(func(u *attempt.Unlocked) error {
		for _, g := range u.Contents.Gaits {
			all++
			if g.Origin != record.Enrolled {
				learned++
			}
		}
		return nil
	})
	return all, learned
}

// Close overwrites what the Handle holds. Closing again does nothing.
func (h *Handle) Close() {
	_ = h.with(func(u *attempt.Unlocked) error {
		u.Wipe()
		return nil
	})
}

// Refresh returns the record after the gait that matched has learned from the
// walk that opened it. Call it after each unlock, so that the record follows a
// gait that drifts. While the record has under six gaits, a narrow match of 8 s
// or more starts a learned one instead.
func (h *Handle) Refresh(ctx context.Context) (record []byte, err error) {
	return h.rewrite(ctx, func(u *attempt.Unlocked) error {
		if u.Probe.Views == nil {
			return errors.New("the record has already learned from this walk, or was opened with its key")
		}
		defer u.Probe.Wipe()
		return u.Setup.Refresh(u.Contents, u.Probe)
	})
}

// Learn returns a record that each of the walks opens, such as a failed attempt
// in new shoes. The app vouches that they are the owner's. One that matches no
// gait well starts one, and in a record of eight the gait unmatched for longest goes.
func (h *Handle) Learn(ctx context.Context, walks []imu.Recording) (record []byte, err error) {
	return h.rewrite(ctx, func(u *attempt.Unlocked) error {
		return withLessons(ctx, u.Setup, Recordings(walks...), func(lessons []evidence.Probe) error {
			return u.Setup.Teach(u.Contents, lessons)
		})
	})
}

// DropLearned returns the record with its gaits as they were enrolled.
func (h *Handle) DropLearned(ctx context.Context) (record []byte, err error) {
	return h.rewrite(ctx, droppingLearned)
}

// ChangePIN returns the record under another PIN, or under none.
func (h *Handle) ChangePIN(ctx context.Context, pin PIN) (record []byte, err error) {
	return h.rewrite(ctx, changingPIN(pin))
}

// ChangeGuard returns the record under another Guard. Destroying the old one
// then revokes all older copies of the record.
func (h *Handle) ChangeGuard(ctx context.Context, g Guard) (record []byte, err error) {
	return h.rewrite(ctx, changingGuard(g))
}

// ChangeKey returns the record with another key, such as a [NewKey]. The old key
// does not open it, and the old key's recovery code does not recover the new.
func (h *Handle) ChangeKey(ctx context.Context, key Key) (record []byte, err error) {
	return h.rewrite(ctx, changingKey(key))
}

// Start begins a stream of windows from the record's own extractor, for a
// verifier that goes on checking the walker. See [extract.Extractor].
func (h *Handle) Start(sensors imu.Sensors, emit func(extract.Window)) (push func(imu.Sample) error, err error) {
	if emit == nil {
		return nil, errors.New("emit is nil")
	}
	err = h.with(func(u *attempt.Unlocked) error {
		intake, err := intakeFor(u.Setup, sensors, emit)
		if err == nil {
			push = intake.Push
		}
		return err
	})
	return push, err
}

// Matches reports whether the usable windows, as one attempt, are near enough to
// one of the record's gaits to unlock.
func (h *Handle) Matches(windows []extract.Window) (bool, error) {
	score, err := attempt.Compare(h, windows)
	return err == nil && score.Margin() >= 0, err
}
