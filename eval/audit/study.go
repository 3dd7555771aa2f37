package audit

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// study is all the walks of an audit, in the space where records commit.
type study struct {
	people     []person
	population [][]float64
	seed       uint64
	mirror     mirror
	// consistency is what anyone can learn from the population. It is costly, and made when first needed.
	consistency func() *consistency
}

func newStudy(people []person, population [][]float64, seed uint64) *study {
	fit := func() *consistency { return fitConsistency(population) }
	return &study{people: people, population: population, seed: seed, consistency: sync.OnceValue(fit)}
}

// mapped returns the study with every vector changed.
func (s *study) mapped(change func([]float64) []float64) *study {
	people := collect(s.people, func(p person) person { return person{collect(p.enrolment, change), collect(p.probes, change)} })
	return newStudy(people, collect(s.population, change), s.seed)
}

// random returns a stream that depends only on the seed and its arguments, so
// that results do not depend on which goroutine ran first.
func (s *study) random(purpose string, index int) *rand.ChaCha8 {
	return rand.NewChaCha8(sha256.Sum256(fmt.Appendln(nil, s.seed, purpose, index)))
}

// known returns the walks of everyone who has no gait in the targets' records.
func (s *study) known(targets ...*target) (walks [][]float64) {
	for i, p := range s.people {
		if !slices.ContainsFunc(targets, func(t *target) bool { return slices.Contains(t.people, i) }) {
			walks = append(append(walks, p.enrolment...), p.probes...)
		}
	}
	return walks
}

// maxProbes keeps people who walked long from outweighing the rest.
const maxProbes = 8

// person is what an attacker knows of someone who is not the victim, as unit vectors.
type person struct {
	// enrolment has the mean of their enrolment walks, if there are any, and then of
	// some pieces of those. probes has the means of some attempts.
	enrolment, probes [][]float64
}

// load returns the windows of the test people, and everyone in the set, those people first.
func load(ctx context.Context, set eval.Set, c eval.Config) (*eval.Extracted, []person, error) {
	test, err := eval.Extract(ctx, set, c)
	if err != nil {
		return nil, nil, err
	}
	people := peopleOf(test, c)
	set.People = slices.DeleteFunc(slices.Clone(set.People), func(p eval.Person) bool { return !p.Train })
	if len(set.People) == 0 {
		return test, people, nil
	}
	c.NoGyro = !test.Sensors.Gyro
	train, err := eval.Extract(ctx, set.Everyone(), c)
	if err == nil && train.Sensors == test.Sensors {
		people = append(people, peopleOf(train, c)...)
	}
	return test, people, err
}

func peopleOf(x *eval.Extracted, c eval.Config) []person {
	means := func(recordings [][]extract.Window, most int) [][]float64 {
		all := eval.Walker{Probe: recordings}.Means(cmp.Or(c.Attempt, eval.DefaultAttempt))
		return collect(vec.Spaced(all, most), func(w extract.Window) []float64 { return w.Vector })
	}
	return collect(x.People, func(w eval.Walker) person {
		p := person{probes: means(w.Probe, maxProbes)}
		if whole := extract.Mean(slices.Concat(w.Enroll...)).Vector; whole != nil {
			p.enrolment = append([][]float64{whole}, means(w.Enroll, maxProbes/2)...)
		}
		return p
	})
}

// simulate returns one vector for each of many simulated walkers: a population
// that anyone with the library can make.
func simulate(ctx context.Context, x *eval.Extracted, size int) ([][]float64, error) {
	const firstSeed = 1 << 40 // far from the walkers of the demos and tests
	vectors, err := parallel.Map(ctx, size, func(i int) ([]float64, error) {
		seed := uint64(firstSeed + i)
		walk := sim.NewWalker(seed).Walk(sim.Options{Seed: seed, Duration: 7 * time.Second, Sensors: x.Sensors})
		windows, err := extract.Windows(x.Extractor, walk)
		return extract.Mean(windows).Vector, err
	})
	if err != nil {
		return nil, err
	}
	vectors = slices.DeleteFunc(vectors, func(v []float64) bool { return v == nil })
	if len(vectors) < size/10 {
		return nil, fmt.Errorf("the extractor %s finds walking in only %d of %d simulated walks of 7 s, too few to model a population",
			x.Extractor.ID(), len(vectors), size)
	}
	return vectors, nil
}
