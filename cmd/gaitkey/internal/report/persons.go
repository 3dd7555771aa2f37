package report

import (
	"cmp"
	"slices"

	"github.com/gaitkey/gaitkey/eval"
)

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
