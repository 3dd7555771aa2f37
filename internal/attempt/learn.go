package attempt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// The methods in this file change contents in place, and may leave them half
// changed after an error. Call them on a clone.

// The errors of [Setup.Drop].
var (
	ErrNoGait   = errors.New("the record has no gait with that ID")
	ErrLastGait = errors.New("the last enrolled gait cannot be dropped: enrol again to replace it")
)

// A narrow match is often the first sign of another gait, and keeping it apart
// saves that gait's first fallback. eval's TestLifeOfTrainPeople measures this.
const (
	// A match is narrow if it lies within this part of the way from the threshold to 1.
	// A larger part gives fewer fallbacks but more gaits, and each gait raises the
	// threshold. A lesson may weigh as much as the gait that it joins, so it must be nearer.
	narrowUnlock, narrowLesson = 0.25, 0.5
	// narrowRoom is the number of gaits from which a narrow match starts no more.
	// The places that are left are for lessons that match nothing.
	narrowRoom = 6
	// steadyWalk is the least of the owner's walking whose narrow match is more than noise.
	steadyWalk = 8 * time.Second
)

// Enroll gives c, which has its key and any MinCosine, the gaits of an
// enrolment. Each of the enrolment's probes then opens it.
func (s Setup) Enroll(c *record.Contents, enrolment evidence.Grouping) error {
	if s.Extractor != nil {
		c.FAR = s.FAR
	}
	for _, e := range enrolment.Gaits {
		c.LastID++
		c.Gaits = append(c.Gaits, record.Gait{ID: c.LastID, Template: slices.Clone(e.Template), Weight: e.Weight})
	}
	if err := s.commitEnrolment(c, enrolment.Gaits); err != nil {
		return err
	}
	err := s.settle(c, enrolment.Probes, record.Enrolled)
	c.AsEnrolled = record.CloneAll(c.Gaits)
	return err
}

// Refresh learns from the owner's part of a probe that opened c. The mean of an
// attempt can match although half of it is someone else, so that part must match by
// itself. If none does, nothing is learned.
func (s Setup) Refresh(c *record.Contents, p evidence.Probe) error {
	part, known, err := s.walkerOf(c, p)
	defer part.Wipe()
	if err != nil || !known {
		return err
	}
	return s.absorb(c, part, record.Learned)
}

// Teach makes each lesson open c. It learns one walker from each, and refuses a
// lesson in which someone else walks too much of the way.
func (s Setup) Teach(c *record.Contents, lessons []evidence.Probe) error {
	parts := make([]evidence.Probe, len(lessons))
	for i, p := range lessons {
		if have, want := len(p.Views[0]), len(c.Gaits[0].Template); have != want {
			return fmt.Errorf("%w: the vectors have %d dimensions, and the record's have %d", imu.ErrBadRecording, have, want)
		}
		part, _, err := s.walkerOf(c, p)
		defer part.Wipe()
		if err != nil {
			return err
		}
		if part.Views == nil {
			return evidence.Numbered(evidence.ErrTwoWalkers, i, len(lessons))
		}
		if err := s.absorb(c, part, record.Taught); err != nil {
			return err
		}
		parts[i] = part
	}
	if err := s.settle(c, parts, record.Taught); err != nil {
		return err
	}
	for i, p := range lessons {
		score, err := s.Score(c, p)
		if err != nil || score.Margin() < 0 {
			return cmp.Or(err, evidence.Numbered(evidence.ErrTwoWalkers, i, len(lessons)))
		}
	}
	return nil
}

// walkerOf returns one walker's part of p. That is the part which matches c best, and
// known is then true. If none matches it is the longest, unless p plainly holds
// someone else too: nothing then says which is the owner, and the part has no views.
func (s Setup) walkerOf(c *record.Contents, p evidence.Probe) (part evidence.Probe, known bool, err error) {
	// Two stretches are one walker's if one would open a record that holds only the other.
	alike, err := s.judgeOf(c).Threshold(p.Views[0], 1, evidence.Probe{Condition: p.Condition})
	if err != nil || alike >= 1 { // Nobody can be told apart in this position, as settling a lesson will say.
		return p.Clone(), false, err
	}
	walkers, best := p.Parts(alike), 0.0
	if len(walkers) > 0 && !walkers[0].Accompanied {
		part = walkers[0].Probe
	}
	for _, walker := range walkers {
		defer walker.Wipe()
		score, err := s.Score(c, walker.Probe)
		if err != nil {
			return evidence.Probe{}, false, err
		}
		if score.Margin() >= best {
			part, known, best = walker.Probe, true, score.Margin()
		}
	}
	return part.Clone(), known, nil
}

// absorb adds p to the gait that it matches. If there is none, or the match is
// narrow and there is room, p starts a gait of the given origin.
func (s Setup) absorb(c *record.Contents, p evidence.Probe, origin record.Origin) error {
	score, err := s.Score(c, p)
	if err != nil {
		return err
	}
	// A short walk matches narrowly because it is noisy, and a stream because it stops
	// at its first match. Neither is a sign of another gait.
	steady := s.Extractor != nil && !p.Streamed && p.Walking >= steadyWalk
	needed := 0.0
	if steady && len(c.Gaits) < narrowRoom {
		needed = narrowUnlock * (1 - score.Threshold)
		if origin == record.Taught {
			needed = narrowLesson * (1 - score.Threshold)
		}
	}
	if score.Margin() >= needed {
		follow(c, score, p)
	} else if err := s.start(c, p, origin); err != nil {
		return err
	}
	return s.cover(c)
}

// follow adds p to the gait that it matched, and moves that to the front.
func follow(c *record.Contents, score evidence.Score, p evidence.Probe) {
	g := c.Gaits[score.Template]
	defer g.Wipe()
	g.Template, g.Weight = evidence.Blend(g.Template, g.Weight, p.Views[score.View], p.Walking.Seconds())
	c.Gaits = slices.Insert(slices.Delete(c.Gaits, score.Template, score.Template+1), 0, g)
}

// start makes p a gait. In a full record the one unmatched for longest goes,
// unless it is the last that was enrolled.
func (s Setup) start(c *record.Contents, p evidence.Probe, origin record.Origin) error {
	if err := s.judgeOf(c).Admit(p.Views[0]); err != nil {
		return err
	}
	if len(c.Gaits) == record.MaxGaits {
		oldest := record.MaxGaits - 1
		if isLastEnrolled(c, oldest) {
			oldest--
		}
		c.Gaits = without(c.Gaits, oldest)
	}
	c.LastID++
	c.Gaits = slices.Insert(c.Gaits, 0, record.Gait{ID: c.LastID, Origin: origin, Template: slices.Clone(p.Views[0]), Weight: p.Walking.Seconds()})
	return nil
}

// isLastEnrolled reports whether gait i is the only one of c that was enrolled.
func isLastEnrolled(c *record.Contents, i int) bool {
	another := func(g record.Gait) bool { return g.Origin == record.Enrolled && g.ID != c.Gaits[i].ID }
	return c.Gaits[i].Origin == record.Enrolled && !slices.ContainsFunc(c.Gaits, another)
}

// without wipes and removes item i.
func without[T interface{ Wipe() }](items []T, i int) []T {
	items[i].Wipe()
	return slices.Delete(items, i, i+1)
}

// DropLearned gives c the gaits that it was enrolled with, as they were then.
func (s Setup) DropLearned(c *record.Contents) error {
	vec.WipeAll(c.Gaits)
	c.Gaits = record.CloneAll(c.AsEnrolled)
	return s.uncover(c)
}

// Drop removes one gait for good.
func (s Setup) Drop(c *record.Contents, id uint32) error {
	hasID := func(g record.Gait) bool { return g.ID == id }
	i := slices.IndexFunc(c.Gaits, hasID)
	switch {
	case i < 0:
		return ErrNoGait
	case isLastEnrolled(c, i):
		return ErrLastGait
	}
	c.Gaits = without(c.Gaits, i)
	if kept := slices.IndexFunc(c.AsEnrolled, hasID); kept >= 0 {
		c.AsEnrolled = without(c.AsEnrolled, kept)
	}
	return s.uncover(c)
}

// settle changes c until every probe opens it. A probe may still fail because a new
// gait has raised the threshold, or because helper data fails a narrow match now and
// then. The first time, one that matches gets a new commitment. Any other gets a gait.
func (s Setup) settle(c *record.Contents, probes []evidence.Probe, origin record.Origin) error {
	committed := make([]bool, len(probes))
	for range 2 * record.MaxGaits {
		i, score, err := s.firstRefused(c, probes)
		switch {
		case err != nil || i < 0:
			return err
		case score.Threshold >= 1:
			return fmt.Errorf("%w: no threshold would keep strangers out; walk with the phone in a front trouser pocket", extract.ErrUnsupportedPosition)
		case score.Margin() >= 0 && (c.White || !committed[i]):
			committed[i] = true
			err = s.commitFor(c, probes[i].Views[score.View], c.Gaits[score.Template])
		default:
			err = s.start(c, probes[i], origin)
		}
		if err == nil {
			err = s.cover(c)
		}
		if err != nil {
			return err
		}
	}
	return evidence.TooVaried(record.MaxGaits)
}

// firstRefused returns the index and the score of the first probe that would not open c, or -1.
func (s Setup) firstRefused(c *record.Contents, probes []evidence.Probe) (int, evidence.Score, error) {
	for i, p := range probes {
		score, err := s.Score(c, p)
		if err != nil || score.Margin() < 0 {
			return i, score, err
		}
		decoded, err := s.decodes(c, p)
		if err != nil || !decoded {
			return i, score, err
		}
	}
	return -1, evidence.Score{}, nil
}
