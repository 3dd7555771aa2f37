package gaitkey

import (
	"crypto/rand"
	"time"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/scheme"
)

// Options are the settings of enrolling and unlocking. The zero value is safe
// and recommended. One value can serve both.
type Options struct {
	// PIN is needed beside the walk. Nothing but the whole unlock tests it.
	PIN PIN
	// Level is kept in the record. An unlock uses the stricter of that and this one.
	Level Level

	// Scheme and Extractor replace the defaults when enrolling. An unlock uses
	// those that the record names: these if they match, else built-in ones.
	Scheme    scheme.Scheme
	Extractor extract.Extractor
	// FindExtractor, if set, is asked for the extractor that a record names, so
	// that a program loads only the model that it needs. It may return nil.
	FindExtractor func(id string) extract.Extractor `json:"-"`

	// NoGyro enrols on the accelerometer alone, for a record that must open
	// without a gyroscope. Otherwise one is used if every recording has it.
	NoGyro bool
	// Key, when enrolling, is protected in place of a new random key.
	Key Key
	// Discard, when enrolling again or resuming an enrolment, says what may be lost.
	Discard Discard
	// Code, for [Keeper.ChangeKey], is a recovery code that the user already has.
	Code RecoveryCode
	// InsecureLocker, when enrolling, makes each guess at the record nearly free.
	// It is for tests.
	InsecureLocker bool

	// Limiter, when unlocking, counts and delays failed attempts. A [Keeper] uses its own.
	Limiter *Limiter
	// Automatic marks an attempt that the user did not ask for, such as a
	// monitor's. The Limiter counts those apart.
	Automatic bool
	// Evidence, if not nil, keeps the walk of an attempt that fails.
	Evidence *Evidence
	// NoLearning makes a Keeper's unlock leave the record as it is.
	NoLearning bool
	// Timeout is how long a [LiveUnlock] waits for more walking, on the samples'
	// clock. Zero means a minute, or no limit for an Automatic attempt. A negative
	// one means no limit.
	Timeout time.Duration
}

// Discard says what an enrolment may give up. Without it, one that would leave the
// key less safe or harder to get fails with [ErrDowngrade].
type Discard struct {
	// PIN allows a record with no PIN, where the old record or the saved enrolment has one.
	PIN bool
	// Level uses [Options.Level] even if the old one is stricter.
	Level bool
	// Gaits allows the old record's taught gaits to be forgotten.
	Gaits bool
	// Key allows [Options.Key] to differ from the one that a saved enrolment began
	// with, and to replace a record that it cannot be checked against.
	Key bool
}

// setup checks the options. The scheme and the extractor may still be nil.
func (o Options) setup(g Guard) (attempt.Setup, error) {
	cost := record.FullCost()
	if o.InsecureLocker {
		cost = record.InsecureCost()
	}
	return attempt.Setup{
		Factors:   record.Factors{Guard: g, PIN: o.PIN.text},
		Scheme:    o.Scheme,
		Extractor: o.Extractor,
		FAR:       o.Level.FAR(),
		Cost:      cost,
		Rand:      rand.Reader,
		Automatic: o.Automatic,
	}, o.Level.check()
}

// setupFor returns the setup that opens a record.
func (o Options) setupFor(g Guard, h record.Header) (attempt.Setup, error) {
	s, err := o.setup(g)
	if err != nil {
		return s, err
	}
	s.Sensors, s.Cost, s.Extractor = imu.Sensors{Gyro: h.Gyro}, h.Cost, nil
	s.Scheme, err = attempt.FindScheme(h.Scheme, o.Scheme)
	if err == nil && h.Extractor != "" {
		s.Extractor, err = o.extractor(h.Extractor)
	}
	return s, err
}

// extractor returns the one with an ID.
func (o Options) extractor(id string) (extract.Extractor, error) {
	own := o.Extractor
	if o.FindExtractor != nil && (own == nil || own.ID() != id) {
		own = o.FindExtractor(id)
	}
	return attempt.FindExtractor(id, own)
}

// walkCount returns the count that an attempt by walking is charged to.
func (o Options) walkCount() count {
	if o.Automatic {
		return automaticWalks
	}
	return manualWalks
}
