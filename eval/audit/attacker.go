package audit

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/internal/classify"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// The names of the attacks on one record.
const (
	byPopulation    = "population Gaussian"
	byKnownPeople   = "Gaussian of the set's other people"
	byConsistency   = "consistency of features"
	byDiscriminator = "learned discriminator"
	byAll           = "all four together"
	byDrawing       = "decoding one walk after another"
	byPairs         = "similar pairs of commitments"
	byHelper        = "helper data alone"
)

const (
	// generalShrinkage allows for real people differing from simulated ones.
	generalShrinkage = 0.2
	// knownShrinkage suits a few dozen known people.
	knownShrinkage = 0.5
)

// attacker has a study's population, and the walks of everyone but one victim.
type attacker struct {
	*study
	victim *target
	walks  [][]float64
	random *rand.Rand
	// models has Gaussians of several shrinkages, of the walks as they are and turned to one side. The
	// best is reported, though a real attacker would have to choose without the victims.
	models        []*gaussian
	discriminator *classify.SVM
}

func (s *study) attacker(victim *target, random *rand.Rand) *attacker {
	a := &attacker{study: s, victim: victim, walks: s.known(victim), random: random}
	a.discriminator = trainDiscriminator(a.walks, s.population, random)
	for _, shrinkage := range []float64{knownShrinkage, 0.2, 0.8} {
		if s.mirror != nil {
			a.models = append(a.models, fitGaussian(s.mirror.oriented(a.walks), shrinkage))
		}
		a.models = append(a.models, fitGaussian(a.walks, shrinkage))
	}
	return a
}

// These bound the training set, and so the time to learn and to score.
const knownExamples, simulatedExamples, decoyExamples = 400, 200, 1000

// trainDiscriminator learns to tell real vectors from directions drawn evenly,
// which is what wrong messages stand for.
func trainDiscriminator(known, population [][]float64, random *rand.Rand) *classify.SVM {
	examples := slices.Concat(vec.Spaced(known, knownExamples), vec.Spaced(population, simulatedExamples))
	labels := make([]int, len(examples))
	for range decoyExamples {
		examples, labels = append(examples, randomDirection(random, len(examples[0]))), append(labels, 1)
	}
	return must(classify.TrainSVM(examples, labels, classify.SVMOptions{Kernel: classify.RBF, C: 1, Gamma: 1}))
}

func randomDirection(random *rand.Rand, dimension int) []float64 {
	return vec.Unit(nil, collect(indices(dimension), func(int) float64 { return random.NormFloat64() }))
}

// opinion is how likely an attack finds each of some vectors to be the victim's.
// One attack may have several variants.
type opinion struct {
	attack string
	scores []float64
}

// opinions scores vectors in every way. Weights say how many candidates each stands for.
func (a *attacker) opinions(vectors [][]float64, weights []float64) []opinion {
	var sides [][]float64
	for _, x := range vectors {
		sides = append(sides, a.mirror.sides(x)...)
	}
	var all []opinion
	add := func(attack string, scores []float64) { // A vector counts as its likelier side.
		all = append(all, opinion{attack, collect(slices.Collect(slices.Chunk(scores, len(sides)/len(vectors))), floats.Max)})
	}
	add(byPopulation, collect(sides, a.consistency().general.score))
	for _, g := range a.models {
		add(byKnownPeople, collect(sides, g.score))
	}
	add(byConsistency, a.consistency().scores(sides))
	add(byDiscriminator, collect(sides, func(x []float64) float64 { return a.discriminator.Decisions(nil, x)[0] }))

	// The known people say most, so the rest are added to them at several strengths.
	singles, known := all, 1/float64(len(a.models))
	for _, strength := range []map[string]float64{
		{byKnownPeople: known, byConsistency: 0.15, byPopulation: 0.15, byDiscriminator: 0.15},
		{byKnownPeople: known, byConsistency: 0.5, byPopulation: 0.5, byDiscriminator: 0.5},
		{byKnownPeople: known, byConsistency: 1, byPopulation: 0.15, byDiscriminator: 0.15},
	} {
		sum := make([]float64, len(vectors))
		for _, o := range singles {
			if deviation := stat.PopStdDev(o.scores, weights); deviation > 0 {
				floats.AddScaled(sum, strength[o.attack]/deviation, o.scores)
			}
		}
		all = append(all, opinion{byAll, sum})
	}
	return all
}
