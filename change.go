package gaitkey

import (
	"context"

	"github.com/gaitkey/gaitkey/internal/attempt"
)

// change is something done to an open record. A [Handle] and a [Keeper] make the
// same ones, and differ in who stores the result.
type change func(*attempt.Unlocked) error

// rewrite makes some changes to u, and returns the record to store. After an error u is as it was.
func rewrite(ctx context.Context, u *attempt.Unlocked, changes ...change) ([]byte, error) {
	changed := attempt.Unlocked{Setup: u.Setup, Contents: u.Contents.Clone(), Probe: u.Probe.Clone()}
	defer changed.Wipe()
	for _, c := range changes {
		if err := c(&changed); err != nil {
			return nil, err
		}
	}
	stored, err := changed.Setup.Seal(ctx, changed.Contents)
	if err != nil {
		return nil, err
	}
	*u, changed = changed, *u
	return stored, nil
}

// keyOf returns a copy of an open record's key.
func keyOf(u *attempt.Unlocked) Key { return newKey(u.Contents.Key[:]) }

func droppingLearned(u *attempt.Unlocked) error {
	u.Probe.Wipe() // It may be of a gait that is about to go.
	return u.Setup.DropLearned(u.Contents)
}

func changingPIN(pin PIN) change {
	return func(u *attempt.Unlocked) error {
		u.Setup.PIN = pin.text
		u.Contents.ForgetFactors()
		return nil
	}
}

func changingGuard(g Guard) change {
	return func(u *attempt.Unlocked) error {
		u.Setup.Guard = g
		u.Contents.ForgetFactors()
		return nil
	}
}

func changingKey(key Key) change {
	return func(u *attempt.Unlocked) error {
		value, err := key.value()
		defer clear(value)
		copy(u.Contents.Key[:], value)
		return err
	}
}
