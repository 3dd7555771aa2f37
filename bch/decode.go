package bch

import (
	"crypto/subtle"
	"slices"
)

// maxColumns holds the longest row in decoding: 3t + 3 elements, for t up to n/2.
const maxColumns = 3 << (maxDegree - 1)

// Decode returns the message of the codeword within T bits of word, and whether
// there is one. If not, the message is arbitrary, and took as long to compute.
// The error is for a word that is not N bits.
func (c *Code) Decode(word []byte) (message []byte, ok bool, err error) {
	if err := c.checkBits("word", word, c.N()); err != nil {
		return nil, false, err
	}
	var work [maxColumns]uint16
	for i, bit := range word {
		work[i] = uint16(bit)
	}
	var pair [2 * maxColumns]uint16
	c.combine(pair[:], work[:c.n], 1, c.checks) // the syndromes, word(αʲ)
	locator, errors := c.locate(pair[:], work[:])

	// Chien's search: position i is wrong if α⁻ⁱ is a root of the locator.
	c.combine(work[:], locator, c.m, c.search)
	var corrected [1 << maxDegree]byte
	for i, bit := range word {
		wrong := subtle.ConstantTimeEq(int32(work[i]), 0)
		corrected[i] = bit ^ byte(wrong)
		errors -= wrong
	}
	return slices.Clone(corrected[c.n-c.k : c.n]), errors == 0, nil
}

// locate returns the error locator Λ, and how many roots it should have. pair starts
// with the 2t syndromes, and is zero after them. Both arguments are overwritten.
//
// It is Berlekamp and Massey's algorithm without inversions, after Sarwate and Shanbhag
// (2001). In a binary code every second discrepancy is zero, so t steps do. With S the
// syndromes' polynomial, the first row of pair is Λ·(S + x³ᵗ) / x^(2·step). Its low end
// gives the next discrepancy, and its high end is Λ itself. The second row is the same
// for the locator before it last grew longer, times a power of x.
func (c *Code) locate(pair, next []uint16) (locator []uint16, errors int) {
	rows := matrix{pair, padded(3*c.t + 3)}
	current, earlier := pair[:rows.columns], pair[rows.columns:]
	current[3*c.t] = 1
	copy(earlier[1:], current)
	scale := 1
	for step := range c.t {
		discrepancy := current[1]
		nonZero := 1 - subtle.ConstantTimeEq(int32(discrepancy), 0)
		grow := nonZero & subtle.ConstantTimeLessOrEq(errors, step)

		c.combine(next, []uint16{uint16(scale), discrepancy}, c.m, rows)
		c.combine(earlier, []uint16{uint16(grow), uint16(1 - grow)}, 1, rows)
		copy(current, next[2:rows.columns])
		scale = subtle.ConstantTimeSelect(grow, int(discrepancy), scale)
		errors = subtle.ConstantTimeSelect(grow, 2*step+1-errors, errors)
	}
	return current[c.t:][:c.t+1], errors
}
