package record

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/gaitkey/gaitkey/internal/record/field"
)

// Origin says how a gait came into a record.
type Origin uint8

const (
	// Enrolled is a gait of the enrolment.
	Enrolled Origin = iota
	// Learned is a gait that began as a narrow match. Version 2 did not tell such
	// gaits from taught ones, so both of its kinds are read as this.
	Learned
	// Taught is a gait from a lesson.
	Taught
)

func (o Origin) String() string { return [...]string{"enrolled", "learned", "taught"}[o] }

// Gait is one way in which the owner walks, such as in one pair of trousers.
type Gait struct {
	// ID counts from 1. A record never gives one to two gaits.
	ID     uint32
	Origin Origin
	// Template is the mean of its walks, with length 1. Weight is the seconds of
	// walking that it counts as.
	Template []float64
	Weight   float64
}

// Clone returns a copy that shares no memory.
func (g Gait) Clone() Gait {
	g.Template = slices.Clone(g.Template)
	return g
}

// Wipe overwrites the template.
func (g Gait) Wipe() { clear(g.Template) }

// gaitSize is the length of a stored gait. A white record keeps each number of a
// template in two bytes, to stay small. Any other may hold a caller's own vectors, whose
// threshold must be exact, and takes four.
func (c *Contents) gaitSize() int {
	width := 4
	if c.White {
		width = 2
	}
	return 4 + 1 + 4 + width*len(c.Gaits[0].Template)
}

// appendGaits appends the number of gaits, and then each.
func (c *Contents) appendGaits(b []byte, gaits []Gait) []byte {
	b = append(b, byte(len(gaits)))
	for _, g := range gaits {
		b = append(binary.BigEndian.AppendUint32(b, g.ID), byte(g.Origin))
		b = field.AppendFloat32(b, g.Weight)
		if c.White {
			b = field.AppendFractions(b, g.Template)
		} else {
			b = field.AppendFloat32(b, g.Template...)
		}
	}
	return b
}

func (c *Contents) parseGaits(in *field.Reader, dimension int) []Gait {
	number := in.Float32
	if c.White {
		number = in.Fraction
	}
	gaits := make([]Gait, in.Count(1, 1, MaxGaits))
	for i := range gaits {
		gaits[i] = Gait{ID: in.Uint32(), Origin: Origin(in.Byte()), Weight: in.Float32()}
		gaits[i].Template = field.Vector(dimension, number)
	}
	return gaits
}

// Commitment is all that an open record knows of one of its slots.
type Commitment struct {
	// Helper gives Message back to vectors near Anchor, the unit vector that it was
	// bound to. In a record with [Contents.White], that lies in the white space.
	Helper, Message []byte
	Anchor          []float64

	salt    [saltSize]byte // zero until [Lock] has drawn it
	slotKey []byte         // the output of Argon2id; nil until [Lock] has run it
}

// Clone returns a copy that shares no memory.
func (m Commitment) Clone() Commitment {
	m.Helper, m.Message, m.slotKey = bytes.Clone(m.Helper), bytes.Clone(m.Message), bytes.Clone(m.slotKey)
	m.Anchor = slices.Clone(m.Anchor)
	return m
}

// Wipe overwrites the commitment.
func (m Commitment) Wipe() {
	clear(m.Helper)
	clear(m.Message)
	clear(m.Anchor)
	clear(m.slotKey)
}

func (m *Commitment) forgetSlotKey() {
	clear(m.slotKey)
	m.slotKey, m.salt = nil, [saltSize]byte{}
}

// size is that of its part of the contents.
func (m Commitment) size() int { return KeySize + 4 + len(m.Message) + 2*len(m.Anchor) }
