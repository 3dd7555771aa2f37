package record

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/internal/record/field"
)

// ErrBad is wrapped by every error about a record's bytes.
var ErrBad = errors.New("bad record")

var errMalformed = fmt.Errorf("%w: its fields are malformed", ErrBad)

const (
	// MaxSize is the length of the longest record, in bytes.
	MaxSize = 16 << 20
	// MaxGaits is the most gaits that a record holds, and the most commitments.
	MaxGaits = 8

	version   = 3
	saltSize  = 32
	flagGyro  = 1
	flagPIN   = 2
	flagWhite = 4
)

// Header is what a record shows to its Guard, with no walk, PIN or key.
type Header struct {
	Version   int
	Scheme    string // the scheme's ID
	Extractor string // the extractor's ID; empty if the caller brings vectors
	Gyro      bool   // the vectors came from accelerometer and gyroscope
	PIN       bool   // the lockers need a PIN; version 1 does not say
	White     bool   // the commitments are made in the extractor's white space
	Cost      Cost

	// Gaits counts them all, and Learned and Taught those of each origin. FAR is that of
	// the contents. Versions 1 and 2 show only Gaits. No slot key depends on these.
	Gaits, Learned, Taught int
	FAR                    float64
}

// Slot is one way into a record.
type Slot struct {
	Helper []byte // the scheme's helper data
	salt   [saltSize]byte
	locked []byte // the content key, under the slot's message
}

// Record is what lies under the seal.
type Record struct {
	Header
	Slots []Slot

	keySlot  Slot   // its message is the key; versions 1 and 2 have only a salt here
	keyCheck []byte // a point lock of the key; in version 2, the first message under the key
	locked   []byte // the contents, under the content key
	padding  int
}

// Wipe overwrites the helper data.
func (r *Record) Wipe() {
	for _, slot := range r.Slots {
		clear(slot.Helper)
	}
}

// Stamp returns a value that changes when the PIN, the Guard or the key does, and
// with each enrolment. Learning leaves it as it is, and so does the move to version 3.
func (r *Record) Stamp() [sha256.Size]byte {
	return sha256.Sum256(slices.Concat([]byte("gaitkey/3/stamp"), r.keySlot.salt[:]))
}

func (h Header) appendTo(b []byte) []byte {
	for _, id := range []string{h.Scheme, h.Extractor} {
		b = append(append(b, byte(len(id))), id...)
	}
	var flags byte
	for flag, set := range map[byte]bool{flagGyro: h.Gyro, flagPIN: h.PIN, flagWhite: h.White} {
		if set {
			flags |= flag
		}
	}
	b = binary.BigEndian.AppendUint32(append(b, flags), h.Cost.MemoryKiB)
	return append(b, h.Cost.Passes, h.Cost.Lanes)
}

func parseHeader(in *field.Reader, version int) (Header, error) {
	knownFlags := [...]byte{1: flagGyro, 2: flagGyro | flagPIN, 3: flagGyro | flagPIN | flagWhite}[version]
	h := Header{Version: version}
	h.Scheme = string(in.Next(int(in.Byte())))
	h.Extractor = string(in.Next(int(in.Byte())))
	flags := in.Byte()
	h.Gyro, h.PIN, h.White = flags&flagGyro != 0, flags&flagPIN != 0, flags&flagWhite != 0
	h.Cost = Cost{MemoryKiB: in.Uint32(), Passes: in.Byte(), Lanes: in.Byte()}
	switch {
	case in.Bad || flags&^knownFlags != 0:
		return h, errMalformed
	case !h.Cost.valid():
		return h, fmt.Errorf("%w: its locker's cost is outside the limits", ErrBad)
	}
	return h, nil
}

func (s Slot) size() int { return saltSize + 4 + len(s.Helper) + 4 + len(s.locked) }

func (s Slot) appendTo(b []byte) []byte {
	return field.AppendSized(field.AppendSized(append(b, s.salt[:]...), s.Helper), s.locked)
}

func parseSlot(in *field.Reader) (s Slot) {
	copy(s.salt[:], in.Next(saltSize))
	s.Helper = in.Sized()
	s.locked = in.Sized()
	return s
}

// fields returns all that comes before the contents.
func (r *Record) fields() []byte {
	// Growing later would leave copies that nobody wipes.
	b := make([]byte, 0, 1024+len(r.Slots)*r.Slots[0].size())
	b = append(r.appendTo(b), byte(len(r.Slots)))
	for _, slot := range r.Slots {
		b = slot.appendTo(b)
	}
	b = field.AppendSized(b, r.keyCheck)
	if r.Version < 3 {
		return b
	}
	b = append(r.keySlot.appendTo(b), byte(r.Gaits), byte(r.Learned), byte(r.Taught))
	return binary.BigEndian.AppendUint64(b, math.Float64bits(r.FAR))
}

// room returns the bytes that the gaits and the commitments which c lacks would take.
// A record is padded by as much, so that its length does not show how many it has.
func (r *Record) room(c *Contents) int {
	gaits, slots := 2*MaxGaits-len(c.Gaits)-len(c.AsEnrolled), MaxGaits-len(r.Slots)
	return gaits*c.gaitSize() + slots*(r.Slots[0].size()+c.Commitments[0].size())
}

func (r *Record) marshal() []byte {
	fields := r.fields()
	defer clear(fields)
	contents := field.AppendSized(nil, r.locked)
	left := MaxSize - sealOverhead - len(fields) - len(contents)
	return slices.Concat(fields, contents, make([]byte, max(0, min(r.padding, left))))
}

// parse reads the body of a version from 1 to the latest.
func parse(body []byte, version int) (*Record, error) {
	in := &field.Reader{Rest: body}
	h, err := parseHeader(in, version)
	if err != nil {
		return nil, err
	}
	if version == 1 {
		return parseVersion1(h, in)
	}
	r := &Record{Header: h, Slots: make([]Slot, in.Count(1, 1, MaxGaits))}
	for i := range r.Slots {
		r.Slots[i] = parseSlot(in)
	}
	r.keyCheck = in.Sized()
	if version < 3 {
		r.Gaits, r.keySlot.salt = len(r.Slots), r.Slots[0].salt
	} else {
		r.keySlot = parseSlot(in)
		r.Gaits, r.Learned, r.Taught = in.Count(1, 1, MaxGaits), int(in.Byte()), int(in.Byte())
		r.FAR = in.Float64()
	}
	r.locked = in.Sized()
	r.padding = len(in.Rest)
	padded := !slices.ContainsFunc(in.Rest, func(b byte) bool { return b != 0 })
	if in.Bad || !padded {
		return nil, errMalformed
	}
	return r, nil
}
