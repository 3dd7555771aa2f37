package gaitkey

import (
	"context"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// keyState is a Keeper's item "key", with the Guard of the record in it.
type keyState struct {
	keyitem.Item
	guard Guard
}

// load returns the state as it is now.
func (k *Keeper) load(ctx context.Context) (*keyState, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	stored, err := loadItem(k.store, keyItem)
	if err != nil {
		return nil, err
	}
	return k.parse(stored)
}

// update lets edit change the state. If another writer comes between, it calls edit again.
func (k *Keeper) update(ctx context.Context, edit func(*keyState) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return changeItem(k.store, keyItem, func(stored []byte) ([]byte, error) {
		s, err := k.parse(stored)
		if err == nil {
			err = edit(s)
		}
		return s.Marshal(), err
	})
}

func (k *Keeper) parse(stored []byte) (*keyState, error) {
	item, err := keyitem.Parse(stored)
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.next != nil && slices.Contains(item.Retired, k.retiring) {
		return &keyState{item, k.next}, err
	}
	return &keyState{item, k.guard}, err
}

// put makes a change to u, and takes the result as the record.
func (s *keyState) put(ctx context.Context, u *attempt.Unlocked, c change) (err error) {
	s.Record, err = rewrite(ctx, u, c)
	if err != nil {
		return err
	}
	s.PIN, s.Strict = !u.Setup.PIN.IsZero(), u.Contents.FAR == Strict.FAR()
	key := keyOf(u)
	defer key.Wipe()
	return s.remember(key)
}

// remember makes the check that of key, unless it is already.
func (s *keyState) remember(key Key) (err error) {
	if !key.matches(s.Check) {
		s.Check, err = key.check()
	}
	return err
}

// verify returns nil if key is the kept one, and takes a check that it does not match as a no.
func (s *keyState) verify(ctx context.Context, key Key) error {
	err := s.ask(ctx, key)
	if err != nil && len(s.Check) > 0 {
		return ErrWrongKey
	}
	return err
}

// ask returns nil if key is the kept one, and [ErrWrongKey] if the record says that it
// is not. Any other error means that nothing can tell. The check may be missing or
// damaged, so the record has the last word.
func (s *keyState) ask(ctx context.Context, key Key) error {
	if key.matches(s.Check) {
		return nil
	}
	if len(s.Record) == 0 {
		return fmt.Errorf("%w: there is no record to test the key against; Recover or Enroll first", ErrNotEnrolled)
	}
	r, err := record.Unseal(ctx, s.guard, s.Record)
	if err != nil {
		return err
	}
	defer r.Wipe()
	if r.Version == 1 {
		return ErrOldRecord
	}
	value := key.Bytes()
	defer clear(value)
	return r.CheckKey(value)
}
