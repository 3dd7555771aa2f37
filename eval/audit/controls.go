package audit

import (
	"context"
	"slices"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/rp"
	"github.com/gaitkey/gaitkey/scheme"
)

const (
	// controlVictims is enough to show that an attack works.
	controlVictims = 5
	// controlBits is the length of the controls' spherical messages. A guessing
	// attack succeeds if it leaves at most a quarter of them.
	controlBits = 16
	// linked is the D_sys from which a linking attack succeeds.
	linked = 0.5
	// gained is the rise in cosine from which a recovery succeeds.
	gained = 0.1
)

var controlScheme = scheme.Spherical{MinCosine: 0.65, MaxBits: controlBits}

// controls runs each attack, by the same code, on something that it must break. It
// takes a few seconds, and ctx must not be cancelled.
func (s *study) controls(ctx context.Context, victims []*target) []Control {
	victims = victims[:min(len(victims), controlVictims)]
	return slices.Concat(s.guessingControls(ctx, victims), s.recoveryControls(victims), s.linkingControls(ctx, victims))
}

// commit returns the victims with weak records, and second ones, which commit to their mean enrolment under a scheme.
func (s *study) commit(victims []*target, under scheme.Scheme) []*target {
	return collect(victims, func(t *target) *target {
		random, anchor := s.random("control", t.victim()), s.people[t.victim()].enrolment[0]
		first, second := must(bind(under, random, anchor)), must(bind(under, random, anchor))
		return &target{people: t.people[:1], slots: []*slot{first}, reenrolled: []*slot{second}, setup: t.setup}
	})
}

func (s *study) guessingControls(ctx context.Context, victims []*target) (controls []Control) {
	add := func(cost Cost, target string) {
		controls = append(controls, Control{cost.Attack, target, "median lockers, as a power of 2", float64(cost.Median), cost.Median <= controlBits/4})
	}
	shifted, related := s.mapped(offCentre), s.mapped(withMagnitudes)
	for _, cost := range must(shifted.guess(ctx, shifted.commit(victims, controlScheme))) {
		if cost.Attack != byConsistency && cost.Attack != byPairs {
			add(cost, "spherical on off-centre features")
		}
	}
	for _, cost := range must(related.guess(ctx, related.commit(victims, controlScheme))) {
		if cost.Attack == byConsistency {
			add(cost, "spherical on at most 64 features, with magnitudes")
		}
	}
	// The search for pairs starts from blind guessing, so that no other attack helps it.
	twins := s.commit(victims, controlScheme)
	for _, t := range twins {
		t.slots[0].alone = 1 << (controlBits - 1)
	}
	add(s.pairCost(byPairs, twins, reenrolled), "two commitments to one gait")

	chunked := shifted.commit(victims, s.plainCommitment(chunkedCode{chunks: 17, repeats: 15}))
	must(shifted.guess(ctx, chunked))
	won := share(chunked, (*target).outvoted)
	return append(controls, Control{"statistical", "a code in chunks on off-centre features", "share of records", won, won >= 0.5})
}

// recoveryControls attack records with no PIN, and the scheme that IECO improves on, whose
// key is its message. That keeps every direction that it draws, so their choice shows nothing.
func (s *study) recoveryControls(victims []*target) []Control {
	const eco = "ECO, whose key is its message"
	control := func(attack, target string, r *Recovery) Control {
		return Control{attack, target, "cosine above the baseline", r.Cosine - r.Baseline, r.Cosine-r.Baseline >= gained}
	}
	targets := s.commit(victims, scheme.IECO{Projection: rp.Gaussian{Rows: 2 * 255}, Code: must(bch.New(255, 139))})
	for _, t := range targets {
		t.key = make([]byte, record.KeySize)
		for i, bit := range t.slots[0].message {
			t.key[i/8] |= bit << (i % 8)
		}
	}
	estimates := collect(targets, func(t *target) []float64 { return t.slots[0].bestGuess(nil) })
	othersEstimates := slices.Concat(estimates[1:], estimates[:1])
	return []Control{
		control("key and secret", "a record with no PIN", s.keyAndSecret(victims, "")),
		control("stolen key", eco, s.stolenKey(targets)),
		control("template from helper data", eco, &Recovery{nearness(targets, estimates), nearness(targets, othersEstimates)}),
	}
}

// linkingControls link textbook commitments, and records that hold a reading under a salt that never changes.
func (s *study) linkingControls(ctx context.Context, victims []*target) []Control {
	const name, sealedPairs = "plain fuzzy commitments", 1000
	control := func(attack, target string, l Linkability) Control {
		return Control{attack, target, "D_sys", l.DSys, l.DSys >= linked}
	}
	targets := s.commit(victims, s.plainCommitment(must(bch.New(255, 47))))
	for _, t := range targets {
		t.record = &record.Record{Slots: []record.Slot{{Helper: t.slots[0].reading}}}
	}
	return []Control{
		control("record multiplicity, by XOR", name, s.multiplicity(targets, reenrolled).Linking),
		control("linking as in the paper", name, *must(s.paperLinking(ctx, targets, controlVictims))),
		control("linking without the secret", "a seal that reuses its salt", s.attackSealed(targets, sealedPairs, zeros{}).Linking),
	}
}
