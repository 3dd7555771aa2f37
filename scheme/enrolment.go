package scheme

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/stage"
)

const (
	// assumedSpread is how much one person is taken to vary, as a share of how much
	// people differ, when they have too few vectors to measure it.
	assumedSpread = 0.5
	// standInCount trades the time to enrol against how well the draws show their distribution.
	standInCount = 256
	// lengthTolerance lets a vector that was rounded still count as one of length 1.
	lengthTolerance = 1e-3
)

// enrolment is the vectors that a chain is fitted on, all on one scale.
type enrolment struct {
	template    []float64
	own, others [][]float64
	// byDirection says that the template has length 1, and so must probes.
	byDirection bool
}

// newEnrolment copies the person's vectors or, if they are fewer than enough, makes
// up some that vary around their mean as the others do around theirs.
func newEnrolment(vectors, others [][]float64, enough int) (*enrolment, error) {
	template, err := templateOf(vectors)
	if err != nil {
		return nil, err
	}
	dim, err := stage.Dim(vectors, others)
	if err != nil {
		return nil, err
	}
	if len(others) == 0 && !isLong(template) {
		others = standIns(dim)
	}
	e := &enrolment{template: template, others: others}
	e.byDirection = !slices.ContainsFunc(others, isLong) || !slices.ContainsFunc(vectors, isNotUnit)

	scale := 1.0
	if e.byDirection {
		scale = 1 / vec.Norm(template)
		floats.Scale(scale, template)
		e.others = vec.Rows(len(others), dim)
		for i, v := range others {
			vec.Unit(e.others[i], v)
		}
	}
	if len(vectors) >= enough || len(others) == 0 {
		e.own = vec.Rows(len(vectors), dim)
		for i, v := range vectors {
			floats.ScaleTo(e.own[i], scale, v)
		}
		return e, nil
	}
	centre := vec.Mean(e.others)
	e.own = vec.Rows(len(others), dim)
	for i, v := range e.own {
		floats.SubTo(v, e.others[i], centre)
		floats.AddScaledTo(v, template, assumedSpread, v)
	}
	return e, nil
}

func isLong(v []float64) bool    { return vec.Norm(v) > 1+lengthTolerance }
func isNotUnit(v []float64) bool { return math.Abs(vec.Norm(v)-1) > lengthTolerance }

// standIns returns directions drawn evenly from all there are, as other people's
// whitened vectors would be.
func standIns(dim int) [][]float64 {
	random, draws := rand.New(rand.NewPCG(1, 1)), vec.Rows(standInCount, dim)
	for i := 0; i < standInCount; i += 2 {
		for j := range dim {
			draws[i][j] = random.NormFloat64()
		}
		vec.Unit(draws[i], draws[i])
		floats.ScaleTo(draws[i+1], -1, draws[i]) // so that the mean is exactly zero
	}
	return draws
}

func (e *enrolment) wipe() {
	clear(e.template)
	vec.Wipe(e.own)
}
