package kernel

// Matrix is a view of a slice: element (i, j) is Data[i*Stride+j]. A Stride of
// zero repeats one row.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// Dense views data as rows of cols values, one after another.
func Dense(data []float32, cols int) Matrix {
	return Matrix{data, len(data) / cols, cols, cols}
}

// Repeat views row as a matrix with that many equal rows.
func Repeat(row []float32, rows int) Matrix {
	return Matrix{row, rows, len(row), 0}
}

// Row returns row i.
func (m Matrix) Row(i int) []float32 {
	return m.Data[i*m.Stride:][:m.Cols]
}

// Slice returns n rows, starting at row i.
func (m Matrix) Slice(i, n int) Matrix {
	return m.Every(i, 1, n)
}

// Every returns the n rows i, i+step, i+2·step and so on.
func (m Matrix) Every(i, step, n int) Matrix {
	return Matrix{m.Data[i*m.Stride:], n, m.Cols, step * m.Stride}
}

// Columns returns n columns, starting at column j.
func (m Matrix) Columns(j, n int) Matrix {
	return Matrix{m.Data[j:], m.Rows, n, m.Stride}
}

// mustBe panics unless m has the given shape and lies within its slice.
// Assembly checks no bounds, so every operand passes through here.
func (m *Matrix) mustBe(rows, cols int) {
	if m.Rows != rows || m.Cols != cols || rows < 1 || cols < 1 || m.Stride < 0 || (rows-1)*m.Stride+cols > len(m.Data) {
		panic("kernel: operand has the wrong shape")
	}
}
