package packed

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
)

// Floats are stored as little-endian float32, in base64.
type Floats []float64

// MarshalText implements [encoding.TextMarshaler].
func (f Floats) MarshalText() ([]byte, error) {
	data := make([]byte, 0, 4*len(f))
	for _, x := range f {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(x)))
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *Floats) UnmarshalText(text []byte) error {
	const largest = 1e15 // so that no product overflows
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(data)%4 != 0 {
		return errors.New("a list of numbers is damaged")
	}
	*f = make(Floats, len(data)/4)
	for i := range *f {
		x := float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
		if !(math.Abs(x) < largest) {
			return errors.New("a number is out of range")
		}
		(*f)[i] = x
	}
	return nil
}

// MustParse decodes an embedded JSON file. It panics if the file is damaged.
func MustParse[T any](embedded []byte) (value T) {
	if err := json.Unmarshal(embedded, &value); err != nil {
		panic("extract: embedded file: " + err.Error())
	}
	return value
}
