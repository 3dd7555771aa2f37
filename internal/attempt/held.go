package attempt

import (
	"errors"
	"fmt"
	"sync"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
)

// ErrClosed is wrapped by the error for a value that has done its work.
var ErrClosed = errors.New("already closed")

// Unlocked is an open record.
type Unlocked struct {
	Setup    Setup
	Contents *record.Contents
	// Probe is the walk that opened it, until a refresh has used it.
	Probe evidence.Probe
}

// Wipe overwrites the record and the probe, and empties u.
func (u *Unlocked) Wipe() {
	u.Contents.Wipe()
	u.Probe.Wipe()
	*u = Unlocked{}
}

// access runs a function on an open record. It is a closure, so that reflection cannot print the record.
type access = func(f func(*Unlocked) error) error

// Held keeps an [Unlocked] for a gaitkey.Handle, which embeds it. Apps cannot reach
// the record. This module's packages can, through [With].
type Held = Door[access]

// Holder is a *gaitkey.Handle that is not nil.
type Holder interface{ open() access }

// Hold returns a Held that owns u. The caller must not use or wipe u afterwards.
func Hold(u Unlocked) Held {
	var mu sync.Mutex
	return Held{func(f func(*Unlocked) error) error {
		mu.Lock()
		defer mu.Unlock()
		if u.Contents == nil {
			return With(Held{}, f)
		}
		return f(&u)
	}}
}

// With runs f on an open handle's record, one call at a time.
func With(h Holder, f func(*Unlocked) error) error {
	if h.open() == nil {
		return fmt.Errorf("the handle is %w", ErrClosed)
	}
	return h.open()(f)
}

// Compare scores the usable windows against the nearest gait of a handle's
// record. With no such window, the cosine is -1. An imitator could practise on
// scores, so they must never be shown.
func Compare(h Holder, windows []extract.Window) (score evidence.Score, err error) {
	err = With(h, func(u *Unlocked) error {
		dimension := len(u.Contents.Gaits[0].Template)
		for i, w := range windows {
			if w.Unusable == nil && (len(w.Vector) != dimension || w.Mirror != nil && len(w.Mirror) != dimension) {
				return fmt.Errorf("%w: window %d is not from the record's extractor, whose vectors have %d dimensions", imu.ErrBadRecording, i+1, dimension)
			}
		}
		p := evidence.ProbeOf(windows)
		defer p.Wipe()
		score, err = u.Setup.Score(u.Contents, p)
		return err
	})
	return score, err
}

// Door lets other packages of this module reach a value behind a public type, which
// embeds it. It has no exported method, so apps cannot.
type Door[T any] struct{ behind T }

// DoorTo returns a door with a value behind it.
func DoorTo[T any](behind T) Door[T] { return Door[T]{behind} }

func (d Door[T]) open() T { return d.behind }

// Behind returns the value behind the door that v embeds.
func Behind[T any](v interface{ open() T }) T { return v.open() }
