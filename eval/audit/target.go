package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/record"
)

// ErrTooFewPeople is wrapped by the error for a set that is too small to audit.
var ErrTooFewPeople = errors.New("too few people")

// target is a victim's record.
type target struct {
	// people are those who have a gait in it, the victim first. They index the study's.
	people []int
	slots  []*slot
	// reenrolled has the slots of a record of the victim's later walks, and otherCopy
	// those of this record at another time of its life. Either may be nil.
	reenrolled, otherCopy []*slot

	setup    attempt.Setup
	key      []byte
	stored   []byte
	record   *record.Record
	contents *record.Contents
}

func (t *target) victim() int { return t.people[0] }

func (t *target) outvoted() bool {
	return slices.ContainsFunc(t.slots, func(b *slot) bool { return b.outvoted })
}

// enroll has eval write the test people's records, by the product's own code. It
// returns them, and the study in the space where they commit.
func (s *study) enroll(ctx context.Context, x *eval.Extracted, c Config) (*study, []*target, error) {
	first, later := *x, *x
	first.People, later.People = slices.Clone(x.People), slices.Clone(x.People)
	people := make([][]int, len(x.People))
	for i, w := range x.People {
		later.People[i] = eval.Walker{Enroll: w.Probe}
		people[i] = collect(indices(c.Gaits), func(n int) int { return (i + n) % len(x.People) })
		for _, lender := range people[i][1:] {
			first.People[i].Enroll = append(slices.Clip(first.People[i].Enroll), longest(x.People[lender].Enroll)...)
		}
	}
	// A record that is attacked as it was enrolled lives on too, to give a later copy.
	c.OwnersOnly = true
	living, still := c.Config, c.Config
	living.Life, still.Life = true, false
	if !c.Life && c.EnrollWalks == 0 {
		living.Enroll = cmp.Or(c.Enroll, math.MaxInt64)
	}
	lives, err := first.Run(ctx, living)
	if err != nil {
		return nil, nil, err
	}
	seconds, err := later.Run(ctx, still)
	if err != nil {
		return nil, nil, err
	}

	setup := attempt.Setup{Scheme: c.Scheme, Extractor: x.Extractor, Sensors: x.Sensors, FAR: c.Level.FAR(), Cost: record.InsecureCost()}.WithDefaults()
	targets, err := parallel.Map(ctx, len(people), func(i int) (*target, error) {
		life := lives.People[i].History
		if c.Life && life != nil {
			slices.Reverse(life.Copies)
		}
		t, err := open(ctx, setup, life, 0)
		if t == nil {
			return nil, err
		}
		t.people = people[i]
		second, err := open(ctx, setup, seconds.People[i].History, 0)
		if second != nil {
			t.reenrolled = second.slots
		}
		return t, cmp.Or(err, t.findOtherCopy(ctx, life))
	})
	if err != nil {
		return nil, nil, err
	}
	targets = slices.DeleteFunc(targets, func(t *target) bool { return t == nil })
	// The attacker must know at least two people who have no gait in a record.
	if needed := c.Gaits + 2; len(targets) < needed {
		return nil, nil, fmt.Errorf("%w: in set %s, %d test people can enrol, and an audit needs %d", ErrTooFewPeople, x.Set, len(targets), needed)
	}
	space, err := setup.Space(targets[0].record.White)
	if space != nil {
		s = s.mapped(space.Apply)
		s.mirror = space.Mirrored
		for _, t := range targets {
			for _, b := range t.slots {
				b.mirror = s.mirror
			}
		}
	}
	return s, targets, err
}

// longest returns the longest of the recordings, if there are any.
func longest(recordings [][]extract.Window) [][]extract.Window {
	byLength := slices.SortedFunc(slices.Values(recordings), func(a, b []extract.Window) int { return len(b) - len(a) })
	return byLength[:min(1, len(byLength))]
}

// open reads one copy of a record with its secret and its key. It returns nil if there
// is none, or if the record left a faulty gyroscope out and so has vectors of its own kind.
func open(ctx context.Context, setup attempt.Setup, h *eval.History, version int) (t *target, err error) {
	if h == nil {
		return nil, nil
	}
	setup.Guard = h.Secret
	t = &target{setup: setup, key: h.Key, stored: h.Copies[version]}
	t.record, err = record.Unseal(ctx, h.Secret, t.stored)
	if err != nil || t.record.Gyro != setup.Sensors.Gyro {
		return nil, err
	}
	t.contents, err = setup.OpenWithKey(ctx, t.record, h.Key, evidence.Probe{})
	if err != nil {
		return nil, err
	}
	for i, g := range t.contents.Commitments {
		b, err := newSlot(setup.Scheme, t.record.Slots[i].Helper, g.Message, g.Anchor)
		if err != nil {
			return nil, err
		}
		t.slots = append(t.slots, b)
	}
	return t, nil
}

// findOtherCopy takes the copy nearest in time that has a slot which the target lacks,
// since that is the most alike. If there is none, it takes the furthest.
func (t *target) findOtherCopy(ctx context.Context, h *eval.History) error {
	isNew := func(b *slot) bool { return !slices.ContainsFunc(t.slots, b.sameAs) }
	for version := 1; version < len(h.Copies) && !slices.ContainsFunc(t.otherCopy, isNew); version++ {
		other, err := open(ctx, t.setup, h, version)
		if err != nil {
			return err
		}
		t.otherCopy = other.slots
	}
	return nil
}
