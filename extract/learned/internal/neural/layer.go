package neural

import (
	"slices"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// layer is one step of a branch. It may overwrite x, and may be called from many
// goroutines at once.
type layer func(p *pass, x tensor) (y tensor, back backward)

// backward takes the loss's gradient at a layer's output, which it may
// overwrite. It stores the gradient at the layer's weights in the pass, and
// returns that at the layer's input.
type backward func(dy tensor) (dx tensor)

// chain runs layers one after another.
func chain(layers ...layer) layer {
	return func(p *pass, x tensor) (tensor, backward) {
		tape := make([]backward, len(layers))
		for i, l := range layers {
			x, tape[i] = l(p, x)
		}
		return x, func(dy tensor) tensor {
			for _, back := range slices.Backward(tape) {
				dy = back(dy)
			}
			return dy
		}
	}
}

// fork gives the network's input to several layers, and joins their outputs,
// which have one shape, along time.
func fork(layers ...layer) layer {
	return func(p *pass, x tensor) (tensor, backward) {
		parts, tape := make([]tensor, len(layers)), make([]backward, len(layers))
		for i, l := range layers {
			parts[i], tape[i] = l(p, x)
		}
		size := parts[0].flat().Cols
		y := p.tensor(parts[0].sequences(), len(parts)*parts[0].steps, parts[0].Cols)
		for i, part := range parts {
			copyRows(y.flat().Columns(i*size, size), part.flat())
		}
		return y, func(dy tensor) tensor {
			for i, back := range tape {
				dPart := p.like(parts[i])
				copyRows(dPart.flat(), dy.flat().Columns(i*size, size))
				back(dPart)
			}
			return tensor{}
		}
	}
}

// relu is y = max(x, 0).
func relu(p *pass, x tensor) (tensor, backward) {
	zero := p.constant(x.Matrix, 0)
	kernel.Max(x.Matrix, x.Matrix, zero)
	return x, func(dy tensor) tensor {
		kernel.Where(dy.Matrix, x.Matrix, zero, dy.Matrix)
		return dy
	}
}

// tanh is y = tanh(x).
func tanh(_ *pass, x tensor) (tensor, backward) {
	kernel.Tanh(x.Matrix, x.Matrix)
	return x, func(dy tensor) tensor {
		kernel.TanhSlope(dy.Matrix, x.Matrix, dy.Matrix)
		return dy
	}
}

// dropout zeroes each value with probability rate in training, and scales the
// others to keep the mean.
func dropout(rate float32) layer {
	return func(p *pass, x tensor) (tensor, backward) {
		if !p.training() || rate == 0 {
			return x, func(dy tensor) tensor { return dy }
		}
		mask, y := p.like(x), p.like(x)
		for i := range mask.Data {
			mask.Data[i] = p.rand.Float32()
		}
		kernel.Where(mask.Matrix, mask.Matrix, p.constant(x.Matrix, rate), p.constant(x.Matrix, 1/(1-rate)))
		kernel.Mul(y.Matrix, x.Matrix, mask.Matrix)
		return y, func(dy tensor) tensor {
			kernel.Mul(dy.Matrix, dy.Matrix, mask.Matrix)
			return dy
		}
	}
}
