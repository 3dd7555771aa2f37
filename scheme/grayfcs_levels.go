package scheme

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/internal/secret"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/stage"
)

const (
	// edgeLikeness is the correlation with the user at which half of all probes
	// decode. Lower values refuse the user less, and let more strangers through
	// to the record's own threshold.
	edgeLikeness = 0.5
	// edgeProbes and edgeSteps trade the time to enrol against how well that is met.
	edgeProbes = 32
	edgeSteps  = 9
)

// cyclic quantizes values modulo 1, so the highest level lies next to the lowest.
// A Gray code's last word differs from its first in one bit, like any neighbours.
type cyclic struct{ Quantizer }

func (c cyclic) Quantize(values []float64) ([]byte, error) {
	fractions := make([]float64, len(values))
	defer clear(fractions)
	for i, v := range values {
		fractions[i] = v - math.Floor(v)
	}
	return c.Quantizer.Quantize(fractions)
}

// centred is the transform that puts the person's mean in the middle of a random
// level of each component. It finds by bisection how wide the levels must be, in
// the others' standard deviations, for probes at the edge to decode half the time.
type centred struct {
	quantizer cyclic
	binding   stage.Binding
}

func (c centred) Fit(random io.Reader, own, others [][]float64) (stage.State, error) {
	var seed [32]byte
	if err := secret.Draw(random, seed[:]); err != nil {
		return nil, fmt.Errorf("scheme: drawing levels: %w", err)
	}
	standard, err := stage.Standard{}.Fit(nil, own, others)
	if err != nil {
		return nil, err
	}
	source, template := rand.NewChaCha8(seed), vec.Mean(own)
	defer clear(template)
	draw, levels := rand.New(source), math.Ldexp(1, c.quantizer.Width())
	dim := len(template)
	places, state := make([]float64, dim), vec.Rows(dim, dim+1)
	defer clear(places)
	for j := range places {
		places[j] = (math.Floor(draw.Float64()*levels) + 0.5) / levels
	}
	lay := func(width float64) stage.State {
		for j, row := range state {
			row[j] = standard[j][j] / (levels * width)
			row[dim] = places[j] - row[j]*template[j]
		}
		return state
	}

	vectors := append([][]float64{template}, edge(template, others)...)
	narrow, wide := 1.0/16, 16.0
	for range edgeSteps {
		width := math.Sqrt(narrow * wide)
		values, _ := stage.Apply(c, lay(width), vectors) // the state has their dimension
		decoded, err := c.decoded(source, values[0], values[1:])
		vec.Wipe(values)
		if err != nil {
			return nil, err
		}
		if 2*decoded < edgeProbes {
			narrow = width
		} else {
			wide = width
		}
	}
	return lay(wide), nil
}

// decoded binds a message to the template, and counts the probes that give it back.
func (c centred) decoded(random io.Reader, template []float64, probes [][]float64) (count int, err error) {
	same := func(x []float64) ([]float64, error) { return slices.Clone(x), nil }
	h := ChainHelper{dim: len(template), values: same, quantizer: c.quantizer, binding: c.binding}
	bound, message, err := h.complete(random, nil, template)
	if err != nil {
		return 0, err
	}
	h.bound = bound
	for _, probe := range probes {
		got, ok, err := h.Open(probe)
		if err != nil {
			return 0, err
		}
		if ok && bytes.Equal(got, message) {
			count++
		}
	}
	return count, nil
}

// edge returns walkers who are part the user and part one of the others.
func edge(template []float64, others [][]float64) [][]float64 {
	centre, rest := vec.Mean(others), math.Sqrt(1-edgeLikeness*edgeLikeness)
	probes := vec.Rows(edgeProbes, len(centre))
	for i, probe := range probes {
		floats.AddScaled(probe, 1-edgeLikeness-rest, centre)
		floats.AddScaled(probe, edgeLikeness, template)
		floats.AddScaled(probe, rest, others[i*len(others)/edgeProbes])
	}
	return probes
}
