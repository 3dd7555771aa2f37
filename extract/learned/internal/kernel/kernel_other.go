//go:build purego || !(amd64 || arm64)

package kernel

func multiply(t *tile) { multiplyGo(t) }

func applyVectors(operation, *operands) (cols int) { return 0 }
