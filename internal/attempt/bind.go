package attempt

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/scheme"
)

// Without a white space, each gait has a commitment of its own, to its template.
const (
	// minAnchorCosine is how near a template must stay to the vector that its helper data
	// was bound to. A higher one helps narrow matches, but renews helper data more often.
	// That costs an Argon2id call and, beside an old copy of the record, gives the message away.
	minAnchorCosine = 0.95
	// highestReach is the most that a record of walks asks for as [scheme.Spherical.MinCosine].
	highestReach = 0.65
	// longVectors is the dimension above which a record asks for no lower reach either.
	// Walks fill a small part of such a space, and a matrix that leaned further towards
	// the template would show a thief of the secret which message is the right one.
	longVectors = 128
)

// commitEnrolment gives a new record its commitments.
func (s Setup) commitEnrolment(c *record.Contents, gaits []evidence.Enrolment) error {
	s.whiten(c)
	if c.White {
		return s.cover(c)
	}
	with, err := s.schemeFor(c, s.Scheme)
	if err != nil {
		return err
	}
	for _, e := range gaits {
		if err := s.bind(c, with, e.Template, e.Vectors); err != nil {
			return err
		}
	}
	if s.Extractor == nil {
		return s.checkReach(c, with)
	}
	return nil
}

// cover gives each gait a commitment that is near enough to it. Contents of an older
// version move to the white space here, and shed their helper data.
func (s Setup) cover(c *record.Contents) error {
	if c.Old {
		c.Old = false
		s.whiten(c)
	}
	if c.White {
		return s.inSpace(c, whiteGaits.cover)
	}
	old := c.Commitments
	c.Commitments = nil
	defer vec.WipeAll(old)
	for _, g := range c.Gaits {
		i := slices.IndexFunc(old, func(m record.Commitment) bool { return isBoundTo(m, g) })
		switch {
		case slices.ContainsFunc(c.Commitments, func(m record.Commitment) bool { return isBoundTo(m, g) }):
		case i >= 0:
			c.Commitments = append(c.Commitments, old[i].Clone())
		default:
			if err := s.bindLike(c, old[0].Helper, g.Template); err != nil {
				return fmt.Errorf("this record cannot learn: %w", err)
			}
		}
	}
	return nil
}

func isBoundTo(m record.Commitment, g record.Gait) bool {
	return vec.Cosine(m.Anchor, g.Template) >= minAnchorCosine
}

// uncover is [Setup.cover] after gaits were dropped. Their commitments go too, or a
// dropped walker who had stolen the secret could still decode one.
func (s Setup) uncover(c *record.Contents) error {
	if c.White {
		return s.inSpace(c, whiteGaits.prune)
	}
	return s.cover(c)
}

// commitFor helps a view that matches g but does not decode. In a white space it gets
// a further commitment. Elsewhere, the next [Setup.cover] renews that of g.
func (s Setup) commitFor(c *record.Contents, view []float64, g record.Gait) error {
	if c.White {
		return s.inSpace(c, func(w whiteGaits) error {
			y := w.space.Apply(view)
			defer clear(y)
			return w.commit(y, y, 0)
		})
	}
	for _, m := range c.Commitments {
		if isBoundTo(m, g) {
			clear(m.Anchor)
		}
	}
	return nil
}

// bind adds a commitment to vectors, whose mean points along anchor.
func (s Setup) bind(c *record.Contents, with scheme.Scheme, anchor []float64, vectors [][]float64) error {
	helper, message, err := with.Bind(s.Rand, vectors)
	if err != nil {
		return fmt.Errorf("scheme %s: %w", with.ID(), err)
	}
	if len(message) == 0 {
		return fmt.Errorf("scheme %s bound no message", with.ID())
	}
	c.Commitments = append(c.Commitments, record.Commitment{Helper: helper, Message: message, Anchor: slices.Clone(anchor)})
	return nil
}

// bindLike adds a commitment to a template, with the settings that made helper.
func (s Setup) bindLike(c *record.Contents, helper []byte, template []float64) error {
	like, err := scheme.Like(s.Scheme, helper)
	if err != nil {
		return err
	}
	with, err := s.schemeFor(c, like)
	if err != nil {
		return err
	}
	return s.bind(c, with, template, [][]float64{template})
}

func sphericalOf(s scheme.Scheme) (scheme.Spherical, bool) {
	if pointer, ok := s.(*scheme.Spherical); ok {
		return *pointer, true
	}
	spherical, ok := s.(scheme.Spherical)
	return spherical, ok
}

// schemeFor fills in the settings that a spherical scheme leaves zero, so that its
// helper data decodes down to about c's threshold. Any other scheme stays as it is.
func (s Setup) schemeFor(c *record.Contents, with scheme.Scheme) (scheme.Scheme, error) {
	spherical, ok := sphericalOf(with)
	if !ok {
		return with, nil
	}
	if s.Extractor == nil {
		spherical.MinCosine = cmp.Or(spherical.MinCosine, c.MinCosine*minAnchorCosine)
		return spherical, nil
	}
	if len(c.Gaits[0].Template) > longVectors {
		spherical.MinCosine, spherical.EntryBits = cmp.Or(spherical.MinCosine, highestReach), cmp.Or(spherical.EntryBits, 3)
		return spherical, nil
	}
	s.FAR = c.FAR
	threshold, err := s.Judge().Threshold(c.Gaits[0].Template, 1, evidence.Probe{})
	// A threshold may depend on the template, and helper data shows its reach. Rounding hides the rest.
	reach := min(max(math.Round(20*threshold)/20, 0.05), highestReach)
	spherical.MinCosine = cmp.Or(spherical.MinCosine, reach)
	return spherical, err
}

// random returns a generator that is seeded from the setup's randomness.
func (s Setup) random() (*rand.Rand, error) {
	var seed [32]byte
	if _, err := io.ReadFull(s.Rand, seed[:]); err != nil {
		return nil, fmt.Errorf("drawing a seed: %w", err)
	}
	return rand.New(rand.NewChaCha8(seed)), nil
}

// checkReach refuses a record of vectors whose helper data does not give its
// message back 99 times in 100 at the threshold. The spherical scheme computes
// that chance; any other is tried on random probes.
func (s Setup) checkReach(c *record.Contents, with scheme.Scheme) error {
	if spherical, ok := with.(scheme.Spherical); ok && spherical.MinCosine <= c.MinCosine && spherical.EntryBits == 0 {
		return nil
	}
	// A scheme that fails one probe in 100 passes all these trials only once in 150.
	const trials = 500
	random, err := s.random()
	if err != nil {
		return err
	}
	template := c.Gaits[0].Template
	probe := make([]float64, len(template))
	defer clear(probe)
	for range trials {
		for i := range probe {
			probe[i] = random.NormFloat64()
		}
		floats.AddScaled(probe, -floats.Dot(probe, template), template)
		floats.Scale(math.Sqrt(1-c.MinCosine*c.MinCosine), vec.Unit(probe, probe))
		floats.AddScaled(probe, c.MinCosine, template)
		decoded, err := s.decodes(c, evidence.Probe{Views: [][]float64{probe}})
		if err != nil {
			return err
		}
		if !decoded {
			return fmt.Errorf("scheme %s, as it is set, would often refuse vectors at a cosine of %v; raise minCosine, or leave Options.Scheme out",
				with.ID(), c.MinCosine)
		}
	}
	return nil
}
