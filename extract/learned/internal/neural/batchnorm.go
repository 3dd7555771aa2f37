package neural

import (
	"math"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// varianceFloor is added to a variance before its root is taken, as in PyTorch.
const varianceFloor = 1e-5

func deviation(variance float32) float32 {
	return float32(math.Sqrt(float64(max(variance, 0) + varianceFloor)))
}

// batchNorm is y = gain·(x − mean)/√variance + bias for each channel, with the
// batch's own moments in training and their running averages otherwise.
func (l *layout) batchNorm(name string, channels int) layer {
	gain, bias := l.add(parameter{name: name + ".weight", centre: 1}, channels), l.add(parameter{name: name + ".bias"}, channels)
	means := l.add(parameter{name: name + ".running_mean", statistic: true}, channels)
	variances := l.add(parameter{name: name + ".running_var", centre: 1, statistic: true}, channels)
	return func(p *pass, x tensor) (tensor, backward) {
		y, mean, variance := x, means.in(l.weights), variances.in(l.weights)
		if p.training() {
			y, mean, variance = p.like(x), means.in(p.gradient), variances.in(p.gradient)
			moments(mean, variance, x.Matrix)
		}
		scale, shift := kernel.Repeat(p.floats(x.Cols), x.Rows), kernel.Repeat(p.floats(x.Cols), x.Rows)
		for i, g := range gain.in(l.weights) {
			scale.Data[i] = g / deviation(variance[i])
			shift.Data[i] = bias.in(l.weights)[i] - mean[i]*scale.Data[i]
		}
		kernel.MulAdd(y.Matrix, x.Matrix, scale, shift)

		// With z the normalised x, dx = scale·(dy − mean(dy) − z·mean(dy·z)).
		return y, func(dy tensor) tensor {
			dGain, dBias := gain.in(p.gradient), bias.in(p.gradient)
			sumColumns(dBias, dy.Matrix)
			dotColumns(dGain, dy.Matrix, x.Matrix)
			slope := kernel.Repeat(p.floats(x.Cols), x.Rows)
			for i := range dGain {
				sigma, perRow := deviation(variance[i]), scale.Data[i]/float32(x.Rows)
				dGain[i] = (dGain[i] - mean[i]*dBias[i]) / sigma
				slope.Data[i] = -perRow * dGain[i] / sigma
				shift.Data[i] = -perRow*dBias[i] - slope.Data[i]*mean[i]
			}
			kernel.MulAdd(dy.Matrix, dy.Matrix, scale, shift)
			kernel.MulAdd(dy.Matrix, x.Matrix, slope, dy.Matrix)
			return dy
		}
	}
}
