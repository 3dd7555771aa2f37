package bch

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// Code is a binary BCH code. Make one with [New]. A zero Code has length
// 0, and its Encode and Decode return an error.
type Code struct {
	field
	k, t      int
	generator []byte
	// A word times checks is its syndromes, and a polynomial times search is its value at each α⁻ⁱ.
	checks, search matrix
}

// design is one code of a given length: αʳᵒᵒᵗ and its conjugates are the roots
// that it has and the next larger code lacks.
type design struct{ k, t, root int }

// designs lists the codes of length n, from the largest k down to 1.
func designs(n int) []design {
	var all []design
	isRoot := make([]bool, n)
	k := n
	for j := 1; j < n; j += 2 {
		if !isRoot[j] {
			for _, e := range conjugates(j, n) {
				isRoot[e] = true
				k--
			}
			all = append(all, design{k: k, root: j})
		}
		all[len(all)-1].t = (j + 1) / 2
	}
	return all
}

// Dimensions returns the message lengths k that length n allows, largest first.
func Dimensions(n int) ([]int, error) {
	if m := bits.Len(uint(n)); m < minDegree || m > maxDegree || n != 1<<m-1 {
		return nil, fmt.Errorf("bch: no code has length %d: n must be 3, 7, 15, 31, 63, 127, 255, 511 or 1023", n)
	}
	var ks []int
	for _, d := range designs(n) {
		ks = append(ks, d.k)
	}
	return ks, nil
}

// New returns the code with words of n bits and messages of k. If there is
// none, the error lists what n or k may be.
func New(n, k int) (*Code, error) {
	ks, err := Dimensions(n)
	if err != nil {
		return nil, err
	}
	last := slices.Index(ks, k)
	if last < 0 {
		return nil, fmt.Errorf("bch: no code of length %d has %d message bits: k must be one of %v", n, k, ks)
	}
	c := &Code{field: newField(bits.Len(uint(n))), k: k, generator: []byte{1}}
	for _, d := range designs(n)[:last+1] {
		c.generator, c.t = times(c.generator, c.minimalPolynomial(d.root)), d.t
	}
	c.checks, c.search = c.powers(n, 2*c.t, 1), c.powers(c.t+1, n, n-1)
	return c, nil
}

// times multiplies two binary polynomials.
func times(poly []byte, factor uint16) []byte {
	product := make([]byte, len(poly)+bits.Len16(factor)-1)
	for ; factor != 0; factor &= factor - 1 {
		shifted := product[bits.TrailingZeros16(factor):][:len(poly)]
		subtle.XORBytes(shifted, shifted, poly)
	}
	return product
}

// N returns the length of a codeword in bits.
func (c *Code) N() int { return c.n }

// K returns the length of a message in bits.
func (c *Code) K() int { return c.k }

// T returns the number of errors that Decode always corrects.
func (c *Code) T() int { return c.t }

// Generator returns the generator polynomial, the coefficient of x⁰ first.
func (c *Code) Generator() []byte { return slices.Clone(c.generator) }

// Encode returns the codeword that ends in message.
func (c *Code) Encode(message []byte) ([]byte, error) {
	if err := c.checkBits("message", message, c.K()); err != nil {
		return nil, err
	}
	word := make([]byte, c.n)
	copy(word[c.n-c.k:], message)
	for i := c.k - 1; i >= 0; i-- {
		window := word[i:][:len(c.generator)]
		lead := window[len(window)-1]
		for j, g := range c.generator {
			window[j] ^= g & lead
		}
	}
	copy(word[c.n-c.k:], message)
	return word, nil
}

var errZeroCode = errors.New("bch: the code is the zero value; make one with New or NewSoft")

func (c *Code) checkBits(name string, word []byte, want int) error {
	if c.N() == 0 {
		return errZeroCode
	}
	if len(word) != want {
		return fmt.Errorf("bch: the %s has %d bits, and the code takes %d", name, len(word), want)
	}
	var seen byte
	for _, b := range word {
		seen |= b
	}
	if seen > 1 {
		return fmt.Errorf("bch: each byte of the %s must be 0 or 1", name)
	}
	return nil
}
