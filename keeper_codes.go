package gaitkey

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// NewRecoveryCode returns another recovery code, which works at once. So do the
// earlier ones, until the app has shown this one and called [Keeper.ConfirmCode].
func (k *Keeper) NewRecoveryCode(ctx context.Context, key Key) (RecoveryCode, error) {
	code, part, err := NewRecovery(key)
	if err != nil {
		return RecoveryCode{}, err
	}
	err = k.update(ctx, func(s *keyState) error {
		if err := s.verify(ctx, key); err != nil {
			return err
		}
		s.addCode(part)
		return s.remember(key)
	})
	if err != nil {
		return RecoveryCode{}, err
	}
	return code, nil
}

// addCode adds an unconfirmed code. If there is no room, the oldest unconfirmed one goes.
func (s *keyState) addCode(part []byte) {
	s.Codes = append(s.Codes, part)
	s.Unconfirmed++
	if len(s.Codes) > keyitem.MaxCodes {
		oldest := min(len(s.Codes)-s.Unconfirmed, keyitem.MaxCodes-1)
		s.Codes = slices.Delete(s.Codes, oldest, oldest+1)
		s.Unconfirmed = max(1, s.Unconfirmed-1)
	}
}

// ConfirmCode says that the user has a recovery code: pass what they typed back,
// or its Reveal once they say that they have written it down. Every earlier code
// then stops working, except with a copy of the old blob, so back the blob up again.
func (k *Keeper) ConfirmCode(ctx context.Context, code string) error {
	return k.update(ctx, func(s *keyState) error {
		key, index, err := s.openCode(ctx, code)
		defer key.Wipe()
		if err != nil {
			return err
		}
		s.Codes = s.Codes[index:]
		s.Unconfirmed = len(s.Codes) - 1
		return s.remember(key)
	})
}

// Recover returns the key for a recovery code, confirms that code, and lets the
// user walk again at once. It needs no walk, PIN or Guard.
//
// A blob from [Keeper.Adopt] may be of another key than the record beside it. If
// the record cannot be asked, because its Guard is lost or unavailable or it is of
// version 1, Recover returns the key together with [ErrUnchecked]. Test that key on
// the app's own data before trusting it.
func (k *Keeper) Recover(ctx context.Context, code string) (Key, error) {
	s, err := k.load(ctx)
	if err != nil {
		return Key{}, err
	}
	key, _, err := s.openCode(ctx, code)
	if err == nil {
		k.warn(k.ConfirmCode(ctx, code))
		k.warn(k.limiter().clear(manualWalks, automaticWalks))
	}
	return key, err
}

// Accept lets the user walk again at once if key is the kept one, as [Keeper.Recover]
// does. It is for an app with a fallback of its own, such as a copy behind the
// platform's prompt. The key proves nothing of the PIN, so the count of PINs that
// were tried with it stays.
func (k *Keeper) Accept(ctx context.Context, key Key) error {
	s, err := k.load(ctx)
	if err != nil {
		return err
	}
	if err := s.verify(ctx, key); err != nil {
		return err
	}
	return k.limiter().clear(manualWalks, automaticWalks)
}

// openCode returns the key for a recovery code, and which of the codes it is. If the
// record cannot say that the key is its own, the key comes with [ErrUnchecked].
func (s *keyState) openCode(ctx context.Context, code string) (key Key, index int, err error) {
	if len(s.Codes) == 0 {
		return Key{}, 0, fmt.Errorf("%w: there is no recovery blob; Adopt one from a backup", ErrNotEnrolled)
	}
	key, index, err = openBlob(code, s.Blob())
	if err != nil || len(s.Record) == 0 {
		return key, index, err
	}
	err = s.ask(ctx, key)
	switch {
	case errors.Is(err, ErrWrongKey):
		key.Wipe()
		return Key{}, 0, fmt.Errorf("%w: the recovery blob is for another key than the record's", ErrBadRecoveryCode)
	case err != nil:
		return key, index, fmt.Errorf("%w: %w", ErrUnchecked, err)
	}
	return key, index, nil
}
