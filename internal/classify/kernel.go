package classify

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Kernel is an SVM's measure of likeness between two vectors.
type Kernel uint8

// The kernels.
const (
	Linear Kernel = iota // ⟨u, v⟩
	RBF                  // exp(−γ‖u − v‖²)
)

type kernelFunc struct {
	kind  Kernel
	gamma float64
}

// point is a vector and its squared length.
type point struct {
	x      []float64
	square float64
}

func newPoint(x []float64) point { return point{x, floats.Dot(x, x)} }

func (k kernelFunc) of(u, v point) float64 {
	dot := floats.Dot(u.x, v.x)
	if k.kind == Linear {
		return dot
	}
	return math.Exp(-k.gamma * max(0, u.square+v.square-2*dot))
}
