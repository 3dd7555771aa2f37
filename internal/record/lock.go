package record

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"golang.org/x/crypto/argon2"

	"github.com/gaitkey/gaitkey/guard"
	"github.com/gaitkey/gaitkey/internal/secret"
	"github.com/gaitkey/gaitkey/locker"
)

// ErrNoMatch is the one answer to a wrong walk and to a wrong PIN.
var ErrNoMatch = errors.New("no match: the walk or the PIN is not the enrolled one")

// ErrWrongKey is the answer to a key that is not the record's.
var ErrWrongKey = errors.New("wrong key: it is not the one that this record holds")

// lockLabel is the same in versions 2 and 3, so a slot can move with its key.
const lockLabel = "gaitkey/2/lock"

// Cost is the work of one Argon2id call.
type Cost struct {
	MemoryKiB     uint32
	Passes, Lanes uint8
}

// FullCost returns the second setting that RFC 9106 recommends. It is also the
// most that a record may ask for.
func FullCost() Cost { return Cost{MemoryKiB: 64 << 10, Passes: 3, Lanes: 4} }

// InsecureCost returns Argon2id's least cost, for evaluation and tests.
func InsecureCost() Cost { return Cost{MemoryKiB: 8, Passes: 1, Lanes: 1} }

func (c Cost) valid() bool {
	most := FullCost()
	return c.Passes >= 1 && c.Passes <= most.Passes &&
		c.Lanes >= 1 && c.Lanes <= most.Lanes &&
		c.MemoryKiB >= 8*uint32(c.Lanes) && c.MemoryKiB <= most.MemoryKiB
}

// Factors are what a locker asks for beside the message.
type Factors struct {
	Guard guard.Guard
	PIN   secret.Bytes
}

// Lock returns the record that holds c. It runs Argon2id for each slot that has
// no slot key yet, and keeps that key in c for the next time.
func Lock(ctx context.Context, rand io.Reader, f Factors, h Header, c *Contents) (*Record, error) {
	if max(len(h.Scheme), len(h.Extractor)) > math.MaxUint8 {
		return nil, fmt.Errorf("the ID of a scheme or an extractor has at most %d bytes", math.MaxUint8)
	}
	h.Version, h.PIN = version, !f.PIN.IsZero()
	r := &Record{Header: h.describing(c), Slots: make([]Slot, len(c.Commitments))}
	contentKey := make([]byte, KeySize)
	defer clear(contentKey)
	_, err := io.ReadFull(rand, contentKey)
	if err != nil {
		return nil, fmt.Errorf("drawing a key: %w", err)
	}
	for i := range c.Commitments {
		r.Slots[i], err = r.lockSlot(ctx, rand, f, &c.Commitments[i], contentKey)
		if err != nil {
			return nil, err
		}
	}
	if subtle.ConstantTimeCompare(c.byKey.Message, c.Key[:]) != 1 { // The key is new.
		c.byKey.Wipe()
		c.byKey = Commitment{Message: bytes.Clone(c.Key[:])}
	}
	r.keySlot, err = r.lockSlot(ctx, rand, f, &c.byKey, contentKey)
	if err != nil {
		return nil, err
	}
	r.keyCheck, err = locker.LockPoint(rand, c.Key[:])
	if err != nil {
		return nil, err
	}
	value, tied := c.marshal(), r.tie(contentKey)
	defer clear(value)
	defer clear(tied)
	r.locked, err = locker.Lock(rand, tied, value)
	r.padding = r.room(c)
	return r, err
}

// describing returns h with what it shows of c.
func (h Header) describing(c *Contents) Header {
	var count [Taught + 1]int
	for _, g := range c.Gaits {
		count[g.Origin]++
	}
	h.Gaits, h.Learned, h.Taught = len(c.Gaits), count[Learned], count[Taught]
	h.White, h.FAR = c.White, c.FAR
	return h
}

func (r *Record) lockSlot(ctx context.Context, rand io.Reader, f Factors, m *Commitment, contentKey []byte) (slot Slot, err error) {
	if m.salt == [saltSize]byte{} {
		if _, err := io.ReadFull(rand, m.salt[:]); err != nil {
			return Slot{}, fmt.Errorf("drawing a salt: %w", err)
		}
	}
	slot = Slot{Helper: bytes.Clone(m.Helper), salt: m.salt}
	if m.slotKey == nil {
		m.slotKey, err = r.slotKey(ctx, f, slot, m.Message)
		if err != nil {
			return Slot{}, err
		}
	}
	slot.locked, err = locker.Lock(rand, m.slotKey, contentKey)
	return slot, err
}

// Unlock tries one slot's locker once. Its Argon2id call and its Guard call are
// the same for every message, nil included, and every PIN.
func (r *Record) Unlock(ctx context.Context, f Factors, slot int, message []byte) (*Contents, error) {
	return r.unlock(ctx, f, r.Slots[slot], message)
}

func (r *Record) unlock(ctx context.Context, f Factors, slot Slot, message []byte) (*Contents, error) {
	key, err := r.slotKey(ctx, f, slot, message)
	if err != nil {
		return nil, err
	}
	defer clear(key)
	inner, ok := locker.Unlock(key, slot.locked)
	defer clear(inner)
	if r.Version == 1 {
		if !ok {
			return nil, ErrNoMatch
		}
		return r.contentsOfVersion1(inner, message)
	}
	// The contents are tried even with no key, so that the time tells nothing.
	tied := r.tie(inner)
	defer clear(tied)
	value, whole := locker.Unlock(tied, r.locked)
	defer clear(value)
	switch {
	case !ok || !whole:
		return nil, ErrNoMatch
	case r.Version == 2:
		return r.contentsOfVersion2(value)
	}
	return r.parseContents(value)
}

// CheckKey returns [ErrWrongKey] unless key is the record's. It needs no PIN and
// runs no Argon2id. Version 1 knows no key, so every key is wrong there.
func (r *Record) CheckKey(key []byte) error {
	right := locker.MatchPoint(key, r.keyCheck) == 1
	if r.Version == 2 {
		var message []byte
		message, right = r.messageOfVersion2(key)
		clear(message)
	}
	if !right {
		return ErrWrongKey
	}
	return nil
}

// UnlockWithKey tries the key's own slot, at the cost of any other. A wrong key
// gives [ErrWrongKey], and a wrong PIN [ErrNoMatch].
func (r *Record) UnlockWithKey(ctx context.Context, f Factors, key []byte) (*Contents, error) {
	if err := r.CheckKey(key); err != nil {
		return nil, err
	}
	if r.Version == 2 {
		message, _ := r.messageOfVersion2(key)
		defer clear(message)
		return r.Unlock(ctx, f, 0, message)
	}
	return r.unlock(ctx, f, r.keySlot, key)
}

// tie returns the key of the contents' locker. It depends on every field, so a
// thief of the secret cannot doctor one slot to learn from whether the owner
// still gets in by another.
func (r *Record) tie(contentKey []byte) []byte {
	fields := r.fields()
	defer clear(fields)
	digest := sha256.Sum256(fields)
	return slices.Concat(contentKey, digest[:])
}

// slotKey is Argon2id(Guard(label ‖ SHA-256(header ‖ salt ‖ helper ‖ message ‖ PIN)), salt).
// The salt is sealed, so a Guard's input alone tests no PIN.
func (r *Record) slotKey(ctx context.Context, f Factors, slot Slot, message []byte) ([]byte, error) {
	label := lockLabel
	if r.Version == 1 {
		label = lockLabelVersion1
	}
	pin := f.PIN.Reveal()
	defer clear(pin)
	h := sha256.New()
	h.Write(r.appendTo(nil))
	h.Write(slot.salt[:])
	for _, field := range [][]byte{slot.Helper, message} {
		h.Write(binary.BigEndian.AppendUint32(nil, uint32(len(field))))
		h.Write(field)
	}
	h.Write(pin)
	password, err := Derive(ctx, f.Guard, []byte(label), h.Sum(nil))
	if err != nil {
		return nil, err
	}
	defer clear(password[:])
	return argon2.IDKey(password[:], slot.salt[:], uint32(r.Cost.Passes), r.Cost.MemoryKiB, r.Cost.Lanes, KeySize), nil
}
