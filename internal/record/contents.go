package record

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/internal/record/field"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// KeySize is the length of the key in bytes.
const KeySize = 32

var errContents = fmt.Errorf("%w: its locker's contents are malformed", ErrBad)

// Contents is what an open record holds. All that is computed from a template
// belongs in the locker: beside the helper data it would test guesses of the message.
type Contents struct {
	Key [KeySize]byte
	// FAR is the false accept rate to hold, in a record with an extractor.
	FAR float64
	// MinCosine is the threshold, in a record without an extractor.
	MinCosine float64

	// Gaits has from 1 to [MaxGaits], the most recently matched first.
	Gaits []Gait
	// AsEnrolled has the enrolment's gaits as they were before they learned. No probe
	// is compared with them.
	AsEnrolled []Gait
	// LastID is the highest ID that a gait of this record has had.
	LastID uint32

	// Commitments has from 1 to [MaxGaits], one for each slot.
	Commitments []Commitment
	// White says that they are made in the extractor's white space.
	White bool
	// Old marks contents that were read from version 1 or 2.
	Old bool

	// byKey is the key's own slot. Its message is the key, and it has no helper data.
	byKey Commitment
}

// Templates returns each gait's.
func (c *Contents) Templates() [][]float64 {
	templates := make([][]float64, len(c.Gaits))
	for i, g := range c.Gaits {
		templates[i] = g.Template
	}
	return templates
}

// ForgetFactors makes the next [Lock] derive every slot key again, as another
// PIN or Guard needs.
func (c *Contents) ForgetFactors() {
	c.byKey.forgetSlotKey()
	for i := range c.Commitments {
		c.Commitments[i].forgetSlotKey()
	}
}

// Clone returns a copy that shares no memory.
func (c *Contents) Clone() *Contents {
	clone := *c
	clone.Gaits, clone.AsEnrolled = CloneAll(c.Gaits), CloneAll(c.AsEnrolled)
	clone.Commitments, clone.byKey = CloneAll(c.Commitments), c.byKey.Clone()
	return &clone
}

// CloneAll returns a copy of gaits or of commitments that shares no memory.
func CloneAll[T interface{ Clone() T }](items []T) []T {
	clones := make([]T, len(items))
	for i, item := range items {
		clones[i] = item.Clone()
	}
	return clones
}

// Wipe overwrites the key, the gaits and the commitments. c may be nil.
func (c *Contents) Wipe() {
	if c == nil {
		return
	}
	clear(c.Key[:])
	c.byKey.Wipe()
	vec.WipeAll(slices.Concat(c.Gaits, c.AsEnrolled))
	vec.WipeAll(c.Commitments)
}

func (c *Contents) marshal() []byte {
	// Growing later would leave copies that nobody wipes.
	b := make([]byte, 0, 128+MaxGaits*(2*c.gaitSize()+c.Commitments[0].size()))
	b = append(b, c.Key[:]...)
	b = binary.BigEndian.AppendUint64(b, math.Float64bits(c.FAR))
	b = binary.BigEndian.AppendUint64(b, math.Float64bits(c.MinCosine))
	b = binary.BigEndian.AppendUint32(b, uint32(len(c.Gaits[0].Template)))
	b = binary.BigEndian.AppendUint32(b, uint32(len(c.Commitments[0].Anchor)))
	b = binary.BigEndian.AppendUint32(b, c.LastID)
	b = c.appendGaits(c.appendGaits(b, c.Gaits), c.AsEnrolled)
	b = append(b, c.byKey.slotKey...)
	for _, m := range c.Commitments {
		b = field.AppendSized(append(b, m.slotKey...), m.Message)
		b = field.AppendFractions(b, m.Anchor)
	}
	return b
}

func (r *Record) parseContents(b []byte) (*Contents, error) {
	in := &field.Reader{Rest: b}
	c := parseSettings(in)
	dimension, anchorDimension := in.Count(4, 1, len(in.Rest)), in.Count(4, 1, len(in.Rest))
	c.White, c.LastID = r.White, in.Uint32()
	c.Gaits = c.parseGaits(in, dimension)
	c.AsEnrolled = c.parseGaits(in, dimension)
	c.byKey = Commitment{Message: bytes.Clone(c.Key[:]), salt: r.keySlot.salt, slotKey: bytes.Clone(in.Next(KeySize))}
	for _, slot := range r.Slots {
		m := parseCommitment(in, slot)
		m.Anchor = field.Vector(anchorDimension, in.Fraction)
		c.Commitments = append(c.Commitments, m)
	}
	return c.checked(in)
}

// parseSettings reads what every version's contents begin with.
func parseSettings(in *field.Reader) *Contents {
	c := new(Contents)
	copy(c.Key[:], in.Next(KeySize))
	c.FAR = in.Float64()
	c.MinCosine = in.Float64()
	return c
}

// parseCommitment reads a slot's key and its message.
func parseCommitment(in *field.Reader, slot Slot) Commitment {
	m := Commitment{Helper: bytes.Clone(slot.Helper), salt: slot.salt}
	m.slotKey = bytes.Clone(in.Next(KeySize))
	m.Message = bytes.Clone(in.Sized())
	return m
}

// checked returns c if it used up its bytes and all its numbers are in range.
func (c *Contents) checked(in *field.Reader) (*Contents, error) {
	inRange := func(numbers ...float64) bool {
		return !slices.ContainsFunc(numbers, func(x float64) bool { return !(math.Abs(x) <= 1+1e-9) })
	}
	valid := !in.Bad && len(in.Rest) == 0 && inRange(c.FAR, c.MinCosine)
	for _, g := range slices.Concat(c.Gaits, c.AsEnrolled) {
		valid = valid && len(g.Template) > 0 && inRange(g.Template...)
		valid = valid && g.Origin <= Taught && g.Weight > 0 && g.Weight <= math.MaxFloat32
	}
	if !valid {
		c.Wipe()
		return nil, errContents
	}
	return c, nil
}
