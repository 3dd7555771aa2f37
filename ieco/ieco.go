package ieco

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/internal/secret"
	"github.com/gaitkey/gaitkey/locker"
)

// KeySize is the length of the key that [Scheme.Generate] returns.
const KeySize = 32

// Scheme is IECO with one code and symbol size. Readings and messages have one
// bit in each byte. It is a stage.Binding.
type Scheme struct {
	// Code sets the number of symbols, and how many may change. The paper's is BCH(255,139).
	Code fcs.Code
	// SymbolBits is φ, at least 1. The paper's is 2.
	SymbolBits int
}

// ReadingBits returns the length of a reading: φ bits for each bit of the code.
func (s Scheme) ReadingBits() int { return s.SymbolBits * fcs.Binary{Code: s.Code}.ReadingBits() }

// Generate draws a key, and returns it with the helper data that gives it back:
// the point locks, and then the key's locker.
func (s Scheme) Generate(rand io.Reader, bits []byte) (key, helper []byte, err error) {
	points, message, err := s.Bind(rand, bits)
	if err != nil {
		return nil, nil, err
	}
	defer clear(message)
	key = make([]byte, KeySize)
	if err := secret.Draw(rand, key); err != nil {
		return nil, nil, fmt.Errorf("ieco: drawing a key: %w", err)
	}
	locked, err := locker.Lock(rand, message, key)
	if err != nil {
		return nil, nil, err
	}
	return key, append(points, locked...), nil
}

// Reproduce returns the key that Generate gave, if bits are near enough.
func (s Scheme) Reproduce(helper, bits []byte) (key []byte, ok bool, err error) {
	end := max(0, len(helper)-KeySize-locker.Overhead)
	message, _, err := s.Recover(helper[:end], bits)
	if err != nil {
		return nil, false, err
	}
	defer clear(message)
	key, ok = locker.Unlock(message, helper[end:])
	return key, ok, nil
}

// Bind is Generate without the last locker, for callers that have their own. It
// returns the point locks, one after another, and the message.
func (s Scheme) Bind(rand io.Reader, bits []byte) (points, message []byte, err error) {
	if err := s.check(bits); err != nil {
		return nil, nil, err
	}
	word, message, err := fcs.RandomCodeword(rand, s.Code)
	if err != nil {
		return nil, nil, err
	}
	defer clear(word)
	points = make([]byte, 0, len(word)*locker.PointSize)
	symbol := make([]byte, s.SymbolBits)
	defer clear(symbol)
	for i, bit := range word {
		// Adding a non-zero symbol gives a uniform other one. It is drawn for
		// every position, so the time taken does not show the codeword.
		if err := drawNonZero(symbol, rand); err != nil {
			return nil, nil, err
		}
		for j, own := range s.symbol(bits, i) {
			symbol[j] = own ^ symbol[j]&^bit
		}
		point, err := locker.LockPoint(rand, symbol)
		if err != nil {
			return nil, nil, err
		}
		points = append(points, point...)
	}
	return points, message, nil
}

// Recover decodes which of the point locks bits open. If ok, the message is the
// bound one or, rarely, another.
func (s Scheme) Recover(points, bits []byte) (message []byte, ok bool, err error) {
	if err := s.check(bits); err != nil {
		return nil, false, err
	}
	word := make([]byte, s.Code.N())
	defer clear(word)
	if len(points) != len(word)*locker.PointSize {
		return nil, false, fmt.Errorf("ieco: the helper data does not hold %d point locks", len(word))
	}
	for i := range word {
		word[i] = byte(locker.MatchPoint(s.symbol(bits, i), points[i*locker.PointSize:][:locker.PointSize]))
	}
	return s.Code.Decode(word)
}

func (s Scheme) symbol(bits []byte, i int) []byte { return bits[i*s.SymbolBits:][:s.SymbolBits] }

func (s Scheme) check(bits []byte) error {
	switch {
	case s.Code == nil || s.SymbolBits < 1:
		return errors.New("ieco: the scheme needs a Code, and SymbolBits of at least 1")
	case len(bits)%s.SymbolBits != 0 || len(bits)/s.SymbolBits != s.Code.N():
		return fmt.Errorf("ieco: the reading has %d bits, and must have %d symbols of %d", len(bits), s.Code.N(), s.SymbolBits)
	case slices.ContainsFunc(bits, func(bit byte) bool { return bit > 1 }):
		return errors.New("ieco: each byte of the reading must be 0 or 1")
	}
	return nil
}

// drawNonZero fills symbol with bits that are not all zero.
func drawNonZero(symbol []byte, rand io.Reader) error {
	for range 128 { // a working source fails this with a chance of at most 2⁻¹²⁸
		if err := secret.Draw(rand, symbol); err != nil {
			return fmt.Errorf("ieco: drawing a symbol: %w", err)
		}
		var seen byte
		for j := range symbol {
			symbol[j] &= 1
			seen |= symbol[j]
		}
		if seen != 0 {
			return nil
		}
	}
	return errors.New("ieco: the source of randomness repeats itself")
}
