package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// tolerance is the largest violation of the optimality conditions that is left, as in LIBSVM.
	tolerance = 1e-3
	// minCurvature stands in for the distance between two equal samples.
	minCurvature = 1e-12
	// cacheValues trades one solver's memory (64 MiB) against computing kernel rows again.
	cacheValues = 8 << 20
	// maxSteps ends a problem that rounding keeps from converging.
	maxSteps = 10_000_000
)

// solver fits one two-class SVM by sequential minimal optimisation, choosing
// each pair as in Fan, Chen and Lin, JMLR 6 (2005). With wᵢ = yᵢαᵢ it maximises
//
//	Σ yᵢwᵢ − ½ Σ wᵢwⱼK(xᵢ, xⱼ)
//
// subject to Σ wᵢ = 0 and 0 ≤ yᵢwᵢ ≤ C.
type solver struct {
	kernel  kernelFunc
	samples []point

	w, low, high []float64
	slope        []float64 // yᵢ − Σ wⱼK(xᵢ, xⱼ), kept exact for every sample
	diagonal     []float64 // each sample's kernel with itself

	rows   [][]float64 // the kernel's rows, nil where not cached
	cached []int       // oldest first
}

// solve returns the weights and the bias of the function Σ wᵢK(xᵢ, x) + bias,
// which is positive on the side of pos.
func solve(k kernelFunc, c float64, pos, neg []point) (w []float64, bias float64) {
	n := len(pos) + len(neg)
	s := solver{kernel: k, samples: slices.Concat(pos, neg), rows: make([][]float64, n)}
	for _, v := range []*[]float64{&s.w, &s.low, &s.high, &s.slope, &s.diagonal} {
		*v = make([]float64, n)
	}
	for i, p := range s.samples {
		s.diagonal[i] = k.of(p, p)
		if i < len(pos) {
			s.high[i], s.slope[i] = c, 1
		} else {
			s.low[i], s.slope[i] = -c, -1
		}
	}
	i, up, down := s.extremes()
	for steps := 0; steps < maxSteps && up-down >= tolerance; steps++ {
		s.step(i)
		i, up, down = s.extremes()
	}
	return s.w, s.bias((up + down) / 2)
}

// extremes returns the steepest slope among weights that can rise, whose it is, and
// the least among those that can fall. At the optimum, up ≤ down.
func (s *solver) extremes() (steepest int, up, down float64) {
	up, down = math.Inf(-1), math.Inf(1)
	for i, g := range s.slope {
		if g >= up && s.w[i] < s.high[i] {
			steepest, up = i, g
		}
		if g < down && s.w[i] > s.low[i] {
			down = g
		}
	}
	return steepest, up, down
}

// step moves weight to sample i, from the one with which that gains most.
func (s *solver) step(i int) {
	rowI, up := s.row(i), s.slope[i]
	j, gain, curvature := -1, 0.0, 1.0
	for t, g := range s.slope {
		gap := up - g
		if gap <= 0 || s.w[t] <= s.low[t] {
			continue
		}
		a := max(s.diagonal[i]+s.diagonal[t]-2*rowI[t], minCurvature)
		if gap*gap*curvature >= gain*a {
			j, gain, curvature = t, gap*gap, a
		}
	}

	roomI, roomJ := s.high[i]-s.w[i], s.w[j]-s.low[j]
	d := min((up-s.slope[j])/curvature, roomI, roomJ)
	s.w[i] += d
	s.w[j] -= d
	if d == roomI {
		s.w[i] = s.high[i]
	}
	if d == roomJ {
		s.w[j] = s.low[j]
	}
	floats.AddScaled(s.slope, -d, rowI)
	floats.AddScaled(s.slope, d, s.row(j))
}

// row returns the kernel of sample i with every sample, valid until the next call.
func (s *solver) row(i int) []float64 {
	if s.rows[i] != nil {
		return s.rows[i]
	}
	var row []float64
	if n := len(s.rows); len(s.cached)*n < cacheValues {
		row = make([]float64, n)
	} else {
		row, s.rows[s.cached[0]] = s.rows[s.cached[0]], nil
		s.cached = slices.Delete(s.cached, 0, 1)
	}
	for j, p := range s.samples {
		row[j] = s.kernel.of(s.samples[i], p)
	}
	s.rows[i], s.cached = row, append(s.cached, i)
	return row
}

// bias is the mean slope of the samples on the margin or, without any, the given
// middle of the range that the others allow.
func (s *solver) bias(middle float64) float64 {
	sum, free := 0.0, 0
	for i, w := range s.w {
		if s.low[i] < w && w < s.high[i] {
			sum += s.slope[i]
			free++
		}
	}
	if free > 0 {
		return sum / float64(free)
	}
	return middle
}
