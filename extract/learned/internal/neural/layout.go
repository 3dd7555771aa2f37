package neural

import (
	"math"
	"math/rand/v2"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// parameter is a named run of a branch's weights.
type parameter struct {
	name     string
	shape    []int
	at, size int
	// A first value is drawn uniformly from centre ± spread.
	centre, spread float64
	// statistic marks a running average. Its "gradient" is the batch's own value.
	statistic bool
}

// in returns the parameter's part of weights, or of anything laid out like them.
func (p parameter) in(weights []float32) []float32 { return weights[p.at:][:p.size] }

// layout places parameters one after another in one slice of weights. Its methods make
// the layers that learn. It allocates no weights before load, so an architecture from a
// file can be sized before it is trusted.
type layout struct {
	parameters []parameter
	size       int
	weights    []float32
	// onLoad holds, for each layer that keeps its weights in another form, what makes that form.
	onLoad []func()
}

// add places p after the others.
func (l *layout) add(p parameter, shape ...int) parameter {
	p.shape, p.at, p.size = shape, l.size, 1
	for _, n := range shape {
		p.size *= n
	}
	l.parameters, l.size = append(l.parameters, p), l.size+p.size
	return p
}

// random adds a parameter that starts within ±1/√inputs.
func (l *layout) random(name string, inputs int, shape ...int) parameter {
	return l.add(parameter{name: name, spread: 1 / math.Sqrt(float64(inputs))}, shape...)
}

func (l *layout) draw(r *rand.Rand) (weights []float32) {
	for _, p := range l.parameters {
		for range p.size {
			weights = append(weights, float32(p.centre+p.spread*(2*r.Float64()-1)))
		}
	}
	return weights
}

// load gives the layers a copy of weights.
func (l *layout) load(weights []float32) {
	if l.weights == nil {
		l.weights = make([]float32, l.size, l.size+kernel.PanelCols) // room for kernel.Product
	}
	copy(l.weights, weights)
	for _, derive := range l.onLoad {
		derive()
	}
}
