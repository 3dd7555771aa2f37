package dtw

import (
	"math"
	"slices"
)

// Step matches point I of the first series with point J of the second.
type Step struct{ I, J int }

// Path appends a cheapest warping path to dst, from (0, 0) to both series' last
// points, and returns it with the distance. Going back from the end, it breaks ties
// by the diagonal step first, then the step along a. There is no path if the distance
// is not finite. It needs 8 bytes for each cell of the band, and panics where
// [Warper.Distance] does.
func (w *Warper) Path(dst []Step, a, b Series) (path []Step, distance float64) {
	w.kept, w.starts = w.kept[:0], w.starts[:0]
	distance = w.fill(a, b, math.Inf(1), true)
	if len(w.kept) == 0 || math.IsNaN(distance) || math.IsInf(distance, 1) {
		return dst, distance
	}
	// cell returns D(i, j) from the kept cells.
	cell := func(i, j int) float64 {
		from, to := w.columns(i, a.Len(), b.Len())
		if i < 0 || j < from || j >= to {
			return math.Inf(1)
		}
		return w.kept[w.starts[i]+j-from]
	}
	first, i, j := len(dst), a.Len()-1, b.Len()-1
	for i > 0 || j > 0 {
		dst = append(dst, Step{i, j})
		diagonal, up, left := cell(i-1, j-1), cell(i-1, j), cell(i, j-1)
		switch {
		case diagonal <= min(up, left):
			i, j = i-1, j-1
		case up <= left:
			i--
		default:
			j--
		}
	}
	dst = append(dst, Step{})
	slices.Reverse(dst[first:])
	return dst, distance
}
