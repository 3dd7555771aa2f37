package eval

import (
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
)

// hopeless is the score below which [Config.Quick] runs no locker. Nearer misses
// still run it, so a record that ignored its threshold would show.
const hopeless = -0.1

// owner is a person's record, and what is in it.
type owner struct {
	History
	index    int
	config   Config
	setup    attempt.Setup
	record   *record.Record
	contents *record.Contents
}

// live enrols the person, plays their own attempts, and then everyone else's. It
// returns the trials by walker, and notes in s what became of the record.
func (o *owner) live(ctx context.Context, plans []plan, s *Subject) (Trials, error) {
	err := o.enroll(ctx, plans[o.index].enrolment)
	if gaitkey.IsUnusable(err) {
		s.Refused = err
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	trials := make([]Trials, len(plans))
	trials[o.index], err = o.play(ctx, o.index, plans[o.index].own)
	s.Gaits = len(o.contents.Gaits)
	if o.config.OwnersOnly {
		s.History = &o.History
		return trials[o.index], err
	}
	for walker, p := range plans {
		if walker != o.index && err == nil {
			trials[walker], err = o.play(ctx, walker, p.foreign)
		}
	}
	return slices.Concat(trials...), err
}

// enroll writes a record as gaitkey.Enroll does, with randomness of the person's own.
func (o *owner) enroll(ctx context.Context, recordings []evidence.Recording) error {
	if err := evidence.RequireAll(recordings); err != nil {
		return err
	}
	gaits, err := o.setup.Judge().Group(recordings, record.MaxGaits)
	if err != nil {
		return err
	}
	var state, secret [32]byte
	binary.BigEndian.PutUint64(state[:], o.config.Seed)
	binary.BigEndian.PutUint64(state[8:], uint64(o.index))
	random, contents := rand.NewChaCha8(state), new(record.Contents)
	_, _ = random.Read(secret[:])
	_, _ = random.Read(contents.Key[:])
	o.Secret, err = gaitkey.SecretFromBytes(secret[:])
	if err != nil {
		return err
	}
	o.setup.Rand, o.setup.Guard, o.Key = random, o.Secret, contents.Key[:]
	if err := o.setup.Enroll(contents, gaits); err != nil {
		return err
	}
	return o.write(ctx, contents)
}

func (o *owner) write(ctx context.Context, contents *record.Contents) error {
	stored, err := o.setup.Seal(ctx, contents)
	if err != nil {
		return err
	}
	o.contents, o.Copies = contents, append(o.Copies, stored)
	o.record, err = record.Unseal(ctx, o.Secret, stored)
	return err
}

// play tries a walker's attempts in order. If the record learns, it does so as a Keeper's does.
func (o *owner) play(ctx context.Context, walker int, attempts [][]try) (Trials, error) {
	learn := o.config.Life && walker == o.index
	trials := make(Trials, len(attempts))
	for n, tries := range attempts {
		trials[n] = Trial{Owner: o.index, Walker: walker, Attempt: n, Score: noScore}
		opened, last, err := o.attempt(ctx, &trials[n], tries)
		if err == nil && learn && tries != nil {
			err = o.learn(ctx, opened, last)
		}
		if err != nil {
			return nil, err
		}
	}
	return trials, nil
}

// attempt fills in the outcome of one. It returns the last probe that it tried,
// and the contents if that opened the record.
func (o *owner) attempt(ctx context.Context, t *Trial, tries []try) (opened *record.Contents, last evidence.Probe, err error) {
	for _, try := range tries {
		score, err := o.setup.Score(o.contents, try.probe)
		if err != nil {
			return nil, last, err
		}
		t.Score = max(t.Score, score.Margin())
		if opened != nil {
			continue
		}
		last, t.Walking = try.probe, try.walking
		if o.config.Quick && !t.Genuine() && score.Margin() < hopeless {
			continue
		}
		opened, err = o.setup.Open(ctx, o.record, try.probe)
		if err != nil && !errors.Is(err, gaitkey.ErrNoMatch) {
			return nil, last, err
		}
	}
	t.Opened = opened != nil && opened.Key == o.contents.Key
	return opened, last, nil
}

// learn refreshes the record that p has opened or, if that is nil, teaches it p.
func (o *owner) learn(ctx context.Context, opened *record.Contents, p evidence.Probe) error {
	if opened != nil {
		if err := o.setup.Refresh(opened, p); err != nil {
			return err
		}
		return o.write(ctx, opened)
	}
	opened, err := o.setup.OpenWithKey(ctx, o.record, o.Key, evidence.Probe{})
	if err != nil {
		return err
	}
	err = o.setup.Teach(opened, []evidence.Probe{p})
	if gaitkey.IsUnusable(err) {
		return nil // The app would have been refused too, and the record stays as it was.
	}
	if err != nil {
		return err
	}
	return o.write(ctx, opened)
}
