package field

import (
	"encoding/binary"
	"math"
)

// AppendSized appends a field's length in four bytes, and then the field.
func AppendSized(b, field []byte) []byte {
	return append(binary.BigEndian.AppendUint32(b, uint32(len(field))), field...)
}

// AppendFractions appends numbers from −1 to 1 in two bytes each, in steps of 1/32767.
func AppendFractions(b []byte, v []float64) []byte {
	for _, x := range v {
		b = binary.BigEndian.AppendUint16(b, uint16(int16(math.Round(x*math.MaxInt16))))
	}
	return b
}

// AppendFloat32 appends numbers in four bytes each.
func AppendFloat32(b []byte, v ...float64) []byte {
	for _, x := range v {
		b = binary.BigEndian.AppendUint32(b, math.Float32bits(float32(x)))
	}
	return b
}
