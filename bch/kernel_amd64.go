//go:build !purego

package bch

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

//go:noescape
func widePeak(word *wideWord, signs uint64) int

func (f *field) combine(sum, coefficients []uint16, bits int, rows matrix) {
	if hasAVX2 {
		combineAVX2(f, sum[:rows.columns], coefficients, bits, rows.elements[:len(coefficients)*rows.columns])
		return
	}
	f.combineGo(sum, coefficients, bits, rows)
}

//go:noescape
func combineAVX2(f *field, sum, coefficients []uint16, bits int, rows []uint16)
