//go:build !purego

package kernel

// multiply needs no check, as every arm64 has NEON.
func multiply(t *tile) { multiplyNEON(t) }

func applyVectors(operation, *operands) (cols int) { return 0 }

//go:noescape
func multiplyNEON(t *tile)
