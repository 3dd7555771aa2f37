package neural

import "github.com/gaitkey/gaitkey/extract/learned/internal/kernel"

// linear is a matrix W of outputs × inputs, and a copy of it for products in the other direction.
type linear struct {
	plain, transposed kernel.Matrix
	memory            pass
}

func (l *linear) load(w kernel.Matrix) {
	l.memory.used = 0
	l.plain, l.transposed = w, l.memory.transposed(w)
}

// apply sets y = x·Wᵀ + c.
func (l *linear) apply(y, x, c kernel.Matrix) { kernel.Product(y, x, l.transposed, c) }

// carry sets dx = dy·W + c.
func (l *linear) carry(dx, dy, c kernel.Matrix) { kernel.Product(dx, dy, l.plain, c) }

// learn sets dw = dyᵀ·x, the gradient at W.
func learn(dw []float32, x, dy kernel.Matrix) {
	kernel.TransposedProduct(kernel.Dense(dw, x.Cols), dy, x, kernel.Matrix{})
}

// linear adds a matrix of weights.
func (l *layout) linear(name string, inputs, outputs int) (parameter, *linear) {
	weight, w := l.random(name, inputs, outputs, inputs), new(linear)
	l.onLoad = append(l.onLoad, func() { w.load(kernel.Dense(weight.in(l.weights), inputs)) })
	return weight, w
}

// dense is y = x·Wᵀ + bias, at every step.
func (l *layout) dense(name string, inputs, outputs int) layer {
	weight, w := l.linear(name+".weight", inputs, outputs)
	bias := l.random(name+".bias", inputs, outputs)
	return func(p *pass, x tensor) (tensor, backward) {
		y := p.tensor(x.sequences(), x.steps, outputs)
		w.apply(y.Matrix, x.Matrix, kernel.Repeat(bias.in(l.weights), y.Rows))
		return y, func(dy tensor) (dx tensor) {
			sumColumns(bias.in(p.gradient), dy.Matrix)
			learn(weight.in(p.gradient), x.Matrix, dy.Matrix)
			if !x.input {
				dx = p.like(x)
				w.carry(dx.Matrix, dy.Matrix, kernel.Matrix{})
			}
			return dx
		}
	}
}

// unfold starts a branch. It cuts groups of width channels out of the input, from the
// channel first on, and makes each group a sequence of its own. It then lays each run of
// length samples out as one step, every hop samples, so a dense layer after it is a convolution.
func unfold(first, groups, width, length, hop int) layer {
	return func(p *pass, x tensor) (tensor, backward) {
		y := p.tensor(x.sequences()*groups, (x.steps-length)/hop+1, length*width)
		y.input = true
		group := p.matrix(x.steps, width)
		for s := range y.sequences() {
			copyRows(group, x.sequence(s/groups).Columns(first+s%groups*width, width))
			copyRows(y.sequence(s), kernel.Matrix{Data: group.Data, Cols: y.Cols, Stride: hop * width})
		}
		return y, func(tensor) tensor { return tensor{} }
	}
}
