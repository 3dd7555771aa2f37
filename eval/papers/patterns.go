package papers

import (
	"bytes"
	"context"
	"crypto/subtle"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/features/stats"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/scheme"
)

// patterns is the feature vectors of one walk, in order.
type patterns = [][]float64

// patternFunc turns a recording into patterns. A walk that has none is no error.
type patternFunc func(imu.Recording) (patterns, error)

func statsPatterns(r imu.Recording) (patterns, error) { return stats.Patterns(r), nil }

// need is the fewest people that a protocol takes, and the fewest walks and patterns of each.
type need struct{ people, walks, patterns int }

// patternsOf returns the walks of each test person who has what is needed,
// leaving out walks without a pattern.
func patternsOf(ctx context.Context, set eval.Set, toPatterns patternFunc, n need) ([][]patterns, error) {
	test := set.Test()
	people, err := parallel.Map(ctx, len(test), func(i int) ([]patterns, error) {
		enroll, probe, err := eval.Read(test[i], func(_ eval.Walk, r imu.Recording) (patterns, error) { return toPatterns(r) })
		return slices.DeleteFunc(append(enroll, probe...), func(walk patterns) bool { return len(walk) == 0 }), err
	})
	people = slices.DeleteFunc(people, func(walks []patterns) bool { return len(walks) < n.walks || len(slices.Concat(walks...)) < n.patterns })
	if err == nil && len(people) < n.people {
		err = fmt.Errorf("the protocol needs %d test people, each with %d segments of walking in %d or more recordings, and found %d", n.people, n.patterns, n.walks, len(people))
	}
	return people, err
}

// keyPerson is the patterns that enrol a person, and the mean of each of their attempts.
type keyPerson struct{ enrolment, attempts patterns }

// splitAt enrols on the first patterns, and makes an attempt of each whole run of size after them.
func splitAt(all patterns, enrolled, size int) keyPerson {
	p := keyPerson{enrolment: all[:enrolled]}
	for rest := all[enrolled:]; len(rest) >= size; rest = rest[size:] {
		p.attempts = append(p.attempts, vec.Mean(rest[:size]))
	}
	return p
}

// tryKey tries everyone's attempts on one owner's helper data. A trial's score is
// the fraction of its reading's bits that are the enrolment's.
func tryKey(people []keyPerson, owner int, h *scheme.ChainHelper, message []byte) (trials eval.Trials, err error) {
	enrolled, err := h.Bits(vec.Mean(people[owner].enrolment))
	if err != nil {
		return nil, err
	}
	for walker, p := range people {
		for _, probe := range p.attempts {
			got, ok, err := h.Open(probe)
			if err != nil {
				return nil, err
			}
			bits, _ := h.Bits(probe) // Open has read it already
			subtle.XORBytes(bits, bits, enrolled)
			score := 1 - float64(bytes.Count(bits, []byte{1}))/float64(len(bits))
			trials = append(trials, eval.Trial{Owner: owner, Walker: walker, Score: score, Opened: ok && bytes.Equal(got, message)})
		}
	}
	return trials, nil
}
