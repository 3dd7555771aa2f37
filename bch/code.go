package bch

import (
	"errors"
	"fmt"
	"slices"
)

// Code is a binary BCH code. Make one with [New]. A zero Code has length
// 0, and its Encode and Decode return an error.
type Code struct {
	field
	design
	// A word times checks is its syndromes, and a polynomial times search is its value at each α⁻ⁱ.
	checks, search matrix
}

// design is one code of a field.
type design struct {
	k, t      int
	generator []byte
}

// designs lists the field's codes, from the largest k down to 1. Each has the roots
// of the one before, and the next odd power of α with its conjugates.
func (f *field) designs() []design {
	var all []design
	isRoot, generator := make([]bool, f.n), []uint16{1}
	for j := 1; j < f.n; j += 2 {
		if !isRoot[j] {
			for e := j; !isRoot[e]; e = 2 * e % f.n {
				isRoot[e], generator = true, f.withRoot(generator, e)
			}
			d := design{k: f.n + 1 - len(generator), generator: make([]byte, len(generator))}
			for i, bit := range generator {
				d.generator[i] = byte(bit)
			}
			all = append(all, d)
		}
		all[len(all)-1].t = (j + 1) / 2
	}
	return all
}

// Dimensions returns the message lengths k that length n allows, largest first.
func Dimensions(n int) (ks []int, err error) {
	f, err := newField(n)
	for _, d := range f.designs() {
		ks = append(ks, d.k)
	}
	return ks, err
}

// New returns the code with words of n bits and messages of k. If there is
// none, the error lists what n or k may be.
func New(n, k int) (*Code, error) {
	f, err := newField(n)
	if err != nil {
		return nil, err
	}
	for _, d := range f.designs() {
		if d.k == k {
			return &Code{f, d, f.powers(n, 2*d.t, 1), f.powers(d.t+1, n, n-1)}, nil
		}
	}
	ks, _ := Dimensions(n)
	return nil, fmt.Errorf("bch: no code of length %d has %d message bits: k must be one of %v", n, k, ks)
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
