package eval

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/internal/evidence"
)

// plan is what one person does in a protocol.
type plan struct {
	enrolment []evidence.Recording
	// own are the attempts at their own record, in the order of play, and foreign
	// those at everyone else's.
	own, foreign [][]try
}

// plans cuts each walker's windows as the protocol says.
func (c Config) plans(walkers []Walker) []plan {
	plans := make([]plan, len(walkers))
	for i, w := range walkers {
		p := &plans[i]
		walks, unused := c.enrolment(w.Enroll)
		for _, walk := range walks {
			p.enrolment = append(p.enrolment, walk.joined().Recording(p.enrolment))
		}
		p.foreign = c.attempts(w.Probe)
		if c.Life && c.Attempts == 0 {
			p.foreign = inTurns(p.foreign, c.attempts(unused))
		}
		for _, n := range spread(len(p.foreign), cmp.Or(c.Attempts, len(p.foreign))) {
			p.own = append(p.own, p.foreign[n])
		}
	}
	return plans
}

// enrolment returns the walks to enrol on, and the walking that they leave unused.
func (c Config) enrolment(all piece) (walks []piece, unused piece) {
	limit := cmp.Or(c.Enroll, math.MaxInt64)
	if c.Life || c.EnrollWalks > 0 {
		limit = cmp.Or(c.Enroll, evidence.GoodEnrolment)
	}
	if c.EnrollWalks == 0 {
		taken, rest, _ := all.take(limit)
		return slices.Collect(slices.Chunk(taken, 1)), rest
	}
	pieces := all.cut(limit / time.Duration(c.EnrollWalks))
	if len(pieces) < c.EnrollWalks {
		return slices.Collect(slices.Chunk(all, 1)), nil
	}
	chosen := spread(len(pieces), c.EnrollWalks)
	for i, p := range pieces {
		if slices.Contains(chosen, i) {
			walks = append(walks, p)
		} else {
			unused = append(unused, p...)
		}
	}
	return walks, unused
}

func (c Config) attempts(walking piece) [][]try {
	if c.Stream {
		return walking.streams()
	}
	return walking.attempts(c.attempt())
}

// inTurns returns five attempts of the first kind, then five of the second, and so on.
func inTurns(first, second [][]try) (all [][]try) {
	const turn = 5
	for len(first)+len(second) > 0 {
		n := min(turn, len(first))
		all = append(all, first[:n]...)
		first, second = second, first[n:]
	}
	return all
}

// spread returns at most n indices below count, evenly spread from the first to the last.
func spread(count, n int) []int {
	indices := make([]int, min(n, count))
	for i := 1; i < len(indices); i++ {
		indices[i] = int(math.Round(float64(i*(count-1)) / float64(len(indices)-1)))
	}
	return indices
}
