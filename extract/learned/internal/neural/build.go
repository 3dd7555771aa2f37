package neural

import (
	"cmp"
	"errors"
	"fmt"
)

// Limits on an architecture, well above the paper's. They bound the memory that
// a weights file can ask for.
const (
	maxSamples = 1000
	maxDepth   = 8    // blocks, or layers of LSTM
	maxFilters = 1024 // also LSTM units
	maxWidth   = 4096 // of a dense layer's output
	maxFlat    = 1 << 16
	maxWeights = 1 << 24
)

// limits remembers the first size that was out of its range.
type limits struct{ err error }

// clamp returns value, brought within a range, so that building can safely go on to its end.
func (l *limits) clamp(what string, value, low, high int) int {
	if value < low || value > high {
		l.err = cmp.Or(l.err, fmt.Errorf("%s is %d, but must be from %d to %d", what, value, low, high))
	}
	return min(max(value, low), high)
}

// build gives the network its branches, without weights.
func (n *Network) build() error {
	switch {
	case n.Channels != 3 && n.Channels != 6:
		return fmt.Errorf("channels is %d, but must be 3 or 6", n.Channels)
	case n.CNN.Outputs == 0 && n.LSTM.Outputs == 0:
		return errors.New("neither branch has outputs")
	case !(n.CNN.Dropout >= 0 && n.CNN.Dropout < 1):
		return fmt.Errorf("dropout is %g, but must be from 0 to below 1", n.CNN.Dropout)
	}
	var lim limits
	samples := lim.clamp("samples", n.Samples, 1, maxSamples)
	build := func(name string, outputs int, body func(*layout, *limits, int, int) (layer, int)) *branch {
		b := &branch{outputs: lim.clamp("the number of outputs", outputs, 0, maxWidth)}
		if b.outputs > 0 {
			layers, width := body(&b.layout, &lim, n.Channels, samples)
			b.run = chain(layers, b.dense(name+".output", width, b.outputs), tanh)
			lim.clamp("the number of weights", b.size, 1, maxWeights)
		}
		return b
	}
	n.branches = [...]*branch{build("cnn", n.CNN.Outputs, n.CNN.body), build("lstm", n.LSTM.Outputs, n.LSTM.body)}
	return lim.err
}

// body returns all but the output layer, and the number of values that this gives.
func (c CNN) body(l *layout, lim *limits, channels, samples int) (_ layer, width int) {
	lim.clamp("the number of blocks", len(c.Blocks), 1, maxDepth)
	var layers []layer
	steps, sequences := samples, 1
	for i, block := range c.Blocks[:min(len(c.Blocks), maxDepth)] {
		name, longest := fmt.Sprint("cnn.", i), maxTaps
		if i == 0 {
			longest = samples
		}
		filters, taps := lim.clamp("filters", block.Filters, 1, maxFilters), lim.clamp("kernel", block.Kernel, 1, longest)
		padding := lim.clamp("padding", block.Padding, 0, min(i, 1)*(taps-1))
		steps += 2*padding - taps + 1
		var pool []layer
		if block.Pool {
			steps, pool = steps/2, []layer{maxPool}
		}
		steps = lim.clamp("the number of steps left", steps, 1, 4*maxSamples)
		// activated adds the rest of the block to its convolution.
		activated := func(name string, convolution ...layer) layer {
			return chain(chain(convolution...), relu, l.batchNorm(name+".norm", filters), chain(pool...))
		}
		switch {
		case i > 0:
			layers = append(layers, activated(name, l.convolution(name+".conv", width, filters, taps, padding)))
		case c.AxesApart:
			var sensors []layer
			for sensor, suffix := range []string{".acc", ".gyro"}[:channels/3] {
				sensors = append(sensors, activated(name+suffix, unfold(3*sensor, 3, 1, taps, 1), l.dense(name+suffix+".conv", taps, filters)))
			}
			layers, steps, sequences = append(layers, fork(sensors...)), steps*len(sensors), 3
		default:
			layers = append(layers, activated(name, unfold(0, 1, channels, taps, 1), l.dense(name+".conv", taps*channels, filters)))
		}
		width = filters
	}

	pooled := lim.clamp("the average pool", c.AveragePool, 0, steps)
	if pooled == 0 {
		layers, steps = append(layers, statisticsPool), 2
	} else {
		layers, steps = append(layers, averagePool(pooled)), steps/pooled
	}
	width = lim.clamp("the number of pooled values", width*sequences*steps, 1, maxFlat)
	layers = append(layers, flatten(width), dropout(c.Dropout))
	if c.Hidden != 0 {
		hidden := lim.clamp("the hidden layer's width", c.Hidden, 1, maxWidth)
		layers, width = append(layers, l.dense("cnn.hidden", width, hidden), relu), hidden
	}
	return chain(layers...), width
}

func (r LSTM) body(l *layout, lim *limits, channels, samples int) (_ layer, width int) {
	step, units := lim.clamp("the LSTM's step", r.Step, 1, samples), lim.clamp("the number of LSTM units", r.Hidden, 1, maxFilters)
	var stacks []layer
	for channel := range channels {
		stack, inputs := unfold(channel, 1, 1, step, step), step
		for i := range lim.clamp("the number of LSTM layers", r.Layers, 1, maxDepth) {
			stack, inputs = chain(stack, l.lstm(fmt.Sprint("lstm.", channel, ".", i), inputs, units)), units
		}
		stacks = append(stacks, chain(stack, lastStep))
	}
	return chain(fork(stacks...), flatten(channels*units)), channels * units
}
