//go:build !purego

package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func multiply(t *tile) {
	if hasAVX2 {
		multiplyAVX2(t)
		return
	}
	multiplyGo(t)
}

// applyVectors does the leading columns that fill whole vectors, and returns their number.
func applyVectors(op operation, o *operands) (cols int) {
	const lanes = 8
	cols = o.dst.Cols / lanes * lanes
	if !hasAVX2 || cols == 0 {
		return 0
	}
	applyAVX2(op, o, cols, &constants)
	return cols
}

// logistic has the constants of s/(1 + exp(−s·x)), which is the sigmoid for s = 1
// and tanh + 1 for s = 2. The exponential is 2ⁿ·2ʳ, for a whole n and |r| ≤ ½.
type logistic struct {
	two, minusLog2E float32
	high, low       float32    // the limits of n
	series          [7]float32 // Taylor's for 2ʳ, which is then right to 2e-7
}

var constants = func() logistic {
	k := logistic{two: 2, minusLog2E: -math.Log2E, high: 60, low: -60}
	term := 1.0
	for i := range k.series {
		k.series[i] = float32(term)
		term *= math.Ln2 / float64(i+1)
	}
	return k
}()

//go:noescape
func multiplyAVX2(t *tile)

//go:noescape
func applyAVX2(op operation, o *operands, cols int, k *logistic)
