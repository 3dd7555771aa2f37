package neural

import (
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// Branch names one half of a network.
type Branch int

// The branches, in the order of their outputs.
const (
	Convolutional Branch = iota
	Recurrent
)

// String returns "CNN" or "LSTM".
func (b Branch) String() string { return [...]string{"CNN", "LSTM"}[b] }

type branch struct {
	layout
	run     layer
	outputs int
	passes  sync.Pool
}

// embed writes the outputs for x to the rows of dst.
func (b *branch) embed(dst kernel.Matrix, x tensor) {
	p, ok := b.passes.Get().(*pass)
	if !ok {
		p = new(pass)
	}
	defer b.passes.Put(p)
	for at := 0; at < dst.Rows; at += shardSize {
		n := min(shardSize, dst.Rows-at)
		p.used = 0
		y, _ := b.run(p, x.part(at, n))
		copyRows(dst.Slice(at, n), y.Matrix)
	}
}

// Network turns segments of walking into vectors. It is safe for concurrent
// use, except while a [Trainer] changes it.
type Network struct {
	Architecture            // must not be changed
	branches     [2]*branch // one that is left out has no outputs and no weights
}

// New returns an untrained network, with weights drawn from seed.
func New(a Architecture, seed uint64) (*Network, error) {
	n := &Network{Architecture: a}
	if err := n.build(); err != nil {
		return nil, err
	}
	for i, b := range n.branches {
		b.load(b.draw(rand.New(rand.NewPCG(seed, uint64(i)))))
	}
	return n, nil
}

// Outputs returns the length of a segment's vector.
func (n *Network) Outputs() int { return n.CNN.Outputs + n.LSTM.Outputs }

// Embed fills dst with each segment's vector: the CNN's outputs and then the
// LSTM's, all between −1 and 1. Segments follow one another, each as Samples
// rows of Channels values. It runs on the calling goroutine.
func (n *Network) Embed(dst, segments []float32) {
	x := tensor{Matrix: kernel.Dense(segments, n.Channels), steps: n.Samples}
	for i, b := range n.branches {
		if b.outputs > 0 {
			b.embed(kernel.Dense(dst, n.Outputs()).Columns(i*n.CNN.Outputs, b.outputs), x)
		}
	}
}

const weightsFormat = "gaitkey-network/1"

// MarshalBinary returns the architecture and the weights as a safetensors file.
func (n *Network) MarshalBinary() ([]byte, error) {
	return encodeSafetensors(weightsFormat, n.Architecture, &n.branches[Convolutional].layout, &n.branches[Recurrent].layout)
}

// Read reads what [Network.MarshalBinary] wrote. It takes at most 64 MiB of
// weights, four times the paper's network.
func Read(file []byte) (*Network, error) {
	n := new(Network)
	all, err := decodeSafetensors(file, maxWeights, weightsFormat, &n.Architecture)
	if err == nil {
		err = n.build()
	}
	if err != nil {
		return nil, err
	}
	for _, b := range n.branches {
		if err := all.take(&b.layout); err != nil {
			return nil, err
		}
	}
	if len(all) > 0 {
		return nil, fmt.Errorf("it has %d arrays that its architecture does not use", len(all))
	}
	return n, nil
}
