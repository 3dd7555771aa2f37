package training

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// calibration fits the tail of the trial's impostor scores, less what a policy raises the threshold by.
func (t *trial) calibration(p threshold.Policy) threshold.Calibration {
	var scores []float64
	for _, a := range t.attempts {
		// Crowding is left out, so that a calibration does not lean on a check that is not in the model's file.
		a.condition.Policy = p
		raise := a.condition.PolicyRaise()
		for _, s := range a.impostor {
			scores = append(scores, s-raise)
		}
	}
	c := threshold.Calibration{Median: vec.Quantile(0.5, scores)}
	for _, tail := range []float64{0.01, 0.003} {
		tail = min(max(tail, 3/float64(len(scores))), 0.25)
		c.Spread += (c.Median - vec.Quantile(1-tail, scores)) / distuv.UnitNormal.Quantile(tail) / 2
	}
	return c
}

// calibrationOf returns the calibration of sound phones in front pockets: the mean
// over the sites, by their people. A site whose typical stranger comes far nearer
// than at the others is no pocket, such as a sensor strapped to the leg, and is left out.
func calibrationOf(trials []*trial, p threshold.Policy, dims int) threshold.Calibration {
	const outlier = 0.12 // the medians of pocket sites lie within this of each other
	var medians, spreads, people []float64
	for _, t := range trials {
		if t.kind == threshold.Pocket {
			c := t.calibration(p)
			medians, spreads, people = append(medians, c.Median), append(spreads, c.Spread), append(people, float64(t.people))
		}
	}
	usual := vec.Quantile(0.5, medians)
	for site := range medians {
		if medians[site] > usual+outlier {
			people[site] = 0
		}
	}
	// Few people can seem further apart than points drawn evenly from the sphere, but only by luck.
	return threshold.Calibration{Median: max(stat.Mean(medians, people)-threshold.FoldBias, 0), Spread: max(stat.Mean(spreads, people), 1/math.Sqrt(float64(dims)))}
}

// policyOf returns the raises at which strangers come no nearer in each condition
// than in a pocket.
//
// The judge spreads a walk's chances over several kinds, so the raises depend on
// each other, and are found in rounds.
func policyOf(trials []*trial, least threshold.Policy) threshold.Policy {
	const rounds = 4
	p := least
	for range rounds {
		pocket := calibrationOf(trials, p, math.MaxInt)
		next, worstRefused := p, 0.0
		for kind := threshold.BackPocket; kind < threshold.Kinds; kind++ {
			var excesses, people []float64
			for _, t := range trials {
				if t.kind == kind {
					excesses, people = append(excesses, t.excess(trials, p, pocket)), append(people, float64(t.people))
				}
			}
			if excesses != nil {
				next.Raise[kind] = max(least.Raise[kind], p.Raise[kind]+stat.Mean(excesses, people))
			}
			if p.Refused[kind] {
				worstRefused = max(worstRefused, next.Raise[kind])
			}
		}
		// The judge often takes one refused position for another, so all cost as much as the worst.
		for kind, refused := range p.Refused {
			if refused {
				next.Raise[kind] = worstRefused
			}
		}
		p = next
	}
	return p
}

// excess returns how much nearer strangers come in the trial than they should:
// in a position, than in a pocket; with a fault, than the same people without it.
func (t *trial) excess(trials []*trial, p threshold.Policy, pocket threshold.Calibration) float64 {
	own, allowed, margin := t.calibration(p), pocket, threshold.OneSiteMargin
	i := slices.IndexFunc(trials, func(other *trial) bool { return other.site == t.site && other.kind == threshold.Pocket })
	if i >= 0 {
		allowed, margin = trials[i].calibration(p), 0
	}
	own.Spread = max(own.Spread, allowed.Spread)
	return own.Score(threshold.ReferenceFAR) + margin - allowed.Score(threshold.ReferenceFAR)
}
