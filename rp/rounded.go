package rp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// Rounded is a projection in the form that is stored: one signed byte for each
// entry, and a common step. Rounding a random rotation of dimension 64 so turns
// a vector by about half a degree.
//
// Its bytes are the numbers of rows and of columns (uint16), the step (float32),
// all big-endian, and then the entries row by row.
type Rounded struct {
	rows, columns int
	step          float32
	entries       []byte
}

const roundedHeader = 2 + 2 + 4

// Round returns p rounded so that its largest entry is 127 steps.
func Round(p *mat.Dense) (Rounded, error) {
	if p == nil {
		return Rounded{}, errors.New("rp: the matrix is nil")
	}
	rows, columns := p.Dims()
	if rows < 1 || rows > math.MaxUint16 || columns > math.MaxUint16 {
		return Rounded{}, fmt.Errorf("rp: cannot store a %d × %d matrix: each side must be from 1 to %d", rows, columns, math.MaxUint16)
	}
	largest := 0.0
	for i := range rows {
		if !vec.Finite(p.RawRowView(i)) {
			return Rounded{}, errors.New("rp: the matrix has an entry that is not finite")
		}
		largest = max(largest, floats.Norm(p.RawRowView(i), math.Inf(1)))
	}
	r := Rounded{rows, columns, float32(largest / math.MaxInt8), make([]byte, 0, rows*columns)}
	if !usableStep(r.step) {
		return Rounded{}, errors.New("rp: the matrix is zero, or beyond the range of float32")
	}
	for i := range rows {
		for _, v := range p.RawRowView(i) {
			r.entries = append(r.entries, byte(int8(math.RoundToEven(v/float64(r.step)))))
		}
	}
	return r, nil
}

// usableStep reports whether step is a positive float32 of full precision.
func usableStep(step float32) bool { return step >= 0x1p-126 && step <= math.MaxFloat32 }

// ParseRounded reads what [Rounded.Append] wrote from the start of data, and
// returns the rest. The result shares data's memory.
func ParseRounded(data []byte) (r Rounded, rest []byte, err error) {
	if len(data) < roundedHeader {
		return Rounded{}, nil, errors.New("rp: the stored matrix is cut short")
	}
	r.rows, r.columns = int(binary.BigEndian.Uint16(data)), int(binary.BigEndian.Uint16(data[2:]))
	r.step = math.Float32frombits(binary.BigEndian.Uint32(data[4:]))
	data = data[roundedHeader:]
	if r.rows == 0 || r.columns == 0 || !usableStep(r.step) || r.rows > len(data)/r.columns {
		return Rounded{}, nil, errors.New("rp: the stored matrix is damaged or cut short")
	}
	size := r.rows * r.columns
	r.entries, rest = data[:size:size], data[size:]
	return r, rest, nil
}

// Append appends the bytes of r to dst.
func (r Rounded) Append(dst []byte) []byte {
	dst = binary.BigEndian.AppendUint16(dst, uint16(r.rows))
	dst = binary.BigEndian.AppendUint16(dst, uint16(r.columns))
	dst = binary.BigEndian.AppendUint32(dst, math.Float32bits(r.step))
	return append(dst, r.entries...)
}

// Dims returns the number of directions, and their dimension.
func (r Rounded) Dims() (rows, columns int) { return r.rows, r.columns }

// At returns one entry, and panics if there is none. With Dims and T, it makes r
// a [mat.Matrix].
func (r Rounded) At(row, column int) float64 {
	return float64(r.step) * float64(int8(r.row(row)[column]))
}

// T returns the transpose.
func (r Rounded) T() mat.Matrix { return mat.Transpose{Matrix: r} }

func (r Rounded) row(i int) []byte { return r.entries[i*r.columns:][:r.columns:r.columns] }

// Keep returns the projection on the given rows alone, with the same step. It
// panics if r lacks one of them.
func (r Rounded) Keep(rows []int) Rounded {
	kept := Rounded{len(rows), r.columns, r.step, make([]byte, 0, len(rows)*r.columns)}
	for _, i := range rows {
		kept.entries = append(kept.entries, r.row(i)...)
	}
	return kept
}

// Project returns the product of r and x. The error is for an x of the wrong
// dimension, or one that gives no finite result.
func (r Rounded) Project(x []float64) ([]float64, error) {
	if len(x) != r.columns {
		return nil, fmt.Errorf("rp: the vector has dimension %d, and the projection takes %d", len(x), r.columns)
	}
	y := make([]float64, r.rows)
	for i := range y {
		sum := 0.0
		for j, entry := range r.row(i) {
			sum += float64(int8(entry)) * x[j]
		}
		y[i] = float64(r.step) * sum
	}
	if !vec.Finite(y) {
		return nil, errors.New("rp: the vector has a value that is not finite, or is too large")
	}
	return y, nil
}
