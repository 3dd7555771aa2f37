package learned

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/extract/learned/internal/neural"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/imu"
)

// Recipe is the [extract.Recipe] whose raw features are a network's outputs. The
// zero value has no network, and serves only to pass to [extract.Load].
type Recipe struct {
	network *neural.Network
	weights []byte
}

// Name returns "neural".
func (Recipe) Name() string { return "neural" }

// Cut returns 4 s every second.
func (Recipe) Cut() features.Cut { return cut }

// Weights returns the network as a safetensors file.
func (r Recipe) Weights() []byte { return slices.Clone(r.weights) }

// WithWeights implements [extract.Weighted].
func (Recipe) WithWeights(weights []byte) (extract.Recipe, error) {
	n, err := neural.Read(weights)
	if err != nil {
		return nil, fmt.Errorf("learned: bad file of weights: %w", err)
	}
	if n.Input != inputSignal && n.Input != inputStride {
		return nil, fmt.Errorf("learned: the network reads %.32q, but must read %q or %q", n.Input, inputSignal, inputStride)
	}
	if n.Samples != segmentSamples || n.Outputs() > extract.MaxFeatures {
		return nil, fmt.Errorf("learned: the network turns %d samples into %d values, but must turn %d into at most %d",
			n.Samples, n.Outputs(), segmentSamples, extract.MaxFeatures)
	}
	canonical, err := n.MarshalBinary()
	return Recipe{n, canonical}, err
}

// Start implements [extract.Recipe].
func (r Recipe) Start(s imu.Sensors) extract.Describe {
	return func(w *extract.Walking) (raw, mirror []float64) {
		clip := clipOf(r.network.Architecture, s, w)
		return r.outputs(clip, false), r.outputs(clip, true)
	}
}

// outputs runs the network on the middle of a clip, or of its mirror image.
func (r Recipe) outputs(clip neural.Clip, mirror bool) []float64 {
	n := r.network
	segment, outputs := make([]float32, segmentSamples*n.Channels), make([]float32, n.Outputs())
	clip.Middle(segment, n.Channels, step, mirror)
	n.Embed(outputs, segment)
	vector := make([]float64, len(outputs))
	for i, v := range outputs {
		vector[i] = float64(v)
	}
	return vector
}

// Embed returns the network's own outputs for each second of walking in a
// recording, as the IECO paper uses them: with no projection, and no check of the
// position.
func (r Recipe) Embed(recording imu.Recording) (vectors [][]float64, err error) {
	if r.network == nil {
		return nil, errors.New("learned: the recipe has no network; take it from a loaded model")
	}
	err = eachWalking(recording, 1, func(w *extract.Walking) {
		vectors = append(vectors, r.outputs(clipOf(r.network.Architecture, recording.Sensors, w), false))
	})
	return vectors, err
}
