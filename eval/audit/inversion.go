package audit

import (
	"context"
	"errors"

	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/secret"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// nearness returns the median cosine between estimates and the first anchor of each target.
func nearness(targets []*target, estimates [][]float64) float64 {
	return vec.Quantile(0.5, collect(indices(len(targets)), func(i int) float64 {
		b := targets[i].slots[0]
		return vec.Cosine(b.mirror.facing(estimates[i], b.anchor), b.anchor)
	}))
}

// recovery scores each target's estimate. Its baseline is the mean of the
// other people, which also stands in for an estimate that is nil.
func (s *study) recovery(targets []*target, estimate func(*target) []float64) Recovery {
	estimates := collect(targets, estimate)
	averages := collect(targets, func(t *target) []float64 { return vec.UnitMean(s.known(t)) })
	for i := range estimates {
		if estimates[i] == nil {
			estimates[i] = averages[i]
		}
	}
	return Recovery{nearness(targets, estimates), nearness(targets, averages)}
}

// stolenKey is the IECO paper's key inversion: read the released key as the
// message, and work back from its codeword to the template.
func (s *study) stolenKey(targets []*target) *Recovery {
	if targets[0].slots[0].view == nil {
		return nil
	}
	fromKeys := collect(targets, func(t *target) []float64 { return t.slots[0].view.implied(t.key) })
	baselines := collect(targets, func(t *target) []float64 {
		unrelated := make([]byte, len(t.key))
		_, _ = s.random("unrelated key", t.victim()).Read(unrelated)
		return t.slots[0].view.implied(unrelated)
	})
	return &Recovery{nearness(targets, fromKeys), nearness(targets, baselines)}
}

// keyAndSecret locks each record under a PIN, and tries to open it as an app that
// teaches it would, with the key, but with no PIN. Where that fails, the attacker is
// left with the estimate that the secret alone gave.
func (s *study) keyAndSecret(targets []*target, pin string) *Recovery {
	return new(s.recovery(targets, func(t *target) []float64 {
		owner, contents := t.setup, t.contents.Clone()
		owner.PIN, owner.Rand = secret.New([]byte(pin)), s.random("with a PIN", t.victim())
		contents.ForgetFactors()
		locked := must(owner.Lock(context.Background(), contents))
		opened, err := t.setup.OpenWithKey(context.Background(), locked, t.key, evidence.Probe{})
		if errors.Is(err, record.ErrNoMatch) {
			return t.slots[0].estimate
		}
		return must(opened, err).Commitments[0].Anchor
	}))
}

// votes is the IECO paper's statistical attack. It returns the commonest of the
// decoded messages, and the message made of the commonest value at each position,
// which is what breaks a code that works in chunks.
func votes(guesses []guess) [][]byte {
	var commonest, byPosition []byte
	var tallies [][256]int
	whole := map[string]int{}
	for _, g := range guesses {
		if g.message == nil {
			continue
		}
		if whole[string(g.message)]++; whole[string(g.message)] > whole[string(commonest)] {
			commonest = g.message
		}
		for i, value := range g.message {
			if i == len(tallies) {
				tallies, byPosition = append(tallies, [256]int{}), append(byPosition, value)
			}
			if tallies[i][value]++; tallies[i][value] > tallies[i][byPosition[i]] {
				byPosition[i] = value
			}
		}
	}
	return [][]byte{commonest, byPosition}
}
