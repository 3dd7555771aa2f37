package kernel

// A block of the right operand, blockDepth × blockCols, stays in a 512 kB
// second-level cache while every row of the left operand passes over it.
const (
	blockDepth = 256
	blockCols  = 240
)

var zeros [blockCols]float32

// PanelCols is the number of columns that a product takes at once.
const PanelCols = 16

// Padded returns cols, rounded up to whole panels.
func Padded(cols int) int {
	return (cols + PanelCols - 1) / PanelCols * PanelCols
}

// Product sets dst = a·b + c. The zero Matrix stands for c = 0, and c may be dst.
// The capacity of b.Data must reach to the end of its last row's last panel. What
// lies there is read and ignored.
func Product(dst, a, b, c Matrix) {
	a.mustBe(dst.Rows, b.Rows)
	product(&dst, a.Data, a.Stride, 1, &b, &c)
}

// TransposedProduct is [Product] with the transpose of a.
func TransposedProduct(dst, a, b, c Matrix) {
	a.mustBe(b.Rows, dst.Rows)
	product(&dst, a.Data, 1, a.Stride, &b, &c)
}

// product takes element (i, k) of the left operand from a[i*rowStride+k*step].
func product(dst *Matrix, a []float32, rowStride, step int, b, c *Matrix) {
	dst.mustBe(dst.Rows, b.Cols)
	b.mustBe(b.Rows, b.Cols)
	if c.Data != nil {
		c.mustBe(dst.Rows, b.Cols)
	}
	panels := b.Data[:(b.Rows-1)*b.Stride+Padded(b.Cols)]
	t := tile{aStride: rowStride, aStep: step, bStride: b.Stride}
	for j := 0; j < b.Cols; j += blockCols {
		cols := min(blockCols, b.Cols-j)
		out, sum := dst.Columns(j, cols), Repeat(zeros[:cols], dst.Rows)
		if c.Data != nil {
			sum = c.Columns(j, cols)
		}
		for k := 0; k < b.Rows; k += blockDepth {
			t.depth, t.b = min(blockDepth, b.Rows-k), panels[k*b.Stride+j:]
			for i := 0; i < dst.Rows; i += tileRows {
				t.rows, t.a = min(tileRows, dst.Rows-i), a[i*rowStride+k*step:]
				t.dst, t.dstStride = out.Data[i*out.Stride:], out.Stride
				t.c, t.cStride = sum.Data[i*sum.Stride:], sum.Stride
				t.panels = cols / PanelCols
				if t.panels > 0 {
					multiply(&t)
				}
				if cols%PanelCols > 0 {
					multiplyEdge(t, cols%PanelCols)
				}
			}
			sum = out
		}
	}
}

// multiplyEdge computes the cols columns that follow t's whole panels. Kernels
// write whole panels, so it gives them one of its own.
func multiplyEdge(t tile, cols int) {
	var spare [tileRows * PanelCols]float32
	first := t.panels * PanelCols
	for i := range t.rows {
		copy(spare[i*PanelCols:], t.c[i*t.cStride+first:][:cols])
	}
	edge := t
	edge.b, edge.panels = t.b[first:], 1
	edge.dst, edge.dstStride, edge.c, edge.cStride = spare[:], PanelCols, spare[:], PanelCols
	multiply(&edge)
	for i := range t.rows {
		copy(t.dst[i*t.dstStride+first:][:cols], spare[i*PanelCols:])
	}
}
