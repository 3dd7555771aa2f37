package audit

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// Spread is how unevenly false accepts fall on people.
type Spread struct {
	Impostor     int     `json:"impostor"`
	FalseAccepts int     `json:"false_accepts"`
	FAR          float64 `json:"far"`
	// FRR is what the owners pay for it.
	FRR float64 `json:"frr"`
	// These are the highest rates against one record, by one stranger, and by
	// one stranger against one record.
	WorstOwner  float64 `json:"worst_owner"`
	WorstWalker float64 `json:"worst_walker"`
	WorstPair   float64 `json:"worst_pair"`
	// PairsOpened is the share of ordered pairs of people that ever open.
	PairsOpened float64 `json:"pairs_opened"`
	// NearMisses is the share of the best 1% of impostor scores that falls on
	// the tenth of the records with most of them. It shows clustering where
	// false accepts are too few to.
	NearMisses float64 `json:"near_misses"`
}

func spreadOf(r *eval.Result) Spread {
	foreign, open := r.Impostor(), r.OpenPairs()
	accepts := foreign.Tally()
	s := Spread{Impostor: accepts.Attempts, FalseAccepts: accepts.Errors, FAR: accepts.Rate(), FRR: r.Genuine().Tally().Rate()}
	if len(open) > 0 {
		s.WorstOwner, s.WorstWalker, s.WorstPair = worst(foreign.ByOwner()), worst(foreign.ByWalker()), open[0].Tally().Rate()
		s.PairsOpened = float64(len(open)) / float64(len(foreign.Pairs()))
	}
	_, scores := r.Scores()
	cut := vec.Quantile(0.99, scores)
	near := foreign.Where(func(t eval.Trial) bool { return t.Score >= cut })
	perOwner := make([]float64, len(r.People))
	for _, t := range near {
		perOwner[t.Owner]++
	}
	slices.Sort(perOwner)
	s.NearMisses = floats.Sum(perOwner[len(perOwner)*9/10:]) / float64(max(1, len(near)))
	return s
}

// worst returns the highest error rate of any group.
func worst(groups map[int]eval.Trials) (highest float64) {
	for _, trials := range groups {
		highest = max(highest, trials.Tally().Rate())
	}
	return highest
}
