package scheme

import (
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/gaitkey/gaitkey/internal/record/field"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/stage"
)

// ChainHelper is a chain as one enrolment fitted it, read from its helper data. It
// serves for measuring distances between readings, and for trying many probes.
type ChainHelper struct {
	dim int
	// byDirection says that probes are first scaled to length 1.
	byDirection bool
	// values runs the transforms. It may change x, and returns memory of its own.
	values    func(x []float64) ([]float64, error)
	quantizer Quantizer
	binding   stage.Binding
	bound     []byte // the binding's own helper data
}

// Values returns what the transforms make of a vector, as the quantizer gets it.
func (h *ChainHelper) Values(vector []float64) ([]float64, error) {
	if h.values == nil {
		return nil, errUnparsed
	}
	if len(vector) != h.dim || !vec.Finite(vector) {
		return nil, fmt.Errorf("scheme: a probe must be %d finite numbers, like the enrolled vectors", h.dim)
	}
	vector = slices.Clone(vector)
	defer clear(vector)
	if h.byDirection {
		vec.Unit(vector, vector)
	}
	return h.values(vector)
}

// Bits returns the reading that a vector gives.
func (h *ChainHelper) Bits(vector []float64) ([]byte, error) {
	values, err := h.Values(vector)
	if err != nil {
		return nil, err
	}
	defer clear(values)
	bits, err := h.quantizer.Quantize(values)
	return bits[:min(len(bits), h.binding.ReadingBits())], err
}

// Open returns the message that one probe gives, and whether it decoded.
func (h *ChainHelper) Open(probe []float64) (message []byte, ok bool, err error) {
	bits, err := h.Bits(probe)
	if err != nil {
		return nil, false, err
	}
	defer clear(bits)
	return h.binding.Recover(h.bound, bits)
}

// complete binds the template's reading, and appends the binding's helper data to
// head, from which h was parsed. So Bind reads a vector exactly as Recover will.
func (h *ChainHelper) complete(rand io.Reader, head []byte, template []float64) (helper, message []byte, err error) {
	bits, err := h.Bits(template)
	if err != nil {
		return nil, nil, err
	}
	defer clear(bits)
	bound, message, err := h.binding.Bind(rand, bits)
	if err != nil {
		return nil, nil, err
	}
	return append(head, bound...), message, nil
}

// opener is the parsed helper data of a chain.
type opener interface {
	Open(probe []float64) (message []byte, ok bool, err error)
}

// firstDecoded returns the message of the first probe that decodes. It opens them all and
// chooses by a masked copy, so that neither the time nor an address tells which that was.
func firstDecoded[H opener](parse func([]byte) (H, error), helper []byte, probes [][]float64) (message []byte, ok bool, err error) {
	h, err := parse(helper)
	if err != nil {
		return nil, false, err
	}
	if len(probes) == 0 {
		return nil, false, errNoProbe
	}
	for _, probe := range slices.Backward(probes) {
		candidate, decoded, err := h.Open(probe)
		defer clear(candidate)
		if err != nil {
			clear(message)
			return nil, false, err
		}
		// A BCH code's messages all have one length. A caller's own Binding may fail with none.
		if len(candidate) != len(message) && (decoded || !ok) {
			clear(message)
			message = make([]byte, len(candidate))
		}
		take := 0
		if decoded {
			take, ok = 1, true
		}
		if len(candidate) == len(message) {
			subtle.ConstantTimeCopy(take, message, candidate)
		}
	}
	return message, ok, nil
}

// chainHeader starts a chain's helper data. Its last three fields catch most
// attempts to recover with another chain.
type chainHeader struct {
	ByDirection                         bool
	Dim, Transforms, Width, ReadingBits uint32
}

func (c Chain) header(byDirection bool, dim uint32) chainHeader {
	return chainHeader{byDirection, dim, uint32(len(c.Transforms)), uint32(orSign(c.Quantizer).Width()), uint32(c.Binding.ReadingBits())}
}

// Parse returns what the helper data of Bind holds. The result shares its memory.
func (c Chain) Parse(helper []byte) (*ChainHelper, error) {
	transforms, err := c.transforms()
	if err != nil {
		return nil, err
	}
	var header chainHeader
	body, err := helperHeader(helper, &header)
	if err != nil {
		return nil, err
	}
	if header != c.header(header.ByDirection, header.Dim) {
		return nil, errOtherStages
	}
	in := &field.Reader{Rest: body}
	var steps []step
	for _, t := range transforms {
		if !joins(steps, t) {
			steps = append(steps, step{t, parseState(in)})
		}
	}
	if in.Bad {
		return nil, errDamaged
	}
	values := func(x []float64) ([]float64, error) {
		for _, s := range steps {
			images, err := stage.Apply(s.transform, s.state, [][]float64{x})
			if err != nil {
				return nil, err
			}
			x = images[0]
			defer clear(x)
		}
		return slices.Clone(x), nil
	}
	return &ChainHelper{int(header.Dim), header.ByDirection, values, orSign(c.Quantizer), c.Binding, in.Rest}, nil
}

func appendState(data []byte, state stage.State) []byte {
	data = binary.BigEndian.AppendUint32(data, uint32(len(state)))
	for _, row := range state {
		data = binary.BigEndian.AppendUint32(data, uint32(len(row)))
		data = field.AppendFloat32(data, row...)
	}
	return data
}

// parseState takes no more memory than the data allows: each row and each value has four bytes there.
func parseState(in *field.Reader) stage.State {
	state := make(stage.State, in.Count(4, 0, len(in.Rest)/4))
	for j := range state {
		state[j] = field.Vector(in.Count(4, 0, len(in.Rest)/4), in.Float32)
	}
	return state
}
