package evidence

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// maxWeight is the most seconds of walking that a gait counts as. It trades
// averaging out one walk's noise against following a gait that changes.
const maxWeight = 120

// Blend returns the weighted mean of a template and a walk, which have length 1,
// and the weight of that mean.
func Blend(template []float64, weight float64, walk []float64, seconds float64) ([]float64, float64) {
	weight, seconds = min(weight, maxWeight), min(seconds, maxWeight)
	sum := floats.ScaleTo(make([]float64, len(template)), weight, template)
	floats.AddScaled(sum, seconds, walk)
	return vec.Unit(sum, sum), min(weight+seconds, maxWeight)
}

// Grouping is an enrolment's recordings, sorted into gaits.
type Grouping struct {
	Gaits []Enrolment
	// GaitOf has each recording's index in Gaits, or -1 if it has a Problem.
	GaitOf []int
	// Probes are the attempts that the accepted recordings make. Each matches.
	Probes []Probe
}

// Group judges an enrolment, and sorts its recordings into as few gaits as let
// each of them match, and at most limit.
func (j Judge) Group(recordings []Recording, limit int) (Grouping, error) {
	if err := Require(recordings, MinEnrolment); err != nil {
		return Grouping{}, err
	}
	var accepted []int
	for i, r := range recordings {
		if r.Problem == nil {
			accepted = append(accepted, i)
		}
	}
	// The longest go first, so that a short and noisy one meets a steady mean.
	slices.SortStableFunc(accepted, func(a, b int) int { return cmp.Compare(recordings[b].Weight, recordings[a].Weight) })

	// A recording that does not match its gait's final mean is set apart, and the rest are sorted again.
	var apart []int
	for {
		g, err := j.group(recordings, accepted, apart, limit)
		if err != nil {
			return Grouping{}, err
		}
		misfit, err := j.misfit(g, recordings, accepted)
		if err == nil && misfit < 0 {
			return g, nil
		}
		g.Wipe()
		if err != nil {
			return Grouping{}, err
		}
		if len(apart) == limit || slices.Contains(apart, misfit) {
			return Grouping{}, Numbered(TooVaried(limit), misfit, len(recordings))
		}
		apart = append(apart, misfit)
	}
}

// TooVaried returns the error for walks that need more gaits than a record holds.
func TooVaried(limit int) error {
	return fmt.Errorf("%w: a record holds %d gaits, and these walks need more; give fewer, all of one person", ErrInconsistent, limit)
}

// group adds each accepted recording to the gait that it matches, or starts one.
// Those set apart get a gait each.
func (j Judge) group(recordings []Recording, accepted, apart []int, limit int) (Grouping, error) {
	g := Grouping{GaitOf: slices.Repeat([]int{-1}, len(recordings))}
	var sums [][]float64
	defer func() { vec.Wipe(sums) }()
	for _, i := range accepted {
		r := recordings[i]
		g.Probes = append(g.Probes, r.Probe)
		if slices.Contains(apart, i) {
			continue
		}
		nearest, err := j.nearest(sums, r)
		if err != nil {
			return Grouping{}, err
		}
		if len(sums) == 0 || nearest.Margin() < 0 {
			if len(sums)+len(apart) >= limit {
				return Grouping{}, Numbered(TooVaried(limit), i, len(recordings))
			}
			nearest.Template = len(sums)
			sums = append(sums, make([]float64, len(r.Template)))
		}
		g.GaitOf[i] = nearest.Template
		floats.AddScaled(sums[nearest.Template], r.Weight, r.Template)
	}
	for _, i := range apart {
		g.GaitOf[i] = len(sums)
		sums = append(sums, slices.Clone(recordings[i].Template))
	}
	for gait, sum := range sums {
		g.Gaits = append(g.Gaits, merge(recordings, g.GaitOf, gait, sum))
	}
	return g, nil
}

// nearest scores a recording against sums of templates. It leaves the mirror
// image out, so that the other pocket is a gait of its own.
func (j Judge) nearest(sums [][]float64, r Recording) (Score, error) {
	templates := make([][]float64, len(sums))
	defer vec.Wipe(templates)
	for i, sum := range sums {
		templates[i] = vec.Unit(nil, sum)
	}
	p := r.Probe
	p.Views, p.Unrepaired = [][]float64{r.Template}, 0
	return j.Match(templates, p)
}

// misfit returns the accepted recording that misses the threshold by most, or -1 if none does.
func (j Judge) misfit(g Grouping, recordings []Recording, accepted []int) (int, error) {
	var templates [][]float64
	for _, gait := range g.Gaits {
		if err := j.Admit(gait.Template); err != nil {
			return 0, err
		}
		templates = append(templates, gait.Template)
	}
	worst, least := -1, 0.0
	for _, i := range accepted {
		score, err := j.Match(templates, recordings[i].Probe)
		if err != nil {
			return 0, err
		}
		if score.Margin() < least && score.Threshold < 1 {
			worst, least = i, score.Margin()
		}
	}
	return worst, nil
}

// merge returns the enrolment of one gait's recordings, whose templates add up to sum.
func merge(recordings []Recording, gaitOf []int, gait int, sum []float64) Enrolment {
	e := Enrolment{Template: vec.Unit(nil, sum)}
	for i, r := range recordings {
		if gaitOf[i] != gait {
			continue
		}
		e.Weight += r.Weight
		for _, v := range r.Vectors {
			e.Vectors = append(e.Vectors, slices.Clone(v))
		}
	}
	if e.Vectors == nil {
		e.Vectors = [][]float64{slices.Clone(e.Template)}
	}
	// The vectors are a sample, so they are shifted until their mean points along the template.
	shift := vec.Mean(e.Vectors)
	defer clear(shift)
	floats.AddScaled(shift, -vec.Norm(shift), e.Template)
	for _, v := range e.Vectors {
		floats.Sub(v, shift)
	}
	return e
}
