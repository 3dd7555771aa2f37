package report

import (
	"cmp"
	"slices"

	"github.com/gaitkey/gaitkey/eval"
)

// mostPairs is as many pairs as the page lists; the CSV of scores has them all.
const mostPairs = 20

// person is what happened to one person's record.
type person struct {
	// Number counts the set's people from 1, and stands for a long ID on the map.
	Number           int
	ID               string
	Refused          error
	Rejects, Accepts eval.Tally
}

// errorsByPerson returns everyone in a result: those with errors, or without a
// record or an attempt, the worst first; and the rest.
func errorsByPerson(r *eval.Result) (failing, flawless []person) {
	own, foreign := r.Genuine().ByOwner(), r.Impostor().ByOwner()
	for i, s := range r.People {
		p := person{i + 1, s.ID, s.Refused, own[i].Tally(), foreign[i].Tally()}
		if p.Refused == nil && p.Rejects.Attempts > 0 && p.Rejects.Errors+p.Accepts.Errors == 0 {
			flawless = append(flawless, p)
		} else {
			failing = append(failing, p)
		}
	}
	slices.SortStableFunc(failing, func(a, b person) int {
		return cmp.Or(cmp.Compare(b.Accepts.Rate(), a.Accepts.Rate()), cmp.Compare(b.Rejects.Rate(), a.Rejects.Rate()))
	})
	return failing, flawless
}

// openPair is a stranger who opened a record.
type openPair struct {
	Walker, Owner string
	Accepts       eval.Tally
}

// openPairs returns the worst pairs first.
func openPairs(r *eval.Result) (pairs []openPair) {
	for _, p := range r.OpenPairs() {
		pairs = append(pairs, openPair{r.People[p.Walker].ID, r.People[p.Owner].ID, p.Tally()})
	}
	return pairs[:min(len(pairs), mostPairs)]
}
