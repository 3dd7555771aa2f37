package gaitkey

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	// freeAttempts trades a thief's head start against the owner's bad days.
	freeAttempts = 5
	firstDelay   = 30 * time.Second
	maxDelay     = 24 * time.Hour
)

// LimiterStore keeps a [Limiter]'s few bytes of state.
type LimiterStore interface {
	// Load returns what Save last stored, or nothing at first.
	Load() ([]byte, error)
	// Save replaces the state. It returns once that would survive a crash.
	Save(state []byte) error
}

// Limiter slows down whoever keeps failing. After five failed attempts in a row
// the next must wait 30 s, and each further failure doubles that, up to a day.
// Success clears the count. Input that was never tested, such as too little
// walking, costs nothing.
//
// It keeps three counts, so that one kind of failure does not use up the owner's
// other attempts: walks, walks with [Options.Automatic], and PINs tried with the
// key. An automatic attempt also waits for the first count. A success that needed
// the PIN clears all three.
//
// A count in a file does not stop someone who can copy files. Keep it where the
// Guard is kept. Give each record its own store, or success on one would clear
// the other's count, and each store one Limiter. It is safe for concurrent use.
type Limiter struct {
	mu    sync.Mutex
	store Store // its item "attempts"
	now   func() time.Time
}

// NewLimiter returns a Limiter over a store and a clock, such as [time.Now].
// Whoever can set that clock forward can skip the waits, so on a phone prefer
// the time since boot: when a clock goes back, the wait starts again.
func NewLimiter(store LimiterStore, now func() time.Time) *Limiter {
	return &Limiter{store: limiterItem{store}, now: now}
}

// limiterItem is a [Store] of one item, which only one Limiter changes.
type limiterItem struct{ store LimiterStore }

func (i limiterItem) Load(string) ([]byte, error) {
	if i.store == nil {
		return nil, errNoStore
	}
	return i.store.Load()
}

func (i limiterItem) Swap(_ string, _, state []byte) (bool, error) { return true, i.store.Save(state) }

// WaitError says how long a [Limiter] wants before the next attempt.
type WaitError struct{ Wait time.Duration }

func (e *WaitError) Error() string {
	return fmt.Sprintf("%v: try again in %v", ErrTooManyAttempts, (e.Wait + time.Second - 1).Truncate(time.Second))
}

// Unwrap returns [ErrTooManyAttempts].
func (e *WaitError) Unwrap() error { return ErrTooManyAttempts }

// count names one of a Limiter's counts.
type count int

const (
	manualWalks count = iota
	automaticWalks
	pinsWithKey
	counts
)

// tally is one count, as it is stored.
type tally struct {
	Failures uint32
	LastMs   int64 // Unix time of the last attempt
}

type tallies [counts]tally

// wait returns the time until the next attempt on a count is allowed.
func (t *tallies) wait(c count, nowMs int64) (wait time.Duration) {
	if t[c].Failures >= freeAttempts {
		delay := min(maxDelay, firstDelay<<min(t[c].Failures-freeAttempts, 16))
		wait = time.Duration(max(0, delay.Milliseconds()-(nowMs-t[c].LastMs))) * time.Millisecond
	}
	if c == automaticWalks {
		return max(wait, t.wait(manualWalks, nowMs))
	}
	return wait
}

func (t *tallies) marshal() ([]byte, error) { return binary.Append([]byte{2}, binary.BigEndian, t) }

// parseTallies reads version 2, version 1, which has only the first count, or nothing.
func parseTallies(state []byte) (t tallies, err error) {
	if len(state) == 0 {
		return t, nil
	}
	stored := t[:]
	if state[0] == 1 {
		stored = t[:1]
	}
	n, err := binary.Decode(state[1:], binary.BigEndian, stored)
	if err != nil || n != len(state)-1 || state[0] != 1 && state[0] != 2 {
		return tallies{}, errors.New("the stored attempt count is damaged; Reset the limiter, or Recover, once the owner has come in another way")
	}
	return t, nil
}

// Wait returns the time until the user's next walk is allowed.
func (l *Limiter) Wait() (wait time.Duration, err error) {
	err = l.update(func(t *tallies, nowMs int64) { wait = t.wait(manualWalks, nowMs) })
	return wait, err
}

// Reset clears the counts, as a successful unlock does. Call it after the owner
// has come in another way, such as with the recovery code.
func (l *Limiter) Reset() error { return l.clear(manualWalks, automaticWalks, pinsWithKey) }

// clear sets some counts to zero, and all of a damaged state.
func (l *Limiter) clear(cleared ...count) error {
	return l.change(func(state []byte) ([]byte, error) {
		t, _ := parseTallies(state) // A damaged state gives counts of zero.
		for _, c := range cleared {
			t[c] = tally{}
		}
		return t.marshal()
	})
}

// allow returns a [*WaitError] if an attempt on a count must wait. A nil Limiter allows all.
func (l *Limiter) allow(c count) error { return l.unlessWaiting(c, func(*tally, int64) {}) }

// charge counts an attempt as failed before it is made, if it is allowed.
func (l *Limiter) charge(c count) (refund func() error, err error) {
	var before, charged tally
	err = l.unlessWaiting(c, func(t *tally, nowMs int64) {
		before, charged = *t, tally{Failures: t.Failures + 1, LastMs: nowMs}
		*t = charged
	})
	return func() error {
		return l.update(func(t *tallies, _ int64) {
			// If another attempt came between, its charge must stand, and so this one does too.
			if t[c] == charged {
				t[c] = before
			}
		})
	}, err
}

// unlessWaiting lets edit change a count, or returns a [*WaitError].
func (l *Limiter) unlessWaiting(c count, edit func(t *tally, nowMs int64)) error {
	var wait time.Duration
	err := l.update(func(t *tallies, nowMs int64) {
		wait = t.wait(c, nowMs)
		if wait == 0 {
			edit(&t[c], nowMs)
		}
	})
	if err == nil && wait > 0 {
		return &WaitError{wait}
	}
	return err
}

// update lets edit change the stored counts. It may call it more than once.
func (l *Limiter) update(edit func(t *tallies, nowMs int64)) error {
	return l.change(func(state []byte) ([]byte, error) {
		t, err := parseTallies(state)
		if err != nil {
			return nil, err
		}
		before, nowMs := t, readClock(l.now).UnixMilli()
		for i := range t {
			// After the clock went back, wait from now, not from a time that may be years off.
			if t[i].Failures > 0 {
				t[i].LastMs = min(t[i].LastMs, nowMs)
			}
		}
		edit(&t, nowMs)
		if t == before {
			return state, nil
		}
		return t.marshal()
	})
}

// change does nothing where the options have no Limiter.
func (l *Limiter) change(edit func(state []byte) ([]byte, error)) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return changeItem(l.store, attemptsItem, edit)
}

// readClock returns the time by a clock, or by [time.Now] if that is nil.
func readClock(now func() time.Time) time.Time {
	if now == nil {
		return time.Now()
	}
	return now()
}
