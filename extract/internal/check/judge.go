package check

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract/internal/packed"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

// depth says how much of a stride is read: so many harmonics whole, with their phase
// (shapes), and so many by their magnitude (sizes).
type depth struct{ accShapes, accSizes, gyroShapes, gyroSizes int }

// A sensor at 20 Hz carries all that the judge reads, so the judge does not take a
// slow sensor for a smoothed one.
var judgeDepth = depth{accShapes: 4, accSizes: 8, gyroShapes: 3, gyroSizes: 6}

// The numbers of the judge's features.
const accFeatures, gyroFeatures = 42, 67

// Judge tells the kinds apart, for one set of sensors. Its matrices are stored row by row.
type Judge struct {
	// Weights are those of a logistic regression, a row for each kind.
	Weights packed.Floats `json:"weights"`
	// Whitening takes the features of pockets to mean 0 and variance 1.
	Whitening packed.Floats `json:"whitening"`
}

func (j *Judge) fits(features int) bool {
	return len(j.Weights) == threshold.Kinds*features && len(j.Whitening) == (features-1)*features
}

// Weigh fills in the scores and the novelty of a window's features.
func (j *Judge) Weigh(c *threshold.Condition, x []float64) {
	var buffer [gyroFeatures]float64
	apply(c.Scores[:], j.Weights, x)
	c.Novelty = logMeanSquare(apply(buffer[:len(x)-1], j.Whitening, x))
}

// appendFeatures appends the features of an aligned stride, beginning
// with the constant 1. A stride and its mirror image have the same features.
func (d depth) appendFeatures(dst []float64, s *stride.Stride, gyro bool, misfit float64) []float64 {
	acc, turning := compressed(s)
	dst = append(dst, 1, math.Log(s.Period))
	for k := range d.accShapes {
		dst = append(dst, acc[k*perHarmonic:][:2*features.Left]...) // up and forward
	}
	dst = appendSizes(dst, &s.Acc, d.accSizes, accNoise)
	if !gyro {
		return dst
	}
	for k := range d.gyroShapes {
		dst = append(dst, turning[k*perHarmonic+2*features.Left:][:2]...)
	}
	return append(appendSizes(dst, &s.Gyro, d.gyroSizes, gyroNoise), misfit)
}

func appendSizes(dst []float64, axes *[3]stride.Series, harmonics int, noise float64) []float64 {
	for axis := range axes {
		for _, c := range axes[axis][:harmonics] {
			dst = append(dst, logSize(c, noise))
		}
	}
	return dst
}

// Below these magnitudes, their log would be mostly chance.
const accNoise, gyroNoise = 0.03, 0.01

func logSize(c complex128, noise float64) float64 {
	return math.Log(math.Sqrt(real(c)*real(c)+imag(c)*imag(c)) + noise)
}

// perHarmonic counts the real and imaginary parts on three axes.
const perHarmonic = 6

// compressed returns each sensor's part of [stride.Stride.AppendHarmonics].
func compressed(s *stride.Stride) (acc, gyro [perHarmonic * stride.Harmonics]float64) {
	var buffer [1 + len(acc) + len(gyro)]float64
	all := s.AppendHarmonics(buffer[:0], true)
	copy(acc[:], all[1:])
	copy(gyro[:], all[1+len(acc):])
	return acc, gyro
}

// apply writes the product of a matrix, stored row by row, and x to dst.
func apply(dst, matrix, x []float64) []float64 {
	for i := range dst {
		dst[i] = floats.Dot(matrix[i*len(x):][:len(x)], x)
	}
	return dst
}

func logMeanSquare(x []float64) float64 { return math.Log(floats.Dot(x, x)/float64(len(x)) + 1e-9) }
