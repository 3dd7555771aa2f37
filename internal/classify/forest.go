package classify

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gaitkey/gaitkey/internal/parallel"
)

const forestTrees = 100

// Forest is a random forest. Each tree grows on a bootstrap sample, by Gini
// impurity, until its leaves are pure, and has one vote. A split tries as many
// features as the square root of the dimension.
type Forest struct {
	dim, classes int
	trees        [forestTrees]*node
}

// node sends a vector to its low side if a feature is at most the threshold. A leaf
// has no sides, and a class.
type node struct {
	feature, class int
	threshold      float64
	low, high      *node
}

// sample is a row in a tree's bootstrap, and how many times it was drawn.
type sample struct {
	row          []float64
	class, times int
}

// TrainForest fits a forest to the rows of x.
func TrainForest(x [][]float64, labels []int) (*Forest, error) {
	classes, err := byClass(x, labels)
	if err != nil {
		return nil, err
	}
	f := &Forest{dim: len(x[0]), classes: len(classes)}
	parallel.Each(forestTrees, func(t int) {
		random, samples := rand.New(rand.NewPCG(0, uint64(t))), make([]sample, len(x))
		for range x {
			i := random.IntN(len(x))
			samples[i] = sample{x[i], labels[i], samples[i].times + 1}
		}
		f.trees[t] = f.grow(random, slices.DeleteFunc(samples, func(s sample) bool { return s.times == 0 }))
	})
	return f, nil
}

// grow returns the tree of some samples, which it overwrites.
func (f *Forest) grow(random *rand.Rand, samples []sample) *node {
	total := make([]int, f.classes)
	for _, s := range samples {
		total[s.class] += s.times
	}
	n := &node{class: winner(total)}
	if !slices.ContainsFunc(samples, func(s sample) bool { return s.class != n.class }) {
		return n
	}
	best, tries := 0.0, int(math.Sqrt(float64(f.dim)))
	for _, feature := range random.Perm(f.dim) {
		threshold, purity := purestCut(samples, feature, total)
		if purity > best {
			n.feature, n.threshold, best = feature, threshold, purity
		}
		if purity > 0 { // a constant feature has no cut, and does not count as a try
			tries--
		}
		if tries == 0 {
			break
		}
	}
	if best == 0 {
		return n
	}
	low := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.row[n.feature] > n.threshold })
	high := slices.DeleteFunc(samples, func(s sample) bool { return s.row[n.feature] <= n.threshold })
	n.low, n.high = f.grow(random, low), f.grow(random, high)
	return n
}

// purestCut returns the best threshold of one feature, given the number of samples
// in each class. The lowest Gini impurity is the highest purity: the sum, over both
// sides, of Σ nᶜ² / n. Moving a sample across changes one term on each side.
func purestCut(samples []sample, feature int, total []int) (threshold, purity float64) {
	// Plain integers sort several times as fast as structs, so a sample's place
	// rides in the low half of a key whose high half rises with its value.
	keys := make([]uint64, len(samples))
	for i, s := range samples {
		bits := math.Float32bits(float32(s.row[feature]))
		keys[i] = uint64(bits^(uint32(int32(bits)>>31)|1<<31))<<32 | uint64(i)
	}
	slices.Sort(keys)
	var nLow, nHigh, squaresLow, squaresHigh int
	for _, n := range total {
		nHigh, squaresHigh = nHigh+n, squaresHigh+n*n
	}
	low := make([]int, len(total))
	for i, key := range keys[:len(keys)-1] {
		s := &samples[uint32(key)]
		squaresLow += s.times * (2*low[s.class] + s.times)
		squaresHigh -= s.times * (2*(total[s.class]-low[s.class]) - s.times)
		low[s.class] += s.times
		nLow, nHigh = nLow+s.times, nHigh-s.times
		sum := float64(squaresLow)/float64(nLow) + float64(squaresHigh)/float64(nHigh)
		if sum <= purity {
			continue
		}
		value, next := s.row[feature], samples[uint32(keys[i+1])].row[feature]
		if float32(value) < float32(next) {
			threshold, purity = (value+next)/2, sum
		}
	}
	return threshold, purity
}

// Votes returns the number of trees that choose each class.
func (f *Forest) Votes(x []float64) []int {
	mustFit(x, f.dim)
	votes := make([]int, f.classes)
	for _, n := range f.trees {
		for n.low != nil {
			if x[n.feature] <= n.threshold {
				n = n.low
			} else {
				n = n.high
			}
		}
		votes[n.class]++
	}
	return votes
}
