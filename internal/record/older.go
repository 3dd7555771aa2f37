package record

import (
	"bytes"
	"slices"

	"github.com/gaitkey/gaitkey/internal/record/field"
	"github.com/gaitkey/gaitkey/locker"
)

// Records of versions 1 and 2 have a slot for each gait, and none for the key.
// They are read into the same types as version 3, and written back as that.

const (
	lockLabelVersion1 = "gaitkey/1/lock"
	keyLabelVersion2  = "gaitkey/2/key"
	// weightVersion1 is the recommended enrolment in seconds. The record does not say.
	weightVersion1 = 120
)

// parseVersion1 reads the one slot, whose locker holds the contents themselves.
func parseVersion1(h Header, in *field.Reader) (*Record, error) {
	var slot Slot
	copy(slot.salt[:], in.Next(saltSize))
	slot.Helper = in.Sized()
	slot.locked = in.Rest
	if in.Bad {
		return nil, errMalformed
	}
	h.Gaits = 1
	return &Record{Header: h, Slots: []Slot{slot}, keySlot: Slot{salt: slot.salt}}, nil
}

func (r *Record) contentsOfVersion1(b, message []byte) (*Contents, error) {
	in := &field.Reader{Rest: b}
	c := parseSettings(in)
	template := field.Vector(len(in.Rest)/8, in.Float64)
	c.Gaits = []Gait{{ID: 1, Template: template, Weight: weightVersion1}}
	// An anchor of zeros is near no gait, so the helper data is replaced.
	c.Commitments = []Commitment{{Helper: bytes.Clone(r.Slots[0].Helper), Message: bytes.Clone(message), Anchor: make([]float64, len(template))}}
	return r.completeOld(c).checked(in)
}

func (r *Record) contentsOfVersion2(b []byte) (*Contents, error) {
	in := &field.Reader{Rest: b}
	c := parseSettings(in)
	dimension := in.Count(4, 1, len(in.Rest))
	for i, slot := range r.Slots {
		g := Gait{ID: uint32(i + 1), Origin: min(Origin(in.Byte()), Learned)}
		m := parseCommitment(in, slot)
		g.Weight = in.Float32()
		g.Template = field.Vector(dimension, in.Float32)
		m.Anchor = field.Vector(dimension, in.Fraction)
		c.Gaits, c.Commitments = append(c.Gaits, g), append(c.Commitments, m)
	}
	return r.completeOld(c).checked(in)
}

// completeOld fills in what older versions lack. They did not keep the enrolled
// templates, so those count as what they have become. The key's slot will take
// the salt that the record's stamp is made of, so that the stamp stays.
func (r *Record) completeOld(c *Contents) *Contents {
	c.Old, c.LastID = true, uint32(len(c.Gaits))
	c.byKey = Commitment{Message: bytes.Clone(c.Key[:]), salt: r.keySlot.salt}
	for _, g := range c.Gaits {
		if g.Origin == Enrolled {
			c.AsEnrolled = append(c.AsEnrolled, g.Clone())
		}
	}
	return c
}

// messageOfVersion2 returns the first slot's message, which version 2 keeps under
// the key alone, and whether key is the record's.
func (r *Record) messageOfVersion2(key []byte) ([]byte, bool) {
	lockerKey := slices.Concat([]byte(keyLabelVersion2), key)
	defer clear(lockerKey)
	return locker.Unlock(lockerKey, r.keyCheck)
}
