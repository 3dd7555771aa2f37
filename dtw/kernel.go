package dtw

import "math"

// lanes is how many cells a kernel may take at once. It reads and writes up to
// lanes−1 values past the end of its slices, so their arrays are padded.
const lanes = 4

// sweep is the work on one anti-diagonal of D: the cells (i, j) with one sum i+j,
// in rising order of i. None of them depends on another.
type sweep struct {
	cells []float64
	// Cell c's neighbours are last[c] above, last[c+1] to the left, and
	// beforeLast[c] on the diagonal.
	last, beforeLast []float64
	// Cell c matches the points whose coordinates are a[c], a[c+stride], … and
	// b[c], b[c+stride], ….
	a, b        []float64
	dim, stride int
	metric      Metric
}

// runGo sets the cells under a built-in cost.
func (s *sweep) runGo() {
	cells := s.cells
	clear(cells)
	for k := range s.dim {
		a, b := s.a[k*s.stride:][:len(cells)], s.b[k*s.stride:][:len(cells)]
		for c := range cells {
			cells[c] += (a[c] - b[c]) * (a[c] - b[c])
		}
	}
	switch s.metric {
	case Euclidean:
		for c, square := range cells {
			cells[c] = math.Sqrt(square)
		}
	case Arc:
		for c, square := range cells {
			// Unlike the arccosine of a dot product, this keeps its precision at small angles.
			cells[c] = 2 * math.Asin(min(1, math.Sqrt(square)/2))
		}
	}
	s.addCheapestNeighbour()
}

// addCheapestNeighbour turns the cells from costs into distances.
func (s *sweep) addCheapestNeighbour() {
	cells := s.cells
	up, left, diagonal := s.last[:len(cells)], s.last[1:][:len(cells)], s.beforeLast[:len(cells)]
	for c := range cells {
		cells[c] += min(up[c], left[c], diagonal[c])
	}
}
