package gaitkey

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/crypto/argon2"

	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// A moving file is moveHeader, a Keeper's item whose record is under [moveGuard],
// and the SHA-256 of both, which tells a damaged file from a wrong PIN.
const moveHeader = "GAITMOV\x01"

// MoveOut returns a file that carries the key to a new phone, with every gait and
// recovery code. The file opens only with the key, or a recovery code, and the
// PIN if there is one. This Keeper keeps its copy until [Keeper.Forget].
func (k *Keeper) MoveOut(ctx context.Context, key Key, o Options) ([]byte, error) {
	t := k.target(ctx, o)
	defer t.wipe()
	if err := t.openWithKey(key, nil); err != nil {
		return nil, err
	}
	moving := &keyState{Item: keyitem.Item{ID: keyitem.NewID(), Codes: t.state.Codes, Unconfirmed: t.state.Unconfirmed}}
	if err := moving.remember(key); err != nil {
		return nil, err
	}
	g := moveGuard(moving.Check, key, o.PIN)
	defer g.Wipe()
	if err := moving.put(ctx, &t.open, changingGuard(g)); err != nil {
		return nil, err
	}
	file := append([]byte(moveHeader), moving.Marshal()...)
	sum := sha256.Sum256(file)
	return append(file, sum[:]...), nil
}

// MoveIn takes over a file from [Keeper.MoveOut], and returns its key. It needs a
// recovery code as the user typed it, or else "" and [Options.Key], and the PIN.
//
// It gives [ErrEnrolled] if the Keeper has a record, or a blob of another key.
func (k *Keeper) MoveIn(ctx context.Context, file []byte, code string, o Options) (Key, error) {
	moving, err := parseMoving(file)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return Key{}, err
	}
	var key Key
	switch {
	case code == "" && !o.Key.bytes.IsZero():
		key = newKey(o.Key.Bytes())
	case len(moving.Codes) == 0:
		err = fmt.Errorf("%w: the file has no recovery code, so give the key", ErrNotEnrolled)
	default:
		key, err = Recover(code, moving.Blob())
	}
	if err == nil {
		err = k.moveIn(ctx, moving, key, code, o)
	}
	if err != nil {
		key.Wipe()
		return Key{}, err
	}
	if code != "" {
		k.warn(k.ConfirmCode(ctx, code))
	}
	return key, nil
}

func (k *Keeper) moveIn(ctx context.Context, moving keyitem.Item, key Key, code string, o Options) error {
	if !key.matches(moving.Check) {
		return ErrWrongKey
	}
	if err := o.PIN.fits(moving.PIN, ErrWrongPIN); err != nil {
		return err
	}
	return k.update(ctx, func(s *keyState) error {
		// This comes first, since a file that opens clears the Keeper's count of attempts.
		if !s.Empty() && !s.isBackupOf(moving, key, code) {
			return ErrEnrolled
		}
		t := k.target(ctx, o)
		defer t.wipe()
		if err := t.openMoving(moving, key); err != nil {
			return err
		}
		restored := s.Codes
		s.Item = moving
		for _, part := range restored {
			if !bytes.Contains(moving.Blob(), part) { // It was made after the file, and came with the backup.
				s.addCode(part)
			}
		}
		return s.put(ctx, &t.open, changingGuard(s.guard))
	})
}

// openMoving makes one attempt at the PIN of a moving file.
func (t *target) openMoving(moving keyitem.Item, key Key) error {
	return t.try(pinsWithKey, func() (*record.Contents, error) {
		g := moveGuard(moving.Check, key, t.options.PIN)
		defer g.Wipe()
		err := t.use(g, moving.Record)
		if errors.Is(err, ErrBadRecord) { // The file is whole and the key is right.
			return nil, ErrWrongPIN
		}
		if err != nil {
			return nil, err
		}
		return t.unlockByKey(key, nil)
	})
}

// isBackupOf reports whether the state is only a recovery blob of the moving key, as
// on a phone that was restored from a backup.
func (s *keyState) isBackupOf(moving keyitem.Item, key Key, code string) bool {
	recovered, _ := Recover(code, s.Blob())
	defer recovered.Wipe()
	shared := slices.ContainsFunc(s.Codes, func(part []byte) bool { return bytes.Contains(moving.Blob(), part) })
	return len(s.Record) == 0 && (shared || key.matches(s.Check) || recovered.Equal(key))
}

func parseMoving(file []byte) (keyitem.Item, error) {
	if !bytes.HasPrefix(file, []byte(moveHeader)) {
		return keyitem.Item{}, fmt.Errorf("%w: it is not a file for moving a key, of a version that this release reads", ErrBadRecord)
	}
	end := max(len(moveHeader), len(file)-sha256.Size)
	sum := sha256.Sum256(file[:end])
	if !bytes.Equal(sum[:], file[end:]) {
		return keyitem.Item{}, fmt.Errorf("%w: the file for moving the key is damaged or cut short; copy it again", ErrBadRecord)
	}
	return keyitem.Parse(file[len(moveHeader):end])
}

// moveGuard returns the Guard of a moving file. It is made from the PIN as well as
// the key, so that the key alone does not show the helper data, and each guess at
// the PIN costs an Argon2id call. The item's check is the salt, as it has a fresh nonce.
func moveGuard(check []byte, key Key, pin PIN) Secret {
	value, text := key.Bytes(), pin.text.Reveal()
	defer clear(value)
	defer clear(text)
	password := slices.Concat([]byte("gaitkey/1/move"), value, text)
	defer clear(password)
	cost := record.FullCost()
	derived := argon2.IDKey(password, check, uint32(cost.Passes), cost.MemoryKiB, cost.Lanes, KeySize)
	defer clear(derived)
	g, _ := SecretFromBytes(derived) // It has the right length.
	return g
}
