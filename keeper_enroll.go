package gaitkey

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// Enroll makes a key for the person who walked, as the function [Enroll] does,
// and saves its record and recovery blob. Show the code to the user, and then
// call [Keeper.ConfirmCode].
//
// If there is a key already it gives [ErrEnrolled], unless [Options.Key] is that
// key. Then the record is replaced and the old recovery code stays good, so the
// one returned is the zero value. The new record keeps the level. If it would
// lose the PIN or a taught gait, the error is [ErrDowngrade] unless
// [Options.Discard] allows that.
func (k *Keeper) Enroll(ctx context.Context, walks []Source, o Options) (Key, RecoveryCode, error) {
	o, _, err := k.beginEnrolment(ctx, o)
	if err != nil {
		return Key{}, RecoveryCode{}, err
	}
	e, err := enrollerOf(ctx, walks, o)
	if err != nil {
		return Key{}, RecoveryCode{}, err
	}
	defer e.Close()
	return k.Finish(ctx, e)
}

// NewEnroller starts a live enrolment, for [Keeper.Finish]. It gives [ErrEnrolled]
// or [ErrDowngrade] before anyone has walked for nothing.
func (k *Keeper) NewEnroller(ctx context.Context, sensors imu.Sensors, o Options) (*Enroller, error) {
	o, _, err := k.beginEnrolment(ctx, o)
	if err != nil {
		return nil, err
	}
	return NewEnroller(sensors, o)
}

// SaveEnroller keeps the walking so far across a restart, until an enrolment
// finishes. A nil Enroller deletes what was saved.
func (k *Keeper) SaveEnroller(ctx context.Context, e *Enroller) error {
	if e == nil {
		return setItem(k.store, enrolmentItem, nil)
	}
	s, err := k.load(ctx)
	if err != nil {
		return err
	}
	sealed, err := e.Seal(ctx, s.guard)
	if err != nil {
		return err
	}
	return setItem(k.store, enrolmentItem, sealed)
}

// ResumeEnroller is [Keeper.NewEnroller] with the walking that was saved, as the
// function [ResumeEnroller] is. Ask first whether the same person is enrolling.
func (k *Keeper) ResumeEnroller(ctx context.Context, sensors imu.Sensors, o Options) (*Enroller, error) {
	o, g, err := k.beginEnrolment(ctx, o)
	if err != nil {
		return nil, err
	}
	sealed, err := loadItem(k.store, enrolmentItem)
	if err != nil {
		return nil, err
	}
	if len(sealed) == 0 {
		return nil, fmt.Errorf("%w: no enrolment is saved; start one with NewEnroller", ErrNotEnrolled)
	}
	return resumeEnroller(ctx, g, sealed, sensors, o)
}

// Finish is [Keeper.Enroll] for an Enroller's walking and options. It closes the
// Enroller if it succeeds.
func (k *Keeper) Finish(ctx context.Context, e *Enroller) (Key, RecoveryCode, error) {
	key, code, err := k.saveEnrolment(ctx, e.options, e.finish)
	if err == nil {
		e.Close()
	}
	return key, code, err
}

// EnrollVectors is [Keeper.Enroll] for vectors, as the function [EnrollVectors]
// takes them. Unlock and teach with [Vectors].
func (k *Keeper) EnrollVectors(ctx context.Context, vectors [][]float64, minCosine float64, o Options) (Key, RecoveryCode, error) {
	return k.saveEnrolment(ctx, o, func(ctx context.Context, g Guard, o Options) (Key, []byte, error) {
		return enrollVectors(ctx, g, vectors, minCosine, o)
	})
}

// saveEnrolment keeps the record that enroll makes, with a recovery blob if there is
// none. The record is made from the item that it replaces, so that it is never
// under a Guard or weaker than a PIN that came while the user walked.
func (k *Keeper) saveEnrolment(ctx context.Context, o Options, enroll func(context.Context, Guard, Options) (Key, []byte, error)) (key Key, code RecoveryCode, err error) {
	err = k.update(ctx, func(s *keyState) error {
		key.Wipe() // It is of an earlier try, and so is the code.
		code = RecoveryCode{}
		settled, err := s.mayEnroll(ctx, o)
		if err != nil {
			return err
		}
		key, s.Record, err = enroll(ctx, s.guard, settled)
		if err != nil {
			return err
		}
		s.PIN, s.Strict = !settled.PIN.text.IsZero(), settled.Level == Strict
		s.ID = cmp.Or(s.ID, keyitem.NewID())
		var part []byte
		if len(s.Codes) == 0 {
			code, part, err = NewRecovery(key)
			s.addCode(part)
		}
		return cmp.Or(err, s.remember(key))
	})
	if err != nil {
		key.Wipe()
		return Key{}, RecoveryCode{}, err
	}
	k.warn(k.limiter().Reset())
	k.warn(setItem(k.store, enrolmentItem, nil))
	return key, code, nil
}

func (k *Keeper) beginEnrolment(ctx context.Context, o Options) (Options, Guard, error) {
	s, err := k.load(ctx)
	if err != nil {
		return o, nil, err
	}
	o, err = s.mayEnroll(ctx, o)
	return o, s.guard, err
}

// mayEnroll says what enrolling with these options would lose, unless they allow
// that. It returns them with the record's level.
func (s *keyState) mayEnroll(ctx context.Context, o Options) (Options, error) {
	if s.Empty() {
		return o, nil
	}
	if o.Key.bytes.IsZero() {
		return o, ErrEnrolled
	}
	if err := s.refuseRetired(ctx); err != nil {
		return o, err
	}
	err := s.verify(ctx, o.Key)
	if errors.Is(err, ErrWrongKey) {
		return o, fmt.Errorf("%w (%w)", ErrEnrolled, err)
	}
	if err != nil && !o.Discard.Key {
		return o, fmt.Errorf("%w: %w (%w); set Options.Discard.Key to replace the record all the same", ErrDowngrade, ErrUnchecked, err)
	}
	// A record that is lost with its Guard has no gaits to keep, but the item still knows of its PIN.
	old, err := s.describe(ctx)
	if err != nil && !errors.Is(err, ErrBadRecord) {
		return o, err
	}
	if old.Taught && !o.Discard.Gaits {
		return o, fmt.Errorf("%w: enrolling again forgets the gaits that were taught; set Options.Discard.Gaits to allow that", ErrDowngrade)
	}
	if (old.PIN || s.PIN) && o.PIN.text.IsZero() && !o.Discard.PIN {
		return o, fmt.Errorf("%w: the key has a PIN, and the new record would have none; pass Options.PIN, or set Options.Discard.PIN", ErrDowngrade)
	}
	if (old.Level == Strict || s.Strict) && !o.Discard.Level {
		o.Level = Strict
	}
	return o, nil
}
