package bch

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

func newField(m int) field {
	primitive := [...]uint16{2: 0x7, 0xb, 0x13, 0x25, 0x43, 0x89, 0x11d, 0x211, 0x409}[m]
	n := 1<<m - 1
	f := field{m: m, n: n, primitive: primitive, exp: make([]uint16, 4*n+1), log: make([]uint16, n+1)}
	f.log[0] = uint16(2 * n)
	x := uint16(1)
	for i := range n {
		f.exp[i], f.exp[i+n], f.log[x] = x, x, uint16(i)
		if x <<= 1; int(x) > n {
			x ^= primitive
		}
	}
	return f
}

// mul reads tables at addresses that depend on a and b, so it is not for secrets.
func (f *field) mul(a, b uint16) uint16 { return f.exp[f.log[a]+f.log[b]] }

// minimalPolynomial returns the binary polynomial, bit i for xⁱ, whose roots
// are αʲ and its conjugates.
func (f *field) minimalPolynomial(j int) uint16 {
	poly := [maxDegree + 1]uint16{1}
	for _, e := range conjugates(j, f.n) {
		for i := maxDegree; i > 0; i-- {
			poly[i] = poly[i-1] ^ f.mul(poly[i], f.exp[e])
		}
		poly[0] = f.mul(poly[0], f.exp[e])
	}
	var packed uint16
	for i, c := range poly {
		packed |= c << i
	}
	return packed
}

// conjugates returns the cyclotomic coset j, 2j, 4j, … modulo n.
func conjugates(j, n int) []int {
	coset := append(make([]int, 0, maxDegree), j)
	for e := 2 * j % n; e != j; e = 2 * e % n {
		coset = append(coset, e)
	}
	return coset
}
