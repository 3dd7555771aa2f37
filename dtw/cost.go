package dtw

import (
	"math"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// Cost is the price of matching two points: a [Metric] or a [CostFunc].
type Cost interface{ between(p, q []float64) float64 }

// Metric is a built-in cost.
type Metric int

// The built-in costs.
const (
	// Euclidean is |p−q|.
	Euclidean Metric = iota
	// SquaredEuclidean is |p−q|².
	SquaredEuclidean
	// Arc is the angle between p and q in radians, arccos(p·q / |p||q|). A point
	// at the origin has no direction, and makes the distance NaN.
	Arc
)

// CostFunc is a caller's own cost. It must not be negative, nor change p or q.
type CostFunc func(p, q []float64) float64

func (f CostFunc) between(p, q []float64) float64 {
	if f == nil {
		return Euclidean.between(p, q)
	}
	return f(p, q)
}

func (m Metric) between(p, q []float64) float64 {
	scaleP, scaleQ, square := 1.0, 1.0, 0.0
	if m == Arc {
		scaleP, scaleQ = 1/vec.Norm(p), 1/vec.Norm(q)
	}
	for k := range p {
		d := p[k]*scaleP - q[k]*scaleQ
		square += d*d + (d - d) // the last term is NaN for an infinity, and otherwise 0
	}
	switch m {
	case SquaredEuclidean:
		return square
	case Arc:
		// Unlike the arccosine of a dot product, this keeps its precision at small angles.
		return 2 * math.Asin(min(1, math.Sqrt(square)/2))
	}
	return math.Sqrt(square)
}
