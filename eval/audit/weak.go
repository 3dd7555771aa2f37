package audit

import (
	"bytes"
	"io"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/rp"
	"github.com/gaitkey/gaitkey/scheme"
	"github.com/gaitkey/gaitkey/stage"
)

// sharedProjection is a linear transform that is the same in every record.
type sharedProjection stage.State

func (p sharedProjection) Fit(_ io.Reader, _, _ [][]float64) (stage.State, error) {
	return stage.State(p), nil
}

// plainCommitment is the textbook fuzzy commitment, on the signs of a projection that all records share.
func (s *study) plainCommitment(code fcs.Code) scheme.Chain {
	state := must(rp.Gaussian{Rows: code.N()}.Fit(s.random("shared projection", 0), s.population[:1], nil))
	return scheme.Chain{Transforms: []stage.Transform{sharedProjection(state)}, Binding: fcs.Binary{Code: code}}
}

// chunkedCode repeats each message bit, so that each chunk decodes on its own.
type chunkedCode struct{ chunks, repeats int }

func (c chunkedCode) N() int { return c.chunks * c.repeats }
func (c chunkedCode) K() int { return c.chunks }

func (c chunkedCode) Encode(message []byte) ([]byte, error) {
	return collect(indices(c.N()), func(i int) byte { return message[i/c.repeats] }), nil
}

func (c chunkedCode) Decode(word []byte) (message []byte, ok bool, err error) {
	for chunk := range slices.Chunk(word, c.repeats) {
		message = append(message, byte(2*bytes.Count(chunk, []byte{1})/(c.repeats+1)))
	}
	return message, true, nil
}

// offCentre gives everyone's features a large common part.
func offCentre(x []float64) []float64 {
	moved := collect(x, func(v float64) float64 { return v + 2/math.Sqrt(float64(len(x))) })
	return vec.Unit(moved, moved)
}

// withMagnitudes makes a third of the features the magnitudes of pairs of the
// others, centred and scaled as a whitening would leave them. It keeps no more
// features than a record shows, since a random half of them would hide the relation.
func withMagnitudes(x []float64) []float64 {
	x = vec.Unit(nil, x[:min(len(x), bch.MaxSoftLength)])
	third, unit := len(x)/3, 1/math.Sqrt(float64(len(x)))
	mean, deviation := math.Sqrt(math.Pi/2), math.Sqrt(2-math.Pi/2) // Rayleigh's
	for i := range third {
		x[2*third+i] = (math.Hypot(x[2*i], x[2*i+1]) - mean*unit) / deviation
	}
	return vec.Unit(x, x)
}

// zeros is a broken source of salts.
type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
