package gaitkey

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
)

// target is one call's work on a record: it is unsealed, then tried with a walk or
// the key, and then perhaps changed. Every way into a record goes through one, which
// its maker wipes.
type target struct {
	ctx     context.Context
	options Options
	clock   func() time.Time
	keeper  *Keeper   // nil if the app stores the record
	state   *keyState // the Keeper's, when the record was last unsealed
	guard   Guard
	stored  []byte

	record *record.Record // nil until it is unsealed
	// open has its Setup once the record is unsealed, and its Contents once a try has succeeded.
	open attempt.Unlocked
	// unlock runs the lockers of the latest try. It is nil before the first.
	unlock func() (*record.Contents, error)
}

func targetOf(g Guard, stored []byte, o Options) *target {
	return &target{ctx: context.Background(), options: o, guard: g, stored: bytes.Clone(stored)}
}

func (t *target) wipe() {
	if t.record != nil {
		t.record.Wipe()
	}
	t.open.Wipe()
}

// unseal brings the target up to date. A walk takes a while, in which a Keeper's
// record may learn or get another PIN, and the old one must then open no more.
func (t *target) unseal() (err error) {
	if t.keeper == nil {
		return t.use(t.guard, t.stored)
	}
	t.state, err = t.keeper.load(t.ctx)
	if err != nil {
		return err
	}
	if len(t.state.Record) == 0 {
		return fmt.Errorf("%w: there is no record; Enroll first", ErrNotEnrolled)
	}
	return t.use(t.state.guard, t.state.Record)
}

// use unseals a record, unless it has already. Any but the first must differ from
// the one before only in what it has learned.
func (t *target) use(g Guard, stored []byte) error {
	if t.record != nil && bytes.Equal(stored, t.stored) {
		return nil
	}
	r, err := record.Unseal(t.ctx, g, stored)
	if err != nil {
		return err
	}
	setup, err := t.options.setupFor(g, r.Header)
	if t.record != nil && r.Stamp() != t.record.Stamp() {
		err = ErrChanged
	}
	if err != nil {
		r.Wipe()
		return err
	}
	if t.record != nil {
		t.record.Wipe()
	}
	t.stored, t.record, t.open.Setup = stored, r, setup
	return nil
}

// begin refuses an attempt before anyone has walked for it, if it must wait, or has
// a PIN that the record has not, or lacks one. The last two errors also match wrongPIN.
func (t *target) begin(c count, wrongPIN error) error {
	if err := t.options.Limiter.allow(c); err != nil {
		return err
	}
	if err := t.unseal(); err != nil || t.record.Version == 1 { // Version 1 does not say whether it has a PIN.
		return err
	}
	return t.options.PIN.fits(t.record.PIN, wrongPIN)
}

// try runs some lockers. A target's first try is charged beforehand, so that a crash
// counts, and refunded if it ends before anything was tested. Success clears the limiter.
func (t *target) try(c count, unlock func() (*record.Contents, error)) (err error) {
	refund := func() error { return nil }
	if t.unlock == nil {
		refund, err = t.options.Limiter.charge(c)
	}
	if err != nil {
		return err
	}
	t.unlock = unlock
	t.open.Contents, err = unlock()
	switch {
	case err == nil:
		return t.options.Limiter.Reset()
	case errors.Is(err, ErrNoMatch), errors.Is(err, ErrWrongPIN):
		return err
	}
	return cmp.Or(refund(), err)
}

// openWithWalks makes one attempt.
func (t *target) openWithWalks(walks []Source) error {
	if err := t.begin(t.options.walkCount(), ErrNoMatch); err != nil {
		return err
	}
	p, err := probeOf(t.ctx, t.open.Setup, walks)
	if err != nil {
		return err
	}
	defer p.Wipe()
	return t.tryWalk(p, standInOf(walks).from)
}

// tryWalk tests a walk against the record as it is now. A Keeper's record then
// learns from it, and any other keeps a copy for [Handle.Refresh]. from is the
// Evidence that the walk came from, or nil.
func (t *target) tryWalk(p evidence.Probe, from *Evidence) error {
	if err := t.unseal(); err != nil {
		return err
	}
	err := t.try(t.options.walkCount(), func() (*record.Contents, error) { return t.open.Setup.Open(t.ctx, t.record, p) })
	// A walk that came from an Evidence is not put back, or each retry would
	// give it another ten minutes.
	if errors.Is(err, ErrNoMatch) && from == nil {
		t.options.Evidence.keep(t.open.Setup, p, t.clock)
	}
	if err != nil {
		return err
	}
	from.useUp()
	t.options.Evidence.useUp()
	if t.keeper == nil {
		t.open.Probe = p.Clone()
	} else if !t.options.NoLearning {
		t.keeper.warn(t.save(func(u *attempt.Unlocked) error { return u.Setup.Refresh(u.Contents, p) }, nil))
	}
	return nil
}

// openWithKey makes one attempt at the PIN. A record of version 1 holds nothing
// under its key, so it also needs lessons that are near its gait.
func (t *target) openWithKey(key Key, lessons []evidence.Probe) error {
	if err := t.begin(pinsWithKey, ErrWrongPIN); err != nil {
		return err
	}
	err := t.try(pinsWithKey, func() (*record.Contents, error) { return t.unlockByKey(key, lessons) })
	switch {
	case !errors.Is(err, ErrNoMatch):
		return err
	case t.record.Version == 1: // It cannot tell a wrong key or PIN from a walk that is too far.
		return ErrOldRecord
	}
	return ErrWrongPIN
}

func (t *target) unlockByKey(key Key, lessons []evidence.Probe) (*record.Contents, error) {
	value, err := key.value()
	if err != nil {
		return nil, err
	}
	defer clear(value)
	var all evidence.Probe
	for _, lesson := range lessons {
		all.Views = append(all.Views, lesson.Views...)
	}
	return t.open.Setup.OpenWithKey(t.ctx, t.record, value, all)
}

// teach makes the walks open the record.
func (t *target) teach(key Key, walks []Source) error {
	if err := t.begin(pinsWithKey, ErrWrongPIN); err != nil {
		return err
	}
	err := withLessons(t.ctx, t.open.Setup, walks, func(lessons []evidence.Probe) error {
		if err := t.openWithKey(key, lessons); err != nil {
			return err
		}
		return t.save(func(u *attempt.Unlocked) error { return u.Setup.Teach(u.Contents, lessons) }, nil)
	})
	if err == nil {
		standInOf(walks).from.useUp()
	}
	return err
}

// save makes a change to the open record. A Keeper stores the result, with what also
// does to the rest of its state, in one write. Without one it is left in t.stored.
func (t *target) save(c change, also func(*keyState)) (err error) {
	if t.keeper == nil {
		t.stored, err = rewrite(t.ctx, &t.open, c)
		return err
	}
	return t.keeper.update(t.ctx, func(s *keyState) error {
		if err := t.catchUp(s); err != nil {
			return err
		}
		if err := s.put(t.ctx, &t.open, c); err != nil {
			return err
		}
		t.stored = s.Record // If this write is lost, the next try must not build on it.
		if also != nil {
			also(s)
		}
		return nil
	})
}

// catchUp opens a record that another writer has stored meanwhile, as the last one was
// opened. So a walk cannot bring back a gait that was just dropped. It counts no attempt.
func (t *target) catchUp(s *keyState) error {
	if bytes.Equal(s.Record, t.stored) {
		return nil
	}
	var current *record.Contents
	err := t.use(s.guard, s.Record)
	if err == nil {
		current, err = t.unlock()
	}
	switch {
	case errors.Is(err, ErrNoMatch), errors.Is(err, ErrWrongKey), errors.Is(err, ErrBadRecord):
		return ErrChanged
	case err == nil:
		t.open.Contents.Wipe()
		t.open.Contents = current
	}
	return err
}
