package bch

import (
	"fmt"
	"math/bits"
	"slices"
)

const (
	// MaxSoftLength is the length of the longest soft code.
	MaxSoftLength = 64

	// MaxSoftBits is the longest soft message. Each bit doubles the time to decode.
	MaxSoftBits = 20

	// MaxSoftSum is the most that the magnitudes of a soft word may add up to.
	// Any correlation then fits in 16 bits, and the decoder takes several at once.
	MaxSoftSum = 1<<15 - 1
)

// Soft is an extended BCH code of length 8, 16, 32 or 64, or a subcode of one,
// with a maximum-likelihood decoder. Make one with [NewSoft]. A zero Soft
// has length 0, and its Decode returns an error.
//
// Position i of a word is read as the field element αⁱ, and the last, the parity
// bit, as 0. The code is then a union of cosets of the first-order Reed–Muller
// code, and one Hadamard transform scores a whole coset: 512 for the (64,16) code.
//
// Bit 0 of a message adds the word of all ones. Bit 1+j, for j below m = log₂ n,
// adds bit j of each position's element. Later bits add g(x), x·g(x), … for the
// generator g of each larger BCH code in turn. So the first k bits span the
// extended BCH code wherever k is the dimension of one.
type Soft struct {
	n, m     int
	rows     []uint64             // one codeword for each message bit
	elements [MaxSoftLength]uint8 // the field element of each position
	// cosets is rows after the Reed–Muller code's, with bit e for element e.
	cosets []uint64
}

// NewSoft returns the code with words of n bits and messages of k.
func NewSoft(n, k int) (*Soft, error) {
	if n != 8 && n != 16 && n != 32 && n != 64 {
		return nil, fmt.Errorf("bch: no soft code has length %d: n must be 8, 16, 32 or 64", n)
	}
	m := bits.Len(uint(n - 1))
	if most := min(n-1-m, MaxSoftBits); k < 1 || k > most {
		return nil, fmt.Errorf("bch: no soft code of length %d has %d message bits: k must be from 1 to %d", n, k, most)
	}
	f, _ := newField(n - 1) // n is checked
	s := &Soft{n: n, m: m, rows: make([]uint64, 1+m)}
	s.rows[0] = 1<<n - 1
	for i, element := range f.exp[:n-1] {
		s.elements[i] = uint8(element)
		for j := range m {
			s.rows[1+j] |= uint64(element>>j&1) << i
		}
	}
	s.rows = append(s.rows, cosetRows(&f)...)[:k]
	s.cosets = make([]uint64, max(0, k-1-m))
	for j, row := range s.rows[k-len(s.cosets):] {
		for i, element := range s.elements[:n] {
			s.cosets[j] |= row >> i & 1 << element
		}
	}
	return s, nil
}

// cosetRows returns the extended codewords that grow the first-order
// Reed–Muller code into each larger BCH code in turn.
func cosetRows(f *field) []uint64 {
	var rows []uint64
	all := f.designs()
	for i, d := range all[:len(all)-2] {
		var g uint64
		for j, c := range d.generator {
			g |= uint64(c) << j
		}
		for shift := d.k - all[i+1].k - 1; shift >= 0; shift-- {
			rows = append(rows, g<<shift|uint64(bits.OnesCount64(g)&1)<<f.n)
		}
	}
	slices.Reverse(rows)
	return rows
}

// N returns the length of a codeword in bits.
func (s *Soft) N() int { return s.n }

// K returns the length of a message in bits.
func (s *Soft) K() int { return len(s.rows) }

// Encode returns the codeword for the low K bits of message, with position i
// in bit i.
func (s *Soft) Encode(message uint32) uint64 { return combine(s.rows, message) }

// combine adds the rows whose bits are set in choice.
func combine(rows []uint64, choice uint32) (word uint64) {
	for j, row := range rows {
		word ^= row & -uint64(choice>>j&1)
	}
	return word
}

// Decode returns the message whose codeword c has the greatest correlation
// Σ word[i]·(−1)^c[i], and that correlation. A positive value speaks for a 0
// bit, and zero for neither. A word shorter than N is one of the code punctured
// to its first positions.
//
// The error is for a word that is too long, or exceeds [MaxSoftSum].
func (s *Soft) Decode(word []int16) (message uint32, correlation int, err error) {
	if s.N() == 0 {
		return 0, 0, errZeroCode
	}
	if len(word) > s.n {
		return 0, 0, fmt.Errorf("bch: the word has %d values, and the code takes %d", len(word), s.n)
	}
	var byElement softWord
	sum := 0
	for i, v := range word {
		byElement[s.elements[i]] = v
		sum += abs(int(v))
	}
	if sum > MaxSoftSum {
		return 0, 0, fmt.Errorf("bch: the word's magnitudes add up to more than %d: scale it down", MaxSoftSum)
	}
	coset := bestCoset(&byElement, s.cosets)
	message, correlation = bestInCoset(&byElement, combine(s.cosets, coset), s.K()-1-len(s.cosets))
	return message | coset<<(1+s.m), correlation, nil
}
