package neural

import (
	"math/rand/v2"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// tensor is a batch of sequences: a row for each step of each sequence in turn,
// a column for each channel, and nothing between rows.
type tensor struct {
	kernel.Matrix
	steps int
	// input marks values that depend on no weight, and so need no gradient.
	input bool
}

func (t tensor) sequences() int { return t.Rows / t.steps }

// sequence returns the rows of sequence i.
func (t tensor) sequence(i int) kernel.Matrix { return t.Slice(i*t.steps, t.steps) }

// part returns n sequences, starting at sequence i.
func (t tensor) part(i, n int) tensor {
	size := t.steps * t.Cols
	return tensor{Matrix: kernel.Dense(t.Data[i*size:][:n*size], t.Cols), steps: t.steps}
}

// step returns step i of every sequence.
func (t tensor) step(i int) kernel.Matrix { return t.Every(i, t.steps, t.sequences()) }

// flat returns a row for each sequence, with all its steps.
func (t tensor) flat() kernel.Matrix { return kernel.Dense(t.Data, t.steps*t.Cols) }

// shaped returns the same values as sequences of another shape.
func (t tensor) shaped(steps, channels int) tensor {
	return tensor{Matrix: kernel.Dense(t.Data, channels), steps: steps}
}

// pass is the memory of one trip through a branch and, in training, back. A
// branch asks for the same buffers in the same order each time, so after its
// first trip a pass allocates none.
type pass struct {
	buffers [][]float32
	used    int

	// These are set only in training.
	gradient []float32 // laid out like the weights; each trip overwrites it
	rand     *rand.Rand
}

func (p *pass) training() bool { return p.gradient != nil }

// floats returns n values in no particular state, with room after them for
// [kernel.Product]. They are the caller's until p.used is set back.
func (p *pass) floats(n int) []float32 {
	if p.used == len(p.buffers) {
		p.buffers = append(p.buffers, nil)
	}
	buffer := &p.buffers[p.used]
	p.used++
	if cap(*buffer) < n+kernel.PanelCols {
		*buffer = make([]float32, n+kernel.PanelCols)
	}
	return (*buffer)[:n]
}

func (p *pass) matrix(rows, cols int) kernel.Matrix {
	return kernel.Dense(p.floats(rows*cols), cols)
}

// padded returns a matrix whose rows are whole panels apart, which suits a product best.
func (p *pass) padded(rows, cols int) kernel.Matrix {
	return p.matrix(rows, kernel.Padded(cols)).Columns(0, cols)
}

func (p *pass) transposed(m kernel.Matrix) kernel.Matrix {
	t := p.padded(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			t.Data[j*t.Stride+i] = v
		}
	}
	return t
}

// product returns a·b.
func (p *pass) product(a, b kernel.Matrix) kernel.Matrix {
	ab := p.matrix(a.Rows, b.Cols)
	kernel.Product(ab, a, b, kernel.Matrix{})
	return ab
}

func (p *pass) tensor(sequences, steps, channels int) tensor {
	return tensor{Matrix: p.matrix(sequences*steps, channels), steps: steps}
}

// like returns a tensor of t's shape.
func (p *pass) like(t tensor) tensor { return p.tensor(t.sequences(), t.steps, t.Cols) }

// zerosLike returns a tensor of t's shape, full of zeros.
func (p *pass) zerosLike(t tensor) tensor {
	z := p.like(t)
	clear(z.Data)
	return z
}

// constant returns a matrix of m's shape that is v everywhere.
func (p *pass) constant(m kernel.Matrix, v float32) kernel.Matrix {
	row := p.floats(m.Cols)
	for i := range row {
		row[i] = v
	}
	return kernel.Repeat(row, m.Rows)
}

func copyRows(dst, src kernel.Matrix) {
	for i := range dst.Rows {
		copy(dst.Row(i), src.Row(i))
	}
}

// sumColumns sets dst to the sum of m's rows.
func sumColumns(dst []float32, m kernel.Matrix) {
	clear(dst)
	sum := kernel.Repeat(dst, m.Rows)
	kernel.Add(sum, sum, m)
}

// dotColumns sets dst to the inner products of a's columns with b's.
func dotColumns(dst []float32, a, b kernel.Matrix) {
	clear(dst)
	sum := kernel.Repeat(dst, a.Rows)
	kernel.MulAdd(sum, a, b, sum)
}

// moments sets the mean and the biased variance of each of m's columns.
func moments(mean, variance []float32, m kernel.Matrix) {
	sumColumns(mean, m)
	dotColumns(variance, m, m)
	scale := 1 / float32(m.Rows)
	for i := range mean {
		mean[i] *= scale
		variance[i] = max(0, variance[i]*scale-mean[i]*mean[i])
	}
}
