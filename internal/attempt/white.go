package attempt

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/scheme"
)

// In a white space a commitment belongs to no one gait. It serves all those near it,
// and is never renewed. Two commitments to nearly the same vector would give their
// messages away, whether they are in one record or in two copies of it. So a gait that
// is far from all commitments gets a further one, which is made unlike them.

const (
	// whiteReach is the cosine from which a commitment decodes 99 times in 100. It is
	// high enough to leave the code all its bits, and most probes that match are nearer.
	whiteReach = 0.75
	// whiteEntryBits costs a probe under 1% of its cosine, and keeps a record under 24 kB.
	whiteEntryBits = 4
	// served is the cosine with a commitment from which a gait needs no further one.
	// A higher one gives fewer fallbacks, and a thief more commitments to choose from.
	served = 0.8
	// worthwhile is how much nearer a commitment must come to its gait, to be added while the
	// record learns. Any one may be easy to guess, so a record should gather few.
	worthwhile = 0.3
	// similar is the cosine from which gaits that lack a commitment get one together.
	similar = 0.6
	// A further commitment is as like the others as one wrong message in 2^n would make
	// it. n is drawn between these, since a fixed likeness would mark the true message.
	leastRarity, mostRarity = 5, 9
)

// spacer is an extractor that may have a white space, as an [extract.Model] does.
type spacer interface {
	Space(imu.Sensors) *extract.Space
}

// Space returns the space that a record's commitments are made in. It is nil unless
// the record is white.
func (s Setup) Space(white bool) (*extract.Space, error) {
	if !white {
		return nil, nil
	}
	if space := s.ownSpace(); space != nil {
		return space, nil
	}
	return nil, fmt.Errorf("%w: pass the model that it was enrolled with, unwrapped, in Options.Extractor", ErrUnknownStage)
}

// ownSpace returns the extractor's white space, or nil.
func (s Setup) ownSpace() *extract.Space {
	e := s.Extractor
	if _, ok := e.(spacer); !ok && e != nil {
		e, _ = FindExtractor(e.ID(), nil) // A wrapper of a built-in model hides its methods.
	}
	if model, ok := e.(spacer); ok {
		return model.Space(s.Sensors)
	}
	return nil
}

// whiten moves c, which is new or from an older version, into the white space if the
// scheme and the extractor allow. It then has no commitments, until it is covered.
func (s Setup) whiten(c *record.Contents) {
	if _, ok := sphericalOf(s.Scheme); !ok || s.ownSpace() == nil {
		return
	}
	vec.WipeAll(c.Commitments)
	c.White, c.Commitments = true, nil
}

// whiteGaits is the gaits of a white record, in its space.
type whiteGaits struct {
	*record.Contents
	setup Setup
	space *extract.Space
	gaits [][]float64
}

// inSpace runs f on the gaits of c, which is white.
func (s Setup) inSpace(c *record.Contents, f func(whiteGaits) error) error {
	space, err := s.Space(true)
	if err != nil {
		return err
	}
	w := whiteGaits{Contents: c, setup: s, space: space}
	for _, g := range c.Gaits {
		y := space.Apply(g.Template)
		defer clear(y)
		w.gaits = append(w.gaits, y)
	}
	return f(w)
}

// cover adds a commitment for each gait that is far from all.
func (w whiteGaits) cover() error {
	gain := worthwhile
	if len(w.Commitments) == 0 { // The record is new, or is moving from an older version.
		gain = 0
	}
	for i, y := range w.gaits {
		_, cosine := w.nearest(y)
		if cosine >= served {
			continue
		}
		centre := w.centreFor(i)
		err := w.commit(centre, y, cosine+gain)
		clear(centre)
		if err != nil {
			return err
		}
	}
	return nil
}

// centreFor returns the mean of gait i and the similar later ones that lack a commitment too.
func (w whiteGaits) centreFor(i int) []float64 {
	centre := slices.Clone(w.gaits[i])
	for _, other := range w.gaits[i+1:] {
		if _, cosine := w.nearest(other); cosine >= served {
			continue
		}
		side := w.facing(other, w.gaits[i])
		if floats.Dot(side, w.gaits[i]) >= similar {
			floats.Add(centre, side)
		}
		clear(side)
	}
	return vec.Unit(centre, centre)
}

// commit adds a commitment that is as near to centre as the others allow, if its
// cosine with y is then at least needed. In a full record it replaces a spare one.
func (w whiteGaits) commit(centre, y []float64, needed float64) error {
	others, spare := slices.Clone(w.Commitments), -1
	if len(others) == record.MaxGaits {
		spare = w.spare(y)
		others = slices.Delete(others, spare, spare+1)
	}
	random, err := w.setup.random()
	if err != nil {
		return err
	}
	anchor := w.unlike(centre, others, random)
	defer clear(anchor)
	if floats.Dot(anchor, y) < needed {
		return nil
	}
	if spare >= 0 {
		w.Commitments = without(w.Commitments, spare)
	}
	// Most people use the same pocket, and a thief who could count on that would need half the guesses.
	if random.IntN(2) == 0 {
		floats.Mul(anchor, w.space.Mirror)
	}
	with := w.setup.Scheme
	if spherical, ok := sphericalOf(with); ok {
		with = scheme.Spherical{
			MinCosine: cmp.Or(spherical.MinCosine, whiteReach),
			MaxBits:   spherical.MaxBits,
			EntryBits: cmp.Or(spherical.EntryBits, whiteEntryBits),
		}
	}
	return w.setup.bind(w.Contents, with, anchor, [][]float64{anchor})
}

// unlike returns y with as much taken from its part along the others, and along their
// mirror images, as leaves no more than chance could give.
func (w whiteGaits) unlike(y []float64, others []record.Commitment, random *rand.Rand) []float64 {
	var axes [][]float64
	takeOut := func(x []float64) []float64 {
		for _, axis := range axes {
			floats.AddScaled(x, -floats.Dot(x, axis), axis)
		}
		return x
	}
	for _, m := range others {
		for _, x := range [][]float64{slices.Clone(m.Anchor), w.space.Mirrored(m.Anchor)} {
			defer clear(x)
			if rest := takeOut(x); vec.Norm(rest) > 0.01 {
				axes = append(axes, vec.Unit(rest, rest))
			}
		}
	}
	if axes == nil {
		return slices.Clone(y)
	}
	across := takeOut(slices.Clone(y))
	defer clear(across)
	along := floats.SubTo(make([]float64, len(y)), y, across)
	// The part of a random direction along k of d axes has a squared length of Beta(k/2, (d−k)/2).
	rarity := leastRarity + (mostRarity-leastRarity)*random.Float64()
	k, d := float64(len(axes)), float64(len(y))
	allowed := math.Sqrt(mathext.InvRegIncBeta(k/2, (d-k)/2, 1-math.Exp2(-rarity)))
	length := min(vec.Norm(along), allowed)
	floats.Scale(length, vec.Unit(along, along))
	floats.AddScaled(along, math.Sqrt(1-length*length), vec.Unit(across, across))
	return vec.Unit(along, along)
}

// facing returns a copy of y or its mirror image, whichever is nearer to x. A probe
// is decoded from both sides, so one commitment serves both pockets.
func (w whiteGaits) facing(y, x []float64) []float64 {
	side := w.space.Mirrored(y)
	if floats.Dot(y, x) >= floats.Dot(side, x) {
		copy(side, y)
	}
	return side
}

// nearest returns the commitment that serves y best and their cosine, or −1 and −1.
func (w whiteGaits) nearest(y []float64) (index int, cosine float64) {
	index, cosine = -1, -1
	for i, m := range w.Commitments {
		side := w.facing(y, m.Anchor)
		if c := floats.Dot(side, m.Anchor); c > cosine {
			index, cosine = i, c
		}
		clear(side)
	}
	return index, cosine
}

// needed reports whether commitment i serves some gait best, other than except.
func (w whiteGaits) needed(i int, except []float64) bool {
	return slices.ContainsFunc(w.gaits, func(y []float64) bool {
		index, _ := w.nearest(y)
		return index == i && !slices.Equal(y, except)
	})
}

// spare returns the oldest commitment that no gait but y needs or, if all are needed, the nearest to y.
func (w whiteGaits) spare(y []float64) int {
	for i := range w.Commitments {
		if !w.needed(i, y) {
			return i
		}
	}
	index, _ := w.nearest(y)
	return index
}

// prune removes the commitments that no gait needs, and then covers the gaits.
func (w whiteGaits) prune() error {
	for i := range slices.Backward(w.Commitments) {
		if !w.needed(i, nil) {
			w.Commitments = without(w.Commitments, i)
		}
	}
	return w.cover()
}
