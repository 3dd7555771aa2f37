package eval

import (
	"cmp"
	"slices"

	"github.com/gaitkey/gaitkey"
)

// Subject is a person in a [Result].
type Subject struct {
	ID string
	// Refused says why they could not enrol, or is nil. They still walk as impostors.
	Refused error
	// Gaits is how many their record had when strangers tried it.
	Gaits int
	// History is nil unless they could enrol, and [Config.OwnersOnly] is set.
	History *History
}

// History is one person's record, as a thief of everything would find it. It has
// the cheapest locker, and so protects nothing.
type History struct {
	// Secret seals the record, and Key is the key in it. There is no PIN.
	Secret gaitkey.Guard
	Key    []byte
	// Copies has the stored record after the enrolment, and then after each time that it learned.
	Copies [][]byte
}

// Result is every trial of one set.
type Result struct {
	Set string
	// Gyro is whether the gyroscope was used; in a [Pool], by every set.
	Gyro bool
	// Life is whether the records learned. An owner's trials are then in the order
	// of play, and each that did not open was a fallback.
	Life   bool
	People []Subject
	Trials
}

// Pool joins the results of several sets. People meet only those of their own set.
func Pool(results ...*Result) *Result {
	pool := &Result{Set: "pooled", Gyro: len(results) > 0, Life: len(results) > 0}
	for _, r := range results {
		pool.Gyro, pool.Life = pool.Gyro && r.Gyro, pool.Life && r.Life
		for _, t := range r.Trials {
			t.Owner += len(pool.People)
			t.Walker += len(pool.People)
			pool.Trials = append(pool.Trials, t)
		}
		for _, p := range r.People {
			p.ID = r.Set + "/" + p.ID
			pool.People = append(pool.People, p)
		}
	}
	return pool
}

// OpenPairs returns the pairs in which a stranger got in, the highest rate first.
func (r *Result) OpenPairs() (open []WorstPair) {
	for _, p := range r.Impostor().Pairs() {
		if p.Opened > 0 {
			open = append(open, WorstPair{r.People[p.Owner].ID, r.People[p.Walker].ID, p.Attempts, p.Opened})
		}
	}
	slices.SortStableFunc(open, func(a, b WorstPair) int { return cmp.Compare(b.Tally().Rate(), a.Tally().Rate()) })
	return open
}
