// Package kernel holds the float32 loops that neural networks spend their time
// in: one matrix product, and a few element-wise functions. gonum's product is
// several times slower; BenchmarkProduct times both.
//
// The product has assembly for AVX2 and NEON, and the element-wise functions for
// AVX2. Each has a plain Go twin, which other processors and the purego build
// tag select. The NEON kernel is tested under QEMU, and was never timed on hardware.
//
// Every function runs on the calling goroutine, and panics if shapes disagree.
package kernel
