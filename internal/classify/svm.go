package classify

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/internal/parallel"
)

// SVMOptions are an SVM's settings. The zero value is a linear SVM with C = 1.
type SVMOptions struct {
	Kernel Kernel
	// C is the price of a sample inside the margin. Zero means 1.
	C float64
	// Gamma is the RBF kernel's γ. Zero means 1 divided by the dimension.
	Gamma float64
}

// SVM is a soft-margin support vector machine (C-SVC). It has one decision
// function for each pair of classes, and the class that wins most pairs wins.
type SVM struct {
	kernel  kernelFunc
	classes int
	bias    []float64 // of each pair

	// With the linear kernel, basis holds each pair's normal and there are no
	// terms. Otherwise it holds the support vectors, and pair p has the terms
	// from ends[p-1] to ends[p].
	basis   []point
	ends    []uint32
	vectors []uint32  // each term's support vector
	weights []float64 // each term's weight
}

// TrainSVM fits an SVM to the rows of x.
func TrainSVM(x [][]float64, labels []int, o SVMOptions) (*SVM, error) {
	classes, err := byClass(x, labels)
	if err != nil {
		return nil, err
	}
	return trainSVM(x, classes, o), nil
}

// term is a support vector, as a row of the samples, and its weight in one pair.
type term struct {
	row    int
	weight float64
}

func trainSVM(x [][]float64, classes [][]int, o SVMOptions) *SVM {
	dim := len(x[0])
	m := &SVM{kernel: kernelFunc{o.Kernel, cmp.Or(o.Gamma, 1/float64(dim))}, classes: len(classes)}
	samples := make([][]point, len(classes))
	var pairs [][2]int
	for a, rows := range classes {
		for _, row := range rows {
			samples[a] = append(samples[a], newPoint(x[row]))
		}
		for b := a + 1; b < len(classes); b++ {
			pairs = append(pairs, [2]int{a, b})
		}
	}

	m.bias = make([]float64, len(pairs))
	terms := make([][]term, len(pairs))
	parallel.Each(len(pairs), func(p int) {
		var w []float64
		w, m.bias[p] = solve(m.kernel, cmp.Or(o.C, 1), samples[pairs[p][0]], samples[pairs[p][1]])
		for _, c := range pairs[p] {
			for i, row := range classes[c] {
				if w[i] != 0 {
					terms[p] = append(terms[p], term{row, w[i]})
				}
			}
			w = w[len(classes[c]):]
		}
	})
	if o.Kernel == Linear {
		m.basis = normals(x, terms)
	} else {
		m.keepSupport(x, terms)
	}
	return m
}

// normals sums each pair's support vectors, which a linear kernel allows.
func normals(x [][]float64, terms [][]term) (basis []point) {
	for _, pair := range terms {
		normal := make([]float64, len(x[0]))
		for _, t := range pair {
			floats.AddScaled(normal, t.weight, x[t.row])
		}
		basis = append(basis, newPoint(normal))
	}
	return basis
}

// keepSupport stores each support vector once, however many pairs use it.
func (m *SVM) keepSupport(x [][]float64, terms [][]term) {
	place := make([]uint32, len(x)) // in the basis, from 1
	for _, pair := range terms {
		for _, t := range pair {
			if place[t.row] == 0 {
				m.basis = append(m.basis, newPoint(slices.Clone(x[t.row])))
				place[t.row] = uint32(len(m.basis))
			}
			m.vectors, m.weights = append(m.vectors, place[t.row]-1), append(m.weights, t.weight)
		}
		m.ends = append(m.ends, uint32(len(m.vectors)))
	}
}

// Dim returns the length of the vectors that m takes.
func (m *SVM) Dim() int { return len(m.basis[0].x) }

// Classes returns the number of classes.
func (m *SVM) Classes() int { return m.classes }

// Decisions returns the decision function of each pair of classes, in the order
// (0,1), (0,2), …, (1,2), …. A positive value favours the pair's first class,
// and ±1 is the margin. The result may reuse dst.
func (m *SVM) Decisions(dst, x []float64) []float64 {
	mustFit(x, m.Dim())
	probe, kernels := newPoint(x), make([]float64, len(m.basis))
	for i, p := range m.basis {
		kernels[i] = m.kernel.of(p, probe)
	}
	if m.kernel.kind == Linear {
		return floats.AddTo(kernels, kernels, m.bias)
	}
	dst, start := dst[:0], uint32(0)
	for _, end := range m.ends {
		sum, weights := 0.0, m.weights[start:end]
		for t, v := range m.vectors[start:end] {
			sum += weights[t] * kernels[v]
		}
		dst, start = append(dst, sum), end
	}
	floats.Add(dst, m.bias)
	return dst
}

// Predict returns the class that wins most pairs; of several, the lowest.
func (m *SVM) Predict(x []float64) int {
	decisions, votes := m.Decisions(nil, x), make([]int, m.classes)
	p := 0
	for a := range m.classes {
		for b := a + 1; b < m.classes; b++ {
			if decisions[p] > 0 {
				votes[a]++
			} else {
				votes[b]++
			}
			p++
		}
	}
	return winner(votes)
}
