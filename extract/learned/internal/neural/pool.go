package neural

import "github.com/gaitkey/gaitkey/extract/learned/internal/kernel"

// maxPool keeps the larger of each two steps. An odd last step is dropped.
func maxPool(p *pass, x tensor) (tensor, backward) {
	y := p.tensor(x.sequences(), x.steps/2, x.Cols)
	pairs := func(t tensor, s int) (even, odd kernel.Matrix) {
		return t.sequence(s).Every(0, 2, y.steps), t.sequence(s).Every(1, 2, y.steps)
	}
	for s := range y.sequences() {
		even, odd := pairs(x, s)
		kernel.Max(y.sequence(s), odd, even)
	}
	return y, func(dy tensor) tensor {
		dx := p.like(x)
		for s := range y.sequences() {
			even, odd := pairs(x, s)
			dEven, dOdd := pairs(dx, s)
			clear(dx.sequence(s).Row(x.steps - 1))
			kernel.Where(dOdd, odd, even, dy.sequence(s))
			kernel.Sub(dEven, dy.sequence(s), dOdd)
		}
		return dx
	}
}

// averagePool averages each run of width steps. Steps left over are dropped.
func averagePool(width int) layer {
	return func(p *pass, x tensor) (tensor, backward) {
		y := p.tensor(x.sequences(), x.steps/width, x.Cols)
		run := func(t tensor, row int) kernel.Matrix { return t.sequence(row/y.steps).Slice(row%y.steps*width, width) }
		perStep := p.constant(y.Matrix, 1/float32(width))
		for row := range y.Rows {
			sumColumns(y.Row(row), run(x, row))
		}
		kernel.Mul(y.Matrix, y.Matrix, perStep)
		return y, func(dy tensor) tensor {
			dx := p.zerosLike(x)
			for row := range y.Rows {
				kernel.Mul(run(dx, row), kernel.Repeat(dy.Row(row), width), perStep.Slice(0, width))
			}
			return dx
		}
	}
}

// statisticsPool reduces a sequence to two steps: each channel's mean and its
// standard deviation. Neither depends on where in a stride the sequence starts.
func statisticsPool(p *pass, x tensor) (tensor, backward) {
	y := p.tensor(x.sequences(), 2, x.Cols)
	for s := range y.sequences() {
		sigma := y.Row(2*s + 1)
		moments(y.Row(2*s), sigma, x.sequence(s))
		for i, variance := range sigma {
			sigma[i] = deviation(variance)
		}
	}
	// dx = (dMean + dSigma·(x − mean)/sigma) / steps.
	return y, func(dy tensor) tensor {
		dx, perStep := p.like(x), 1/float32(x.steps)
		for s := range y.sequences() {
			mean, sigma, shift, slope := y.Row(2*s), y.Row(2*s+1), dy.Row(2*s), dy.Row(2*s+1)
			for i := range slope {
				slope[i] *= perStep / sigma[i]
				shift[i] = shift[i]*perStep - slope[i]*mean[i]
			}
			kernel.MulAdd(dx.sequence(s), x.sequence(s), kernel.Repeat(slope, x.steps), kernel.Repeat(shift, x.steps))
		}
		return dx
	}
}

// lastStep keeps the last step of each sequence.
func lastStep(p *pass, x tensor) (tensor, backward) {
	y, last := p.tensor(x.sequences(), 1, x.Cols), x.steps-1
	copyRows(y.Matrix, x.step(last))
	return y, func(dy tensor) tensor {
		dx := p.zerosLike(x)
		copyRows(dx.step(last), dy.Matrix)
		return dx
	}
}

// flatten makes one step of all that belongs to a segment, which is so many values.
func flatten(values int) layer {
	return func(_ *pass, x tensor) (tensor, backward) {
		return x.shaped(1, values), func(dy tensor) tensor { return dy.shaped(x.steps, x.Cols) }
	}
}
