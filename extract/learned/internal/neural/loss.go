package neural

import (
	"math"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// Loss is what training lowers: [Triplet] or [MarginSoftmax].
type Loss interface {
	// own adds the loss's own parameters, if any, to l.
	own(l *layout, people, outputs int)
	// evaluate returns the loss and its gradient at the vectors, and sets dWeights
	// to the gradient at its own weights. Row i of vectors belongs to people[i].
	evaluate(p *pass, vectors kernel.Matrix, people []int, weights, dWeights []float32) (float64, kernel.Matrix)
}

// Triplet is the mean, over every two vectors u and u′ of one person and v of
// another in a batch, of
//
//	max(0, Alpha·‖u − u′‖ − ‖u − v‖ + Margin) + Beta·|⟨u, v⟩|,
//
// plus the mean over its vectors f, of length N, of
//
//	Balance·(Σfᵢ/N)² − Saturation·‖f‖²/N.
//
// Beta's term makes the signs of different people's vectors differ at random. The last two
// push outputs towards as many of one sign as of the other, and towards ±1.
type Triplet struct {
	Margin, Alpha, Beta float64
	Saturation, Balance float64
}

func (Triplet) own(*layout, int, int) {}

func (t Triplet) evaluate(p *pass, f kernel.Matrix, people []int, _, _ []float32) (float64, kernel.Matrix) {
	n := f.Rows
	gram := p.product(f, p.transposed(f))
	// Every term is a function of inner products, so df = (dGram + dGramᵀ)·f.
	dGram := p.matrix(n, n)
	clear(dGram.Data)
	push := func(u, v int, by float64) {
		dGram.Row(u)[v] += float32(by)
		dGram.Row(v)[u] += float32(by)
	}
	var loss float64
	triplets, distance, dDistance := 0, make([]float64, n), make([]float64, n)
	for u := range n {
		for v := range n {
			distance[v] = float64(deviation(gram.Row(u)[u] + gram.Row(v)[v] - 2*gram.Row(u)[v]))
		}
		clear(dDistance)
		for same := range n {
			if same == u || people[same] != people[u] {
				continue
			}
			for v, inner := range gram.Row(u) {
				if people[v] == people[u] {
					continue
				}
				triplets++
				if excess := t.Alpha*distance[same] - distance[v] + t.Margin; excess > 0 {
					loss += excess
					dDistance[same] += t.Alpha
					dDistance[v]--
				}
				loss += t.Beta * math.Abs(float64(inner))
				push(u, v, math.Copysign(t.Beta, float64(inner)))
			}
		}
		for v, d := range dDistance {
			by := d / (2 * distance[v])
			push(u, u, by)
			push(v, v, by)
			push(u, v, -2*by)
		}
	}
	weight, df := 1/float64(max(triplets, 1)), p.product(dGram, f)
	kernel.Mul(df, df, p.constant(df, float32(weight)))
	return loss*weight + t.hashing(df, f), df
}

// hashing returns the terms of single vectors, and adds their gradient to df.
func (t Triplet) hashing(df, f kernel.Matrix) (loss float64) {
	weight := 1 / float64(f.Rows*f.Cols)
	for row := range f.Rows {
		var mean float64
		for _, v := range f.Row(row) {
			mean += float64(v) / float64(f.Cols)
		}
		for i, v := range f.Row(row) {
			loss += weight * (t.Balance*mean*mean - t.Saturation*float64(v*v))
			df.Row(row)[i] += float32(2 * weight * (t.Balance*mean - t.Saturation*float64(v)))
		}
	}
	return loss
}

// MarginSoftmax is the additive-margin softmax. It learns a direction for each
// person, and is the cross-entropy of Scale times a vector's cosines to them,
// with Margin taken off its own person's.
type MarginSoftmax struct{ Scale, Margin float64 }

func (MarginSoftmax) own(l *layout, people, outputs int) {
	l.random("loss.people", outputs, people, outputs)
}

func (m MarginSoftmax) evaluate(p *pass, f kernel.Matrix, people []int, weights, dWeights []float32) (float64, kernel.Matrix) {
	x, backX := unitRows(p, f)
	w, backW := unitRows(p, kernel.Dense(weights, f.Cols))
	cosines := p.product(x, p.transposed(w)) // each row is overwritten by its gradient
	var loss float64
	for i, person := range people {
		row := cosines.Row(i)
		row[person] -= float32(m.Margin)
		own, sum := m.Scale*float64(row[person]), 0.0
		for j, cosine := range row {
			odds := math.Exp(m.Scale * float64(cosine))
			row[j], sum = float32(odds), sum+odds
		}
		loss += math.Log(sum) - own
		row[person] -= float32(sum)
		scale := m.Scale / (sum * float64(f.Rows))
		for j, odds := range row {
			row[j] = float32(float64(odds) * scale)
		}
	}
	df := p.product(cosines, w)
	learn(dWeights, x, cosines)
	backX(df)
	backW(kernel.Dense(dWeights, f.Cols))
	return loss / float64(f.Rows), df
}

// unitRows scales m's rows to length 1. back turns a gradient at the result
// into the gradient at m, in place.
func unitRows(p *pass, m kernel.Matrix) (unit kernel.Matrix, back func(kernel.Matrix)) {
	unit, inverse := p.matrix(m.Rows, m.Cols), p.floats(m.Rows)
	copyRows(unit, m)
	for i := range m.Rows {
		inverse[i] = 1 / deviation(blas32.Dot(rowOf(m, i), rowOf(m, i)))
		blas32.Scal(inverse[i], rowOf(unit, i))
	}
	return unit, func(gradient kernel.Matrix) {
		for i := range m.Rows {
			d, u := rowOf(gradient, i), rowOf(unit, i)
			blas32.Axpy(-blas32.Dot(d, u), u, d)
			blas32.Scal(inverse[i], d)
		}
	}
}

func rowOf(m kernel.Matrix, i int) blas32.Vector {
	return blas32.Vector{N: m.Cols, Inc: 1, Data: m.Row(i)}
}
