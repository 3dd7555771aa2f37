package bch

import (
	"fmt"
	"math/bits"
)

const minDegree, maxDegree = 2, 10

// field is GF(2^m), with n = 2^m − 1 non-zero elements.
type field struct {
	m, n int
	// primitive is the polynomial that has the root α, with bit i for xⁱ.
	primitive uint16
	// exp[i] is αⁱ below 2n and 0 from there, and log[0] is 2n, so a product
	// needs no test for zero.
	exp, log []uint16
}

func newField(n int) (field, error) {
	m := bits.Len(uint(n))
	if m < minDegree || m > maxDegree || n != 1<<m-1 {
		return field{}, fmt.Errorf("bch: no code has length %d: n must be 3, 7, 15, 31, 63, 127, 255, 511 or 1023", n)
	}
	primitive := [...]uint16{2: 0x7, 0xb, 0x13, 0x25, 0x43, 0x89, 0x11d, 0x211, 0x409}[m]
	f := field{m: m, n: n, primitive: primitive, exp: make([]uint16, 4*n+1), log: make([]uint16, n+1)}
	f.log[0] = uint16(2 * n)
	x := uint16(1)
	for i := range n {
		f.exp[i], f.exp[i+n], f.log[x] = x, x, uint16(i)
		if x <<= 1; int(x) > n {
			x ^= primitive
		}
	}
	return f, nil
}

// mul reads tables at addresses that depend on a and b, so it is not for secrets.
func (f *field) mul(a, b uint16) uint16 { return f.exp[f.log[a]+f.log[b]] }

// withRoot returns the polynomial times x + αᵉ. Its coefficient of x⁰ is first.
func (f *field) withRoot(poly []uint16, e int) []uint16 {
	poly = append(poly, 0)
	for i := len(poly) - 1; i > 0; i-- {
		poly[i] = poly[i-1] ^ f.mul(poly[i], f.exp[e])
	}
	poly[0] = f.mul(poly[0], f.exp[e])
	return poly
}
