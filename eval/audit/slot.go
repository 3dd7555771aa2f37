package audit

import (
	"bytes"
	"io"
	"slices"

	"github.com/gaitkey/gaitkey/scheme"
)

// slot is one commitment of a record, with the truth that attacks are scored against.
type slot struct {
	scheme          scheme.Scheme
	helper, message []byte
	anchor          []float64 // the vector that it commits to
	view            view      // nil for a scheme whose helper data the audit cannot read
	reading         []byte    // of the anchor, if there is a view
	mirror          mirror

	// The rest is filled in by the attacks. tries has one for each variant, and
	// alone is the lockers of the ranking that does best over all victims.
	tries    []try
	alone    float64
	estimate []float64 // of the anchor
	outvoted bool
}

func newSlot(s scheme.Scheme, helper, message []byte, anchor []float64) (*slot, error) {
	v, err := viewOf(s, helper, anchor)
	b := &slot{scheme: s, helper: helper, message: message, anchor: anchor, view: v, alone: 1}
	if v != nil {
		b.reading, err = v.Bits(anchor)
	}
	return b, err
}

func bind(s scheme.Scheme, random io.Reader, anchor []float64) (*slot, error) {
	helper, message, err := s.Bind(random, [][]float64{anchor})
	if err != nil {
		return nil, err
	}
	return newSlot(s, helper, message, anchor)
}

// decode returns the message that a vector gives, or nil.
func (b *slot) decode(x []float64) []byte {
	message, ok, err := b.scheme.Recover(b.helper, b.mirror.sides(x))
	if err != nil || !ok {
		return nil
	}
	return message
}

// isMessage stands in for one locker.
func (b *slot) isMessage(guess []byte) bool { return bytes.Equal(guess, b.message) }

// sameAs reports whether two copies of a record hold the slot unchanged.
func (b *slot) sameAs(other *slot) bool { return bytes.Equal(b.helper, other.helper) }

func (b *slot) messageBits() int {
	if v, ok := b.view.(sphericalView); ok {
		return v.messageBits
	}
	if slices.Max(b.message) <= 1 { // one bit to a byte
		return len(b.message)
	}
	return 8 * len(b.message)
}
