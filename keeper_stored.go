package gaitkey

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"fmt"

	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// Stored is a key's parts, as the functions of this package take and return
// them. Any may be empty.
type Stored struct {
	// Record is from [Enroll], and Recovery is the blob from [NewRecovery].
	Record, Recovery []byte
	// Attempts is what a [LimiterStore] holds.
	Attempts []byte
}

// Export returns what the Keeper stores. Back the recovery blob up off the device:
// it opens with every code that works now.
func (k *Keeper) Export() (Stored, error) {
	s, err := k.load(context.Background())
	if err != nil {
		return Stored{}, err
	}
	attempts, err := loadItem(k.store, attemptsItem)
	return Stored{Record: s.Record, Recovery: s.Blob(), Attempts: attempts}, err
}

// Adopt takes over what an app stored without a Keeper or, on a new device, a
// recovery blob alone. If there is a key already it gives [ErrEnrolled], and
// changes nothing.
func (k *Keeper) Adopt(s Stored) error {
	adopted := keyitem.Of(s.Record, s.Recovery)
	adopted.ID = keyitem.NewID()
	switch {
	case len(s.Record) == 0 && len(s.Recovery) == 0:
		return fmt.Errorf("%w: there is neither a record nor a recovery blob to adopt", ErrBadRecord)
	case len(s.Record) > 0 && !bytes.HasPrefix(s.Record, []byte(keyitem.RecordMagic)):
		return fmt.Errorf("%w: it is not a gaitkey record", ErrBadRecord)
	case len(s.Recovery) > 0 && (len(adopted.Codes) == 0 || !bytes.HasPrefix(s.Recovery, []byte(keyitem.CodeHeader))):
		return fmt.Errorf("%w: it is not a whole recovery blob", ErrBadRecord)
	}
	return k.update(context.Background(), func(state *keyState) error {
		if !state.Empty() {
			return ErrEnrolled
		}
		state.Item = adopted
		if len(s.Attempts) == 0 {
			return nil
		}
		// The count goes first, so that a crash cannot leave the record without it.
		return setItem(k.store, attemptsItem, s.Attempts)
	})
}

// Forget deletes all that the Keeper stores, so the key is lost but for backups.
// Given a [Status]'s ID it forgets only that key, and otherwise gives
// [ErrChanged]. An empty id forgets whatever is there, even if it is damaged.
func (k *Keeper) Forget(id string) error {
	err := changeItem(k.store, keyItem, func(stored []byte) ([]byte, error) {
		if id == "" {
			return nil, nil
		}
		item, err := keyitem.Parse(stored)
		if err == nil && !item.Empty() && hex.EncodeToString(item.ID[:]) != id {
			err = ErrChanged
		}
		return nil, err
	})
	if err != nil {
		return err
	}
	return cmp.Or(setItem(k.store, enrolmentItem, nil), setItem(k.store, attemptsItem, nil))
}
