package audit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/scheme"
)

const (
	// minPairs is the fewest victims with two records that give a figure.
	minPairs = 3
	// strangers is how many other people's records each one is compared with.
	// For the spherical scheme, each comparison sums over all messages.
	strangers = 3
	// maxCorrelation leaves room for rounding, and for a model that is not exact.
	maxCorrelation = 0.98
	// certain is a log of odds past which all links count alike.
	certain = 10
)

// partner is a slot, or its mirror image, whose anchor is somewhat like another's.
// The attacker is told which side and how alike, where a real one must try each.
type partner struct {
	*slot
	correlation float64
}

// partnerOf picks the most alike of slots, but never b itself. Its slot is nil if there is none.
func (s *study) partnerOf(b *slot, prior *gaussian, slots ...*slot) (best partner) {
	centred := func(x []float64) []float64 { return floats.SubTo(make([]float64, len(x)), x, prior.mean) }
	for _, other := range slots {
		if b.sameAs(other) {
			continue
		}
		images := []*slot{other}
		if v, ok := other.view.(sphericalView); ok && s.mirror != nil {
			images = append(images, &slot{anchor: s.mirror(other.anchor), view: v.mirrored(s.mirror)})
		}
		for _, image := range images {
			correlation := min(maxCorrelation, vec.Cosine(centred(b.anchor), centred(image.anchor)))
			if best.slot == nil || correlation > best.correlation {
				best = partner{image, correlation}
			}
		}
	}
	return best
}

// prior models the gait of people other than the targets'.
func (s *study) prior(targets ...*target) *gaussian {
	walks := append(s.known(targets...), vec.Spaced(s.population, 32)...)
	return fitGaussian(slices.Concat(collect(walks, s.mirror.sides)...), knownShrinkage)
}

// pairCost is the search for a pair of messages that make two anchors alike: one
// of a target's own slots, and one of those that beside returns for it.
func (s *study) pairCost(attack string, targets []*target, beside func(*target) []*slot) Cost {
	records := make([][]float64, len(targets))
	parallel.Each(len(targets), func(i int) {
		t, prior := targets[i], s.prior(targets[i])
		for _, b := range t.slots {
			supports := collect(beside(t), func(other *slot) float64 { return b.with(s.partnerOf(b, prior, other), prior).logSupport })
			// The attacker takes what all the other slots say together, or what the best one says.
			records[i] = append(records[i], b.lockersGiven(max(0, floats.Sum(supports), floats.Max(supports))))
		}
	})
	return costOf(attack, records)
}

// multiplicity is the IECO paper's record multiplicity attack. It tries each
// victim's record with the second one that is theirs, and with some strangers'.
func (s *study) multiplicity(targets []*target, second func(*target) []*slot) *Multiplicity {
	targets = slices.DeleteFunc(slices.Clone(targets), func(t *target) bool { return second(t) == nil })
	if len(targets) < minPairs {
		return nil
	}
	var mated, nonMated []float64
	for i, t := range targets {
		others := slices.Concat(targets[i+1:], targets[:i])[:min(len(targets)-1, strangers)]
		b, prior := t.slots[0], s.prior(append(others, t)...)
		own := s.partnerOf(b, prior, second(t)...)
		mated = append(mated, b.with(own, prior).likeness)
		if slices.ContainsFunc(second(t), b.sameAs) {
			mated[i] = certain
		}
		for _, other := range others {
			nonMated = append(nonMated, b.with(partner{s.partnerOf(b, prior, second(other)...).slot, own.correlation}, prior).likeness)
		}
	}
	cost := s.pairCost("two records", targets, func(t *target) []*slot {
		fresh := slices.DeleteFunc(slices.Clone(second(t)), func(b *slot) bool { return slices.ContainsFunc(t.slots, b.sameAs) })
		return append(fresh, t.slots...)
	})
	return &Multiplicity{cost, link(mated, nonMated)}
}

// match is what another slot says of a first one: whether both are one
// person's, and the log of how much likelier that makes the first's true message.
type match struct{ likeness, logSupport float64 }

// lockersGiven estimates a search that weighs each message by its support. That of
// wrong ones averages 1, so by Markov's inequality at most one in S has a support of S.
// Only the true message's needs computing, then.
func (b *slot) lockersGiven(logSupport float64) float64 {
	if math.IsInf(logSupport, 1) {
		return 1
	}
	return 1 + (b.alone-1)/math.Exp(logSupport)
}

func (b *slot) with(other partner, prior *gaussian) (m match) {
	if other.slot == nil {
		return m
	}
	if v, ok := b.view.(sphericalView); ok {
		m.logSupport = v.support(numberOf(b.message), other.view.(sphericalView), prior, other.correlation)
		m.likeness = min(certain, math.Log1p(math.Exp(m.logSupport)/b.alone))
		return m
	}
	own, theirs := b.bestGuess(nil), other.bestGuess(nil)
	if own != nil && theirs != nil {
		m.likeness = math.Abs(vec.Cosine(own, theirs))
		if b.isMessage(b.decode(theirs)) {
			m.logSupport = math.Inf(1)
		}
	}
	if b.xorDecodes(other.slot) {
		m.likeness++
	}
	return m
}

// xorDecodes is the attack of Simoens and others (2009) on binary fuzzy commitments. Their
// helper data ends with a reading XOR a codeword. So the XOR of two is a codeword plus
// the difference of the readings, and decodes if those are near.
func (b *slot) xorDecodes(other *slot) bool {
	var binding fcs.Binary
	if chain, ok := b.scheme.(scheme.Chain); ok {
		binding, _ = chain.Binding.(fcs.Binary)
	} else if gray, ok := b.view.(grayView); ok {
		binding = gray.Commitment
	}
	n := binding.ReadingBits()
	_, ok, err := binding.Open(b.helper[len(b.helper)-n:], other.helper[len(other.helper)-n:])
	return ok && err == nil // A binding with no code gives an error.
}
