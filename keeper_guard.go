package gaitkey

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// ChangeGuard moves the record, any saved enrolment and the Keeper to another
// Guard. Store that first, and destroy the old one only after success, which
// revokes old copies of the record. After a crash in between, the record is under
// the one for which [Keeper.Status] gives no [ErrBadRecord].
func (k *Keeper) ChangeGuard(ctx context.Context, key Key, g Guard, o Options) error {
	k.changing.Lock()
	defer k.changing.Unlock()
	before, err := k.load(ctx)
	if err != nil {
		return err
	}
	oldMark, err := markOf(ctx, before.guard)
	if err != nil {
		return err
	}
	newMark, err := markOf(ctx, g)
	if err != nil {
		return err
	}
	err = k.edit(ctx, key, o, changingGuard(g), func(s *keyState) {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.guard, k.next, k.retiring = before.guard, g, oldMark
		s.Retired = append(s.Retired, oldMark)
		s.Retired = slices.DeleteFunc(s.Retired, func(m keyitem.Mark) bool { return m == newMark })
		s.Retired = s.Retired[max(0, len(s.Retired)-keyitem.MaxRetired):]
	})
	if err != nil {
		return err
	}
	k.mu.Lock()
	k.guard, k.next = g, nil
	k.mu.Unlock()
	k.warn(k.resealEnrolment(ctx, before.guard, g))
	return nil
}

// resealEnrolment moves a saved enrolment from one Guard to another.
func (k *Keeper) resealEnrolment(ctx context.Context, from, to Guard) error {
	return changeItem(k.store, enrolmentItem, func(sealed []byte) ([]byte, error) {
		body, err := enrolmentEnvelope().Unseal(ctx, from, sealed)
		if errors.Is(err, ErrBadRecord) { // There is none, or it was not under that Guard.
			return sealed, nil
		}
		if err != nil {
			return nil, err
		}
		defer clear(body)
		return enrolmentEnvelope().Seal(ctx, rand.Reader, to, body)
	})
}

func markOf(ctx context.Context, g Guard) (keyitem.Mark, error) {
	derived, err := record.Derive(ctx, g, []byte("gaitkey/2/mark"))
	digest := sha256.Sum256(derived[:])
	return keyitem.Mark(digest[:]), err
}

// refuseRetired keeps a record from going back under a Guard that the app is about
// to destroy, as a second Keeper that still has it would put it.
func (s *keyState) refuseRetired(ctx context.Context) error {
	if len(s.Retired) == 0 {
		return nil
	}
	mark, err := markOf(ctx, s.guard)
	if err != nil {
		return err
	}
	if slices.Contains(s.Retired, mark) {
		return fmt.Errorf("%w: the key was moved to another Guard; use that one", ErrChanged)
	}
	return nil
}
