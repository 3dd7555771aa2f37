package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/scheme"
)

const (
	// maxRecords bounds the pairs, which grow with its square.
	defaultRecords, maxRecords = 20, 400
	// The default population is twice the unknowns of the test of consistency. The
	// largest takes about 800 MB on each core.
	minPopulation, defaultPopulation, maxPopulation = 1000, 5000, 50000
)

// Config is what to audit. The zero value audits every built-in scheme.
type Config struct {
	// Config says how the victims enrol. Its Scheme, if set, is the only one audited.
	// With Life, each record is attacked as the end of its life leaves it.
	eval.Config
	// Records is how often each victim enrols for [Findings.PaperLinking]. Zero
	// means 20; the paper takes 100, and the most is 400.
	Records int
	// Population is how many simulated walkers the attacker learns from, 1,000 to
	// 50,000. More make a stronger and slower attacker. Zero means 5,000.
	Population int
	// Gaits, if over 1, adds a recording of further test people to each enrolment,
	// until it holds this many people. It stands in for an owner's unrelated gaits.
	Gaits int
}

func (c Config) check() error {
	switch {
	case c.Records < 2 || c.Records > maxRecords:
		return fmt.Errorf("the number of records is %d, and must be from 2 to %d", c.Records, maxRecords)
	case c.Population < minPopulation || c.Population > maxPopulation:
		return fmt.Errorf("the population is %d, and must be from %d to %d", c.Population, minPopulation, maxPopulation)
	case c.Gaits < 1 || c.Gaits > record.MaxGaits:
		return fmt.Errorf("the number of gaits is %d, and must be from 1 to %d", c.Gaits, record.MaxGaits)
	case c.Gaits > 1 && (c.Life || c.Enroll != 0 || c.EnrollWalks != 0):
		return errors.New("a record takes other people's gaits only where it enrols on all the walking, and does not learn")
	}
	return nil
}

// Run audits the records of the set's test people.
func Run(ctx context.Context, set eval.Set, c Config) (*Report, error) {
	c.Records, c.Population, c.Gaits = cmp.Or(c.Records, defaultRecords), cmp.Or(c.Population, defaultPopulation), cmp.Or(c.Gaits, 1)
	if err := c.check(); err != nil {
		return nil, err
	}
	schemes := attempt.Schemes()
	if c.Scheme != nil {
		schemes = []scheme.Scheme{c.Scheme}
	}
	step := parallel.Counter(1+len(schemes), c.Progress)
	c.Quick, c.OwnersOnly, c.Progress = true, false, nil
	x, people, err := load(ctx, set, c.Config)
	if err != nil {
		return nil, err
	}
	population, err := simulate(ctx, x, c.Population)
	if err != nil {
		return nil, err
	}
	everyone := newStudy(people, population, c.Seed)
	report := &Report{Set: set.Name, Extractor: x.Extractor.ID(), Gyro: x.Sensors.Gyro, Life: c.Life, Gaits: c.Gaits, Known: len(people)}
	step()
	for _, audited := range schemes {
		c.Scheme = audited
		if err := report.add(ctx, everyone, x, c); err != nil {
			return nil, fmt.Errorf("auditing %s: %w", audited.ID(), err)
		}
		step()
	}
	return report, nil
}

// add runs every attack on the records of c's scheme and, the first time, on the controls.
func (r *Report) add(ctx context.Context, everyone *study, x *eval.Extracted, c Config) error {
	s, targets, err := everyone.enroll(ctx, x, c)
	if err != nil {
		return err
	}
	f, err := s.measure(ctx, targets, c.Records)
	if err != nil {
		return err
	}
	if f.Stolen, err = s.attackStolen(ctx, targets); err != nil {
		return err
	}
	f.Stolen.KeyAndSecret = s.keyAndSecret(targets, "a PIN that the attacker lacks")
	result, err := x.Run(ctx, c.Config)
	if err != nil {
		return err
	}
	f.FalseAccepts = spreadOf(result)
	r.Schemes = append(r.Schemes, f)
	if r.Controls == nil {
		r.Victims, r.Controls = len(targets), s.controls(context.WithoutCancel(ctx), targets)
	}
	return ctx.Err()
}

// Measure is a quick audit of one scheme, on windows that are already extracted. It
// gives the [Findings] that a plot shows: Sealed, Hamming, PaperLinking and the linking
// of Stolen.Reenrolled. It guesses no message: its attacker is handed that of the
// first of two records. So for the spherical scheme, that linking is higher than [Run]'s.
func Measure(ctx context.Context, x *eval.Extracted, c eval.Config) (*Findings, error) {
	population, err := simulate(ctx, x, minPopulation)
	if err != nil {
		return nil, err
	}
	s, targets, err := newStudy(peopleOf(x, c), population, c.Seed).enroll(ctx, x, Config{Config: c, Gaits: 1})
	if err != nil {
		return nil, err
	}
	f, err := s.measure(ctx, targets, defaultRecords)
	f.Stolen.Reenrolled = s.multiplicity(targets, reenrolled)
	return &f, err
}

// measure returns the findings that need no message to be guessed.
func (s *study) measure(ctx context.Context, targets []*target, records int) (f Findings, err error) {
	first := targets[0].slots[0]
	f.Scheme, f.MessageBits = first.scheme.ID(), first.messageBits()
	for _, t := range targets {
		f.Commitments += float64(len(t.slots)) / float64(len(targets))
	}
	f.Sealed = s.attackSealed(targets, linkingPairs, s.random("salts", 0))
	if first.view == nil {
		return f, nil
	}
	if f.Hamming, err = s.hamming(targets); err != nil {
		return f, err
	}
	f.PaperLinking, err = s.paperLinking(ctx, targets, records)
	return f, err
}

// attackStolen runs the attacks that read helper data.
func (s *study) attackStolen(ctx context.Context, targets []*target) (Stolen, error) {
	costs, err := s.guess(ctx, targets)
	if err != nil {
		return Stolen{}, err
	}
	return Stolen{
		Guessing:    costs,
		Cheapest:    slices.MinFunc(costs, Cost.compare),
		Template:    s.recovery(targets, func(t *target) []float64 { return t.slots[0].estimate }),
		StolenKey:   s.stolenKey(targets),
		Statistical: share(targets, (*target).outvoted),
		Reenrolled:  s.multiplicity(targets, reenrolled),
		Refreshed:   s.multiplicity(targets, func(t *target) []*slot { return t.otherCopy }),
	}, nil
}

func reenrolled(t *target) []*slot { return t.reenrolled }
