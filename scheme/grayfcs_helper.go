package scheme

import (
	"encoding/binary"
	"math"

	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/internal/record/field"
	"github.com/gaitkey/gaitkey/lda"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/stage"
)

// GrayFCSHelper is what the helper data of [GrayFCS] holds, for audits.
type GrayFCSHelper struct {
	ChainHelper
	// Dim is the dimension of the vectors.
	Dim int
	// Components are the values that are quantized.
	Components []GrayComponent
	Quantizer  Quantizer
	// Commitment has the code, and Offset is its codeword XOR the user's bits.
	Commitment fcs.Binary
	Offset     []byte

	flags byte
}

// GrayComponent is a direction's projection plus a shift.
type GrayComponent struct {
	lda.Direction
	Shift float64
}

// The flags that follow customQuantizer and customCode.
const (
	grayPlainBinary = 4 << iota
	grayCyclic      // components count modulo 1
	grayByDirection // vectors are scaled to length 1
	grayFlagsEnd
)

type grayHeader struct {
	Flags, Bits      byte
	N, K, Dim, Terms uint16
}

const grayShiftSize, grayTermSize = 8, 2 + 4

func (s GrayFCS) flags() byte {
	q := s.quantizer()
	isGray, isBinary := q == quantize.Gray{Bits: q.Width()}, q == quantize.Binary{Bits: q.Width()}
	flags := customFlags(!isGray && !isBinary, s.Code)
	if isBinary {
		flags |= grayPlainBinary
	}
	if !s.MinMax {
		flags |= grayCyclic
	}
	return flags
}

// marshal returns the helper data, up to where the offset begins. It pads each
// component to terms with zero weights, so that the length does not show which were kept.
func (s GrayFCS) marshal(e *enrolment, components stage.State, terms int) []byte {
	dim, flags := len(e.template), s.flags()
	if e.byDirection {
		flags |= grayByDirection
	}
	data := startHelper(grayHeader{flags, byte(s.quantizer().Width()), uint16(s.Code.N()), uint16(s.Code.K()), uint16(dim), uint16(terms)})
	for _, row := range components {
		shift := row[dim]
		if !s.MinMax {
			_, shift = math.Modf(shift) // the whole part would tell where the template lies
		}
		data = binary.BigEndian.AppendUint64(data, math.Float64bits(shift))
		unused := terms
		for feature, weight := range row[:dim] {
			if weight != 0 {
				data = binary.BigEndian.AppendUint16(data, uint16(feature))
				data = field.AppendFloat32(data, weight)
				unused--
			}
		}
		data = append(data, make([]byte, unused*grayTermSize)...)
	}
	return data
}

// Parse returns what helper holds. The result shares its memory.
func (s GrayFCS) Parse(helper []byte) (*GrayFCSHelper, error) {
	var header grayHeader
	body, err := helperHeader(helper, &header)
	if err != nil {
		return nil, err
	}
	h, err := s.stagesOf(header)
	if err != nil {
		return nil, err
	}
	count, err := components(h.Quantizer, h.Commitment)
	terms := int(header.Terms)
	if err != nil || header.Flags >= grayFlagsEnd || len(body)/count < grayShiftSize+terms*grayTermSize {
		return nil, errDamaged
	}
	in := &field.Reader{Rest: body}
	h.Components = make([]GrayComponent, count)
	for i := range h.Components {
		c := &h.Components[i]
		c.Shift, c.Features, c.Weights = in.Float64(), make([]int, terms), make([]float64, terms)
		for j := range terms {
			c.Features[j], c.Weights[j] = in.Count(2, 0, h.Dim-1), in.Float32()
		}
	}
	if in.Bad {
		return nil, errDamaged
	}
	h.Offset = in.Rest
	h.ChainHelper = ChainHelper{h.Dim, h.flags&grayByDirection != 0, h.project, h.Quantizer, h.Commitment, h.Offset}
	if h.flags&grayCyclic != 0 {
		h.quantizer = cyclic{h.Quantizer}
	}
	return h, nil
}

func (h *GrayFCSHelper) project(x []float64) ([]float64, error) {
	values := make([]float64, len(h.Components))
	for i, c := range h.Components {
		values[i] = c.Project(x) + c.Shift
	}
	return values, nil
}

// stagesOf returns a helper with the quantizer and the code that header names.
func (s GrayFCS) stagesOf(header grayHeader) (h *GrayFCSHelper, err error) {
	h = &GrayFCSHelper{flags: header.Flags, Dim: int(header.Dim), Quantizer: quantize.Gray{Bits: int(header.Bits)}}
	switch {
	case (h.flags^s.flags())&(customQuantizer|customCode) != 0:
		return nil, errOtherStages
	case h.flags&customQuantizer != 0:
		h.Quantizer = s.Quantizer
	case h.flags&grayPlainBinary != 0:
		h.Quantizer = quantize.Binary{Bits: int(header.Bits)}
	}
	if h.Quantizer.Width() != int(header.Bits) {
		return nil, errOtherStages
	}
	h.Commitment.Code, err = storedCode(header.N, header.K, s.Code, defaultGrayCode)
	return h, err
}
