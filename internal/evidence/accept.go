package evidence

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// Score is how well a probe fits the nearest of some templates.
type Score struct {
	// Cosine is that of the best view with the best template, or with a mix of it and
	// similar ones. Threshold is the least that matches.
	Cosine, Threshold float64
	// Template and View are their indices.
	Template, View int
}

// Margin is at least zero for a match.
func (s Score) Margin() float64 { return s.Cosine - s.Threshold }

// Judge holds a false accept rate for the vectors of one extractor.
type Judge struct {
	Extractor extract.Extractor
	Sensors   imu.Sensors
	FAR       float64
	// MinCosine is the caller's threshold for one template, if Extractor is nil.
	MinCosine float64
}

// Match compares a probe with a record's templates. Each is one more chance for
// a stranger, so each gets an equal part of the FAR.
func (j Judge) Match(templates [][]float64, p Probe) (Score, error) {
	var best Score
	for i, template := range templates {
		least, err := j.Threshold(template, len(templates), p)
		if err != nil {
			return Score{}, err
		}
		score := compare(template, p, least)
		score.Template = i
		if i == 0 || score.Margin() > best.Margin() {
			best = score
		}
	}
	if j.Extractor != nil && len(templates) > 1 && best.Cosine > 0 {
		// A new day's walk often lies between similar gaits of its owner.
		unlike := func(t []float64) bool { return floats.Dot(t, templates[best.Template]) < threshold.SimilarGaits }
		similar := slices.DeleteFunc(slices.Clone(templates), unlike)
		best.Cosine = max(best.Cosine, mixCosine(similar, p.Views[best.View]))
	}
	return best, nil
}

// mixCosine returns the cosine between a view and the nearest mix of templates of
// length 1, in which none has a negative share. It fits the shares by coordinate descent.
func mixCosine(templates [][]float64, view []float64) float64 {
	const rounds = 8
	shares, rest := make([]float64, len(templates)), slices.Clone(view)
	defer clear(rest)
	for range rounds {
		for i, template := range templates {
			step := max(-shares[i], floats.Dot(rest, template))
			shares[i] += step
			floats.AddScaled(rest, -step, template)
		}
	}
	mix := floats.SubTo(rest, view, rest)
	return vec.Cosine(view, mix)
}

// Threshold returns the least cosine at which p matches a template that is one
// of count. Where none is safe, it is out of reach.
func (j Judge) Threshold(template []float64, count int, p Probe) (float64, error) {
	share := threshold.Share(count, p.Streamed)
	if j.Extractor == nil {
		return threshold.Uncalibrated(j.MinCosine, share), nil
	}
	least, err := j.Extractor.Threshold(j.Sensors, template, j.FAR*share)
	if errors.Is(err, extract.ErrUnsupportedPosition) {
		return threshold.Unreachable, nil
	}
	return p.Condition.Raised(least), err
}

// Admit says why no threshold is safe for template, if none is.
func (j Judge) Admit(template []float64) error {
	if j.Extractor == nil {
		return nil
	}
	_, err := j.Extractor.Threshold(j.Sensors, template, j.FAR)
	return err
}

// compare finds the probe's best view. One whose gyroscope is unrepaired may
// share a fault with the template, and is held to a higher threshold.
func compare(template []float64, p Probe, least float64) Score {
	best := Score{Cosine: -1, Threshold: least}
	for i, view := range p.Views {
		if len(view) != len(template) {
			continue
		}
		s := Score{Cosine: vec.Cosine(template, view), Threshold: least, View: i}
		if i >= len(p.Views)-p.Unrepaired {
			s.Threshold = p.Condition.Unrepaired(least)
		}
		if s.Margin() > best.Margin() {
			best = s
		}
	}
	return best
}
