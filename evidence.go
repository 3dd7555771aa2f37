package gaitkey

import (
	"fmt"
	"sync"
	"time"

	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
)

// evidenceLife trades the time to find a recovery code against the chance that
// the walk was someone else's.
const evidenceLife = 10 * time.Minute

// Evidence keeps the walk of the last attempt that failed with it as
// [Options.Evidence], for ten minutes and only in memory. Of a stream it keeps
// the last 30 s. A success empties it.
//
// That walk may be a thief's, so teach it only if the user says that it was theirs.
//
// The zero value is empty. It prints as "[redacted]", and is safe for concurrent use.
type Evidence struct {
	redacted
	mu sync.Mutex
	// probe is a closure, so that reflection cannot print what it holds.
	probe     func() *evidence.Probe
	extractor string
	gyro      bool
	clock     func() time.Time
	taken     time.Time
	timer     *time.Timer
}

// Walks returns the walk, to pass in place of recordings: to teach it, or to try
// it with another PIN, which counts as an attempt. Once it is gone, that gives
// [ErrNoEvidence].
func (e *Evidence) Walks() []Source {
	return []Source{standIn{probe: e.probeFor, from: e}}
}

// Ready reports whether there is a walk.
func (e *Evidence) Ready() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.fresh()
}

// Close overwrites the walk. The Evidence can be used again.
func (e *Evidence) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.wipe()
}

// useUp is Close after a success, which must not be replayed. There may be no Evidence.
func (e *Evidence) useUp() {
	if e != nil {
		e.Close()
	}
}

func (e *Evidence) wipe() {
	if e.probe != nil {
		e.probe().Wipe()
		e.timer.Stop()
	}
	e.probe = nil
}

// fresh wipes a walk that is too old, and reports whether one is left. Timers
// stand still while a device sleeps, so it asks the clock.
func (e *Evidence) fresh() bool {
	if e.probe == nil {
		return false
	}
	age := readClock(e.clock).Sub(e.taken)
	if age < 0 || age > evidenceLife {
		e.wipe()
	}
	return e.probe != nil
}

// keep takes a copy of p. It does nothing where the options have no Evidence.
func (e *Evidence) keep(s attempt.Setup, p evidence.Probe, clock func() time.Time) {
	if e == nil || s.Extractor == nil {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.wipe()
	kept := p.Clone()
	e.probe = func() *evidence.Probe { return &kept }
	e.extractor, e.gyro = s.Extractor.ID(), s.Sensors.Gyro
	e.clock, e.taken = clock, readClock(clock).Round(0) // Round drops the reading that stops in sleep.
	e.timer = time.AfterFunc(evidenceLife, e.Close)
}

// probeFor returns a copy of the walk's probe, if it suits the record.
func (e *Evidence) probeFor(s attempt.Setup) (evidence.Probe, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.fresh() {
		return evidence.Probe{}, ErrNoEvidence
	}
	if s.Extractor == nil || e.extractor != s.Extractor.ID() || e.gyro != s.Sensors.Gyro {
		return evidence.Probe{}, fmt.Errorf("the last attempt was on a record with another model or other sensors, so %w", ErrNoEvidence)
	}
	return e.probe().Clone(), nil
}
