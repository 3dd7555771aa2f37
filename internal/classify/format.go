package classify

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
)

// header starts a saved SVM: "GKCL", the version 1, the kind of model, 1, and the RBF kernel, 1.
const header = "GKCL\x01\x01\x01"

// maxClasses bounds the classes of a saved SVM, so that counting their pairs cannot overflow.
const maxClasses = 2048

// MarshalBinary saves an SVM with the RBF kernel. It writes the header; γ (float64);
// the number of classes (uint32); the pairs' biases (a list of float64); the dimension
// (uint32); the support vectors (a list of float64); where each pair's terms end (a
// list of uint32); each term's support vector (a list of uint32) and its weight (a
// list of float64); and the CRC-32 (IEEE) of all that. Numbers are little-endian,
// and a list is its length (uint32) and its elements.
func (m *SVM) MarshalBinary() ([]byte, error) {
	if m.kernel.kind != RBF {
		return nil, errors.New("classify: only an SVM that is trained with the RBF kernel can be saved")
	}
	data := appendValues([]byte(header), m.kernel.gamma)
	data = appendList(appendValues(data, uint32(m.classes)), m.bias)
	data = appendValues(data, uint32(m.Dim()), uint32(m.Dim()*len(m.basis)))
	for _, p := range m.basis {
		data = appendValues(data, p.x...)
	}
	data = appendList(appendList(appendList(data, m.ends), m.vectors), m.weights)
	return appendValues(data, crc32.ChecksumIEEE(data)), nil
}

func appendValues[E uint32 | float64](data []byte, values ...E) []byte {
	data, _ = binary.Append(data, binary.LittleEndian, values) // fails only for other types
	return data
}

func appendList[E uint32 | float64](data []byte, values []E) []byte {
	return appendValues(appendValues(data, uint32(len(values))), values...)
}

// UnmarshalBinary loads what MarshalBinary saved. On an error it leaves m as it was.
func (m *SVM) UnmarshalBinary(data []byte) error {
	end := len(data) - crc32.Size
	if end < len(header) || !bytes.HasPrefix(data, []byte(header)) || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return errors.New("classify: the saved SVM is damaged, cut short or of another version")
	}
	r := bytes.NewReader(data[len(header):end])
	s := SVM{kernel: kernelFunc{RBF, readValue[float64](r)}, classes: int(readValue[uint32](r)), bias: readList[float64](r)}
	dim, values := int(readValue[uint32](r)), readList[float64](r)
	s.ends, s.vectors, s.weights = readList[uint32](r), readList[uint32](r), readList[float64](r)
	pairs := s.classes * (s.classes - 1) / 2
	sound := r.Len() == 0 && s.classes >= 2 && s.classes <= maxClasses && len(s.bias) == pairs && dim > 0 && len(values)%dim == 0 &&
		len(s.ends) == pairs && slices.IsSorted(s.ends) && int(s.ends[pairs-1]) == len(s.vectors) && len(s.weights) == len(s.vectors) &&
		len(s.vectors) > 0 && int64(slices.Max(s.vectors)) < int64(len(values)/dim)
	if !sound {
		return errors.New("classify: the parts of the saved SVM do not fit together")
	}
	for x := range slices.Chunk(values, dim) {
		s.basis = append(s.basis, newPoint(x))
	}
	*m = s
	return nil
}

// readValue returns 0 at the end of the data. No list that follows then has the length that it must.
func readValue[E uint32 | float64](r io.Reader) (value E) {
	_ = binary.Read(r, binary.LittleEndian, &value)
	return value
}

// readList returns nil for a list that is longer than the data.
func readList[E uint32 | float64](r *bytes.Reader) []E {
	n := int64(readValue[uint32](r))
	if n*int64(binary.Size(E(0))) > int64(r.Len()) {
		return nil
	}
	values := make([]E, n)
	_ = binary.Read(r, binary.LittleEndian, values)
	return values
}
