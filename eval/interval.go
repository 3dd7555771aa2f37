package eval

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// resamples trades the noise of an interval's ends against time.
const resamples = 1000

// draw is how often each person is in a resample.
type draw []float64

// weight is how often the trials of a walker against an owner are in it.
func (d draw) weight(owner, walker int) float64 {
	if owner == walker {
		return d[owner]
	}
	return d[owner] * d[walker]
}

// total adds up the errors and the attempts of pairs, each as often as it was drawn.
func (d draw) total(pairs []Pair) (errors, attempts float64) {
	for _, p := range pairs {
		errors += d.weight(p.Owner, p.Walker) * float64(p.Tally().Errors)
		attempts += d.weight(p.Owner, p.Walker) * float64(p.Attempts)
	}
	return errors, attempts
}

// resample finds the intervals: the middle 95% of each rate, over resamples of the people.
func (s *Summary) resample(trials Trials) {
	own, foreign, ranked := trials.Genuine().Pairs(), trials.Impostor().Pairs(), rank(trials)
	random := rand.New(rand.NewPCG(1, 2))
	var frr, far, eer []float64
	for range resamples {
		d := make(draw, s.Subjects)
		for range d {
			d[random.IntN(len(d))]++
		}
		rejects, genuine := d.total(own)
		accepts, impostor := d.total(foreign)
		frr, far = append(frr, rejects/genuine), append(far, accepts/impostor)
		eer = append(eer, equalError(ranked, d, genuine, impostor))
	}
	s.FRRLower95, s.FRRUpper95 = middle(frr)
	s.FARLower95, s.FARUpper95 = middle(far)
	s.EERLower95, s.EERUpper95 = middle(eer)
	s.FRRUpper95, s.FARUpper95 = max(s.FRRUpper95, unseen(own)), max(s.FARUpper95, unseen(foreign))
}

// middle leaves out the rates that are NaN, because their resample had no attempts.
func middle(rates []float64) (lower, upper float64) {
	rates = slices.DeleteFunc(rates, math.IsNaN)
	if len(rates) == 0 {
		return 0, 1
	}
	return vec.Quantile(0.025, rates), vec.Quantile(0.975, rates)
}

// unseen is the share of all pairs that could always fail, and yet be missing from these
// one time in 20. Resampling cannot show errors that nobody made, so no interval ends below it.
func unseen(pairs []Pair) float64 { return 1 - math.Pow(0.05, 1/float64(len(pairs))) }
