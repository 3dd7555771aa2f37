package gaitkey

import (
	"context"
	"errors"

	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// Teach makes the walks open the record from now on, as the function [Teach]
// does. Call it with the key from a fallback and the owner's PIN.
func (k *Keeper) Teach(ctx context.Context, key Key, walks []Source, o Options) error {
	t := k.target(ctx, o)
	defer t.wipe()
	return t.teach(key, walks)
}

// DropLearned forgets all that the record has learned or been taught, so that its
// gaits are as they were enrolled.
func (k *Keeper) DropLearned(ctx context.Context, key Key, o Options) error {
	return k.edit(ctx, key, o, droppingLearned, nil)
}

// ChangePIN puts the record under another PIN, or under none. The options carry
// the old one. If that is forgotten, enrol again with [Options.Key].
func (k *Keeper) ChangePIN(ctx context.Context, key Key, pin PIN, o Options) error {
	return k.edit(ctx, key, o, changingPIN(pin), nil)
}

// ChangeKey replaces key with next, such as a [NewKey]. Make the app's data
// readable under both keys first, so that a crash loses nothing.
//
// The old recovery codes stop working, as they may have leaked with the key. So
// that the user is never without one, show a [Keeper.NewRecoveryCode] first and
// pass it as [Options.Code]: it then gives the new key. Without that, ChangeKey
// returns a new code, and [Status] says that none is confirmed.
func (k *Keeper) ChangeKey(ctx context.Context, key, next Key, o Options) (RecoveryCode, error) {
	code, unconfirmed := o.Code, 0
	if code.bits.IsZero() {
		code, unconfirmed = newRecoveryCode(), 1
	}
	part, err := code.lock(next)
	if err != nil {
		return RecoveryCode{}, err
	}
	err = k.edit(ctx, key, o, changingKey(next), func(s *keyState) {
		s.ID, s.Codes, s.Unconfirmed = keyitem.NewID(), [][]byte{part}, unconfirmed
	})
	if err != nil && !errors.Is(err, ErrUncertain) {
		return RecoveryCode{}, err
	}
	return code, err
}

// edit opens the record with its key, and saves a change to it. If also is not
// nil, it changes the rest of the state in the same write.
func (k *Keeper) edit(ctx context.Context, key Key, o Options, c change, also func(*keyState)) error {
	t := k.target(ctx, o)
	defer t.wipe()
	if err := t.openWithKey(key, nil); err != nil {
		return err
	}
	return t.save(c, also)
}
