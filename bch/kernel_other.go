//go:build !amd64 || purego

package bch

const hasAVX2 = false

func widePeak(*wideWord, uint64) int { panic("bch: this CPU has no wide transform") }

func (f *field) combine(sum, coefficients []uint16, bits int, rows matrix) {
	f.combineGo(sum, coefficients, bits, rows)
}
