package gaitkey

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"time"

	"github.com/gaitkey/gaitkey/internal/record"
)

// Status is what a [Keeper] can tell with no walk, PIN or key.
type Status struct {
	// ID tells this key from any that is enrolled later. It is random, and empty if there is no key.
	ID string
	// Enrolled says that there is a record.
	Enrolled bool
	// Recoverable says that a recovery code works which the user is known to have.
	Recoverable bool
	// Unconfirmed says that the latest code was never confirmed, so the user may not
	// have seen it. It works all the same. Ask them to type it for [Keeper.ConfirmCode],
	// or make another.
	Unconfirmed bool
	// Enrolling says that an [Enroller] is saved, and can be resumed.
	Enrolling bool
	// Wait is the time until the user's next walk is allowed.
	Wait time.Duration
	// Info is the record's.
	Info
}

// Info is what a record shows to its Guard, with no walk, PIN or key.
type Info struct {
	// Version is that of the format: 3, or less until an old record first learns.
	Version int
	// Scheme and Extractor are IDs. A record of vectors has no Extractor.
	Scheme, Extractor string
	// Gyro and PIN say what an unlock needs. A record of version 1 may need a PIN
	// and not say so.
	Gyro, PIN bool
	// Level is the record's. One before version 3 does not say, and shows as Default.
	Level Level
	// Gaits is from 1 to 8.
	Gaits int
	// Taught says that the app has taught it a gait. A record before version 3 does
	// not say, and is taken to have one if it has several gaits.
	Taught bool
	// Stamp changes when the PIN, the key or the Guard does, and with each enrolment.
	// Learning leaves it as it is.
	Stamp string
}

// describe returns the record's Info.
func (s *keyState) describe(ctx context.Context) (Info, error) {
	r, err := record.Unseal(ctx, s.guard, s.Record)
	if err != nil {
		return Info{}, err
	}
	defer r.Wipe()
	stamp := r.Stamp()
	info := Info{
		Version: r.Version, Scheme: r.Scheme, Extractor: r.Extractor, Gyro: r.Gyro, PIN: r.PIN,
		Gaits: r.Gaits, Taught: r.Taught > 0 || r.Version < 3 && r.Gaits > 1, Stamp: hex.EncodeToString(stamp[:8]),
	}
	if r.FAR == Strict.FAR() {
		info.Level = Strict
	}
	return info, nil
}

// Status returns the Keeper's state. With an error, such as from the Guard, it
// still returns all that it could find out.
func (k *Keeper) Status(ctx context.Context) (Status, error) {
	item, err := k.load(ctx)
	if err != nil {
		return Status{}, err
	}
	s := Status{Enrolled: len(item.Record) > 0, Recoverable: len(item.Codes) > item.Unconfirmed, Unconfirmed: item.Unconfirmed > 0}
	if !item.Empty() {
		s.ID = hex.EncodeToString(item.ID[:])
	}
	var waitErr, savedErr, infoErr error
	s.Wait, waitErr = k.limiter().Wait()
	s.Enrolling, savedErr = k.canResume(ctx, item.guard)
	if s.Enrolled {
		s.Info, infoErr = item.describe(ctx)
	}
	return s, cmp.Or(infoErr, waitErr, savedErr)
}

// canResume reports whether an enrolment is saved, whole and under this Guard.
func (k *Keeper) canResume(ctx context.Context, g Guard) (bool, error) {
	sealed, err := loadItem(k.store, enrolmentItem)
	if err != nil || len(sealed) == 0 {
		return false, err
	}
	body, err := enrolmentEnvelope().Unseal(ctx, g, sealed)
	clear(body)
	if errors.Is(err, ErrBadRecord) {
		return false, nil
	}
	return true, err
}
