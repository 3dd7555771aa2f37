package dtw

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// Warper compares series. The zero Warper has the Euclidean cost and no band.
//
// It keeps its working memory, so that further calls on series no longer than
// before allocate nothing, and is therefore for one goroutine at a time.
//
// The distance is 0 between two empty series, +Inf between an empty one and any
// other, and NaN if a built-in cost meets a value that is not finite or
// overflows, or if a [CostFunc] returns NaN.
type Warper struct {
	// Cost is [Euclidean] if nil.
	Cost Cost
	// Band is the band's radius in points. Zero or less means no band.
	Band int

	rows   []float64 // the last two rows of D
	kept   []float64 // for a path, the band's part of every row
	starts []int     // where each of those starts
}

// Distance returns the distance between a and b, in memory linear in their lengths.
// It panics if neither is empty and they differ in dimension, or if the Values of
// one end inside a point.
func (w *Warper) Distance(a, b Series) float64 {
	return w.fill(a, b, math.Inf(1), false)
}

// Within returns the distance between a and b if it is at most limit. Otherwise it
// returns +Inf and false, and stops soon after every path is over the limit.
// It panics where [Warper.Distance] does.
func (w *Warper) Within(a, b Series, limit float64) (distance float64, ok bool) {
	distance = w.fill(a, b, limit, false)
	if distance <= limit {
		return distance, true
	}
	return math.Inf(1), false
}

// Pairwise sets dst to the distances between all pairs of series, and its diagonal
// to zero. An empty dst is resized. The cost is taken to be symmetric. It panics if
// dst is nil, if dst has another size, and where [Warper.Distance] does.
func (w *Warper) Pairwise(dst *mat.SymDense, series []Series) {
	if dst.IsEmpty() && len(series) > 0 {
		dst.ReuseAsSym(len(series))
	}
	if dst.SymmetricDim() != len(series) {
		panic(mat.ErrShape)
	}
	for i, a := range series {
		dst.SetSym(i, i, 0)
		for j := i + 1; j < len(series); j++ {
			dst.SetSym(i, j, w.Distance(a, series[j]))
		}
	}
}

// columns returns the range [from, to) of j that the band leaves in row i of an n×m matrix.
func (w *Warper) columns(i, n, m int) (from, to int) {
	radius := max(n, m)
	if w.Band > 0 {
		radius = min(w.Band, radius)
	}
	return max(0, i-radius-max(0, n-m)), min(m, i+radius+max(0, m-n)+1)
}

// fill runs the recurrence, one row at a time, and returns the distance, or +Inf if
// it finds that to be over the limit. If keep is set, it keeps every cell.
func (w *Warper) fill(a, b Series, limit float64, keep bool) float64 {
	inf := math.Inf(1)
	switch {
	case len(a.Values) == 0 && len(b.Values) == 0:
		return 0
	case len(a.Values) == 0 || len(b.Values) == 0:
		return inf
	}
	mustMatch(a, b)
	n, m := a.Len(), b.Len()
	metric, own := cmp.Or[Cost](w.Cost, Euclidean).choice()

	// Column j is at index j+1, so that index 0 is the border.
	w.rows = append(w.rows[:0], 0)
	for range 2*m + 1 {
		w.rows = append(w.rows, inf)
	}
	above, row := w.rows[:m+1], w.rows[m+1:]
	for i := range n {
		from, to := w.columns(i, n, m)
		row[from] = inf
		cells := row[from+1 : to+1]
		advance(cells, above[from:], a.At(i), b.Values[from*b.Dim:], metric, own)
		if keep {
			w.starts, w.kept = append(w.starts, len(w.kept)), append(w.kept, cells...)
		}
		if limit < inf && slices.Min(cells) > limit {
			return inf
		}
		above, row = row, above
	}
	return above[m]
}

// advance fills cells, a stretch of one row of D, for the point p and the next of points.
// above is the row before, from one column further left.
//
// The built-in costs are worked out in this loop, and not by a call, so that the
// processor can do that while it waits for the cell to the left.
func advance(cells, above, p, points []float64, metric Metric, own CostFunc) {
	left, scaleP, scaleQ := math.Inf(1), 1.0, 1.0
	for j := range cells {
		q, price := points[j*len(p):][:len(p):len(p)], 0.0
		if metric == Arc {
			scaleP, scaleQ = 1/vec.Norm(p), 1/vec.Norm(q)
		}
		for k := range p { // A CostFunc has no use for this sum, but a test for one slows the built-in costs.
			d := p[k]*scaleP - q[k]*scaleQ
			price += d * d
		}
		price += price - price // This makes an infinity NaN, and changes nothing else.
		switch {
		case own != nil:
			price = own(p, q)
		case metric == Arc:
			// Unlike the arccosine of a dot product, this keeps its precision at small angles.
			price = 2 * math.Asin(min(1, math.Sqrt(price)/2))
		case metric != SquaredEuclidean:
			price = math.Sqrt(price)
		}
		left = price + min(above[j], above[j+1], left)
		cells[j] = left
	}
}
