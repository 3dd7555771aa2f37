package field

import "math"

// Reader takes fields from the front of some bytes. Past their end it gives
// zeros, so a parser checks Bad once, after its last field.
type Reader struct {
	// Rest is what has not been read.
	Rest []byte
	// Bad says that a field was cut short, or that a count was out of range.
	Bad bool
}

// Next returns n bytes, which share the reader's memory.
func (r *Reader) Next(n int) []byte {
	if n < 0 || n > len(r.Rest) {
		r.Rest, r.Bad = nil, true
		return nil
	}
	field := r.Rest[:n:n]
	r.Rest = r.Rest[n:]
	return field
}

// Uint reads an unsigned number of so many bytes.
func (r *Reader) Uint(size int) (n uint64) {
	for _, b := range r.Next(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

// Byte reads one byte.
func (r *Reader) Byte() byte { return byte(r.Uint(1)) }

// Uint32 reads four bytes.
func (r *Reader) Uint32() uint32 { return uint32(r.Uint(4)) }

// Float32 reads a number that [AppendFloat32] wrote.
func (r *Reader) Float32() float64 { return float64(math.Float32frombits(r.Uint32())) }

// Float64 reads eight bytes.
func (r *Reader) Float64() float64 { return math.Float64frombits(r.Uint(8)) }

// Fraction reads a number that [AppendFractions] wrote.
func (r *Reader) Fraction() float64 { return float64(int16(r.Uint(2))) / math.MaxInt16 }

// Sized reads what [AppendSized] wrote.
func (r *Reader) Sized() []byte { return r.Next(int(r.Uint32())) }

// Count reads a number of so many bytes, which must be from least to most. If it is not,
// the reader is bad and Count returns least, so the result is always safe to allocate.
func (r *Reader) Count(size, least, most int) int {
	n := int(r.Uint(size))
	if n < least || n > most {
		r.Rest, r.Bad = nil, true
		return least
	}
	return n
}

// Vector returns so many numbers from one of a reader's methods.
func Vector(dimension int, next func() float64) []float64 {
	v := make([]float64, dimension)
	for i := range v {
		v[i] = next()
	}
	return v
}
