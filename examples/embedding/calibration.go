package main

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/stage"
)

// person is the vectors of an enrolment, and of an attempt on another occasion.
type person struct{ enrolment, attempt [][]float64 }

// calibration is learned once, from people who are not the app's users, and ships
// with the app. Records open only with the scaling that they were made with.
type calibration struct {
	// scaling standardises each dimension. What all people share would otherwise
	// raise every stranger's cosine, and make a record easier to guess.
	scaling   stage.State
	minCosine float64
}

// calibrate aims at half the false accept rate that is asked for, because the
// tail of a sample is only an estimate.
func calibrate(people []person, far float64) (calibration, error) {
	const tail = 10 // the fewest strangers' scores that must lie above the threshold
	if pairs := len(people) * (len(people) - 1); float64(pairs)*far/2 < tail {
		return calibration{}, fmt.Errorf("%d people are too few to calibrate a false accept rate of %g", len(people), far)
	}
	var vectors [][]float64
	for _, p := range people {
		vectors = append(vectors, p.enrolment...)
	}
	scaling, err := stage.Standard{}.Fit(nil, vectors, nil)
	if err != nil {
		return calibration{}, err
	}
	c := calibration{scaling: scaling}
	_, impostor := c.scores(people)
	slices.Sort(impostor)
	c.minCosine = stat.Quantile(1-far/2, stat.Empirical, impostor, nil)
	return c, nil
}

// standardise returns the vectors that gaitkey gets.
func (c calibration) standardise(vectors [][]float64) [][]float64 {
	standard, err := stage.Apply(stage.Standard{}, c.scaling, vectors)
	if err != nil {
		panic(err) // a model's vectors all have one dimension
	}
	return standard
}

// scores compares each attempt with each enrolment as gaitkey does: by the cosine of their means.
func (c calibration) scores(people []person) (genuine, impostor []float64) {
	direction := func(vectors [][]float64) []float64 {
		sum := make([]float64, len(c.scaling))
		for _, v := range c.standardise(vectors) {
			floats.Add(sum, v)
		}
		return floats.ScaleTo(sum, 1/floats.Norm(sum, 2), sum)
	}
	var templates [][]float64
	for _, p := range people {
		templates = append(templates, direction(p.enrolment))
	}
	for claimant, p := range people {
		probe := direction(p.attempt)
		for owner, template := range templates {
			if cosine := floats.Dot(template, probe); owner == claimant {
				genuine = append(genuine, cosine)
			} else {
				impostor = append(impostor, cosine)
			}
		}
	}
	return genuine, impostor
}

// accepted counts the scores that would unlock.
func (c calibration) accepted(scores []float64) int {
	return floats.Count(func(cosine float64) bool { return cosine >= c.minCosine }, scores)
}
