package kernel

// tileRows × PanelCols sums fill 12 of AVX2's 16 registers and 24 of NEON's 32.
const tileRows = 6

// tile is the work of one kernel call: dst = a·b + c for 1 to tileRows rows and
// one or more panels. Strides count elements.
//
// Assembly always computes tileRows rows, repeating the last if there are
// fewer. It loads all of a panel of c before it stores any of dst.
type tile struct {
	dst, a, b, c                         []float32
	dstStride, aStride, bStride, cStride int // from row to row
	aStep                                int // from column to column
	rows, depth, panels                  int
}

// multiplyGo is the plain twin of the tile kernels.
func multiplyGo(t *tile) {
	const width = 8 // sums that stay in registers
	for j := 0; j < t.panels*PanelCols; j += width {
		for i := range t.rows {
			a, c := t.a[i*t.aStride:], (*[width]float32)(t.c[i*t.cStride+j:])
			s0, s1, s2, s3, s4, s5, s6, s7 := c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]
			for k := range t.depth {
				v, b := a[k*t.aStep], (*[width]float32)(t.b[k*t.bStride+j:])
				s0, s1, s2, s3 = s0+v*b[0], s1+v*b[1], s2+v*b[2], s3+v*b[3]
				s4, s5, s6, s7 = s4+v*b[4], s5+v*b[5], s6+v*b[6], s7+v*b[7]
			}
			*(*[width]float32)(t.dst[i*t.dstStride+j:]) = [width]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}
