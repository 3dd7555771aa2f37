package neural

import "github.com/gaitkey/gaitkey/extract/learned/internal/kernel"

// lstm is one layer of long short-term memory, starting from zeros:
//
//	i, f, g, o = σ, σ, tanh, σ of x[t]·Wᵀ + bias + h[t−1]·Rᵀ
//	c[t] = f·c[t−1] + i·g
//	h[t] = o·tanh(c[t])
func (l *layout) lstm(name string, inputs, units int) layer {
	input := l.dense(name, inputs, 4*units)
	recurrent, r := l.linear(name+".recurrent", units, 4*units)
	splitGates := func(m kernel.Matrix) (i, f, g, o kernel.Matrix) {
		return m.Columns(0, units), m.Columns(units, units), m.Columns(2*units, units), m.Columns(3*units, units)
	}
	return func(p *pass, x tensor) (tensor, backward) {
		gates, backInput := input(p, x)
		h := p.tensor(x.sequences(), x.steps, units)
		cell, squashed := p.like(h), p.like(h)
		zero := p.constant(h.step(0), 0)
		before := func(v tensor, t int) kernel.Matrix {
			if t == 0 {
				return zero
			}
			return v.step(t - 1)
		}
		for t := range x.steps {
			z, c, tanhC := gates.step(t), cell.step(t), squashed.step(t)
			if t > 0 {
				r.apply(z, h.step(t-1), z)
			}
			i, f, g, o := splitGates(z)
			kernel.Sigmoid(i, i)
			kernel.Sigmoid(f, f)
			kernel.Tanh(g, g)
			kernel.Sigmoid(o, o)
			kernel.Mul(c, i, g)
			kernel.MulAdd(c, f, before(cell, t), c)
			kernel.Tanh(tanhC, c)
			kernel.Mul(h.step(t), o, tanhC)
		}

		return h, func(dy tensor) tensor {
			dGates, earlier := p.like(gates), p.like(h)
			dc, through := p.matrix(zero.Rows, zero.Cols), p.matrix(zero.Rows, zero.Cols)
			clear(dc.Data)
			for t := x.steps - 1; t >= 0; t-- {
				i, f, g, o := splitGates(gates.step(t))
				di, df, dg, do := splitGates(dGates.step(t))
				dh, tanhC := dy.step(t), squashed.step(t)
				kernel.TanhSlope(through, tanhC, dh)
				kernel.MulAdd(dc, through, o, dc)
				kernel.Mul(di, dc, g)
				kernel.Mul(df, dc, before(cell, t))
				kernel.Mul(dg, dc, i)
				kernel.Mul(do, dh, tanhC)
				kernel.SigmoidSlope(di, i, di)
				kernel.SigmoidSlope(df, f, df)
				kernel.TanhSlope(dg, g, dg)
				kernel.SigmoidSlope(do, o, do)
				kernel.Mul(dc, dc, f)
				if t > 0 {
					r.carry(dy.step(t-1), dGates.step(t), dy.step(t-1))
				}
				copyRows(earlier.step(t), before(h, t))
			}
			learn(recurrent.in(p.gradient), earlier.Matrix, dGates.Matrix)
			return backInput(dGates)
		}
	}
}
