package vec

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Norm returns the length of x. Unlike [floats.Norm] it does not guard against
// overflow, and is several times as fast.
func Norm(x []float64) float64 { return math.Sqrt(floats.Dot(x, x)) }

// Unit returns x scaled to length 1. The zero vector stays zero. dst may be x.
func Unit(dst, x []float64) []float64 {
	if dst == nil {
		dst = make([]float64, len(x))
	}
	scale := 0.0
	if length := Norm(x); length != 0 {
		scale = 1 / length
	}
	return floats.ScaleTo(dst, scale, x)
}

// Cosine returns the cosine of the angle between x and y, or 0 if either is zero.
func Cosine(x, y []float64) float64 {
	lengths := Norm(x) * Norm(y)
	if lengths == 0 {
		return 0
	}
	return floats.Dot(x, y) / lengths
}

// Mean returns the mean of one or more vectors.
func Mean(vectors [][]float64) []float64 {
	mean := make([]float64, len(vectors[0]))
	for _, v := range vectors {
		floats.Add(mean, v)
	}
	return floats.ScaleTo(mean, 1/float64(len(vectors)), mean)
}

// UnitMean returns the mean of one or more vectors, scaled to length 1.
func UnitMean(vectors [][]float64) []float64 {
	mean := Mean(vectors)
	return Unit(mean, mean)
}

// Finite reports whether x is free of NaN and infinities.
func Finite(x []float64) bool {
	return !slices.ContainsFunc(x, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
}

// Rows returns n zero vectors of the given dimension, in one allocation.
func Rows(n, dim int) [][]float64 {
	data, rows := make([]float64, n*dim), make([][]float64, n)
	for i := range rows {
		rows[i] = data[i*dim : (i+1)*dim : (i+1)*dim]
	}
	return rows
}

// Wipe overwrites each of the vectors with zeros.
func Wipe(vectors [][]float64) {
	for _, v := range vectors {
		clear(v)
	}
}

// WipeAll wipes each of the items.
func WipeAll[T interface{ Wipe() }](items []T) {
	for _, item := range items {
		item.Wipe()
	}
}
