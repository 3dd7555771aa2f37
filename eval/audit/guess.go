package audit

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/internal/vec"
)

const (
	// sampled sets how densely a ranking is sampled: every candidate up to twice
	// this rank, and then one in rank/sampled. More is steadier and slower.
	sampled = 128
	// triedWalks is how many known and how many simulated walks are voted with, or ranked.
	triedWalks = 400
	// highGain is the length of Q·anchor from which Q's rows hold most of the anchor.
	highGain = 0.9
	// farOff is a cosine with the anchor below which no scheme gives the message.
	farOff = 0.1
)

// guess is a vector that an attacker puts to a slot, and its message or nil.
type guess struct {
	vector  []float64
	message []byte
}

func (b *slot) guesses(vectors [][]float64) []guess {
	return collect(vectors, func(x []float64) guess { return guess{x, b.decode(x)} })
}

// attackSlots runs the attacks on each of a record's slots, taken alone.
func (s *study) attackSlots(t *target) {
	a := s.attacker(t, rand.New(s.random("attacker", t.victim())))
	drawn := collect(a.random.Perm(len(a.walks)), func(i int) []float64 { return a.walks[i] })
	for _, b := range t.slots {
		replayed := b.guesses(append(vec.Spaced(a.walks, triedWalks), vec.UnitMean(a.walks)))
		b.outvoted = slices.ContainsFunc(votes(replayed), b.isMessage)
		if v, ok := b.view.(sphericalView); ok {
			a.rankMessages(b, v)
		} else {
			a.rankWalks(b, replayed)
		}
		// The plainest attack decodes one walk after another, and tests each new message.
		simulated := b.untilOpened(s.population)
		for _, walks := range [][][]float64{b.untilOpened(slices.Concat(drawn, simulated)), simulated} {
			b.tries = append(b.tries, try{byDrawing, b.lockersFor(b.guesses(walks))})
		}
	}
}

// untilOpened returns the walks up to the first that gives the message, or none.
// That saves decoding them all where no walk does.
func (b *slot) untilOpened(walks [][]float64) [][]float64 {
	last := slices.IndexFunc(walks, func(x []float64) bool {
		return vec.Cosine(b.mirror.facing(x, b.anchor), b.anchor) > farOff && b.isMessage(b.decode(x))
	})
	return walks[:last+1]
}

// rankMessages finds the true message's rank among all. One attack ranks every
// message. The others score a sample of that ranking which is complete at the
// top and thins out, so a low rank is exact and a high one is an unbiased estimate.
func (a *attacker) rankMessages(b *slot, v sphericalView) {
	// A square Q only turns the space. Any other shows a part of it, which is worth a model of its own.
	guides := []*gaussian{v.lifted(a.models[0])}
	if a.mirror != nil {
		guides = append(guides, v.mirrored(a.mirror).lifted(a.models[0]), v.lifted(a.models[1]), v.mirrored(a.mirror).lifted(a.models[1]))
	}
	var partial *attacker
	if rows, columns := v.q.Dims(); rows < columns {
		partial = a.mapped(v.shadow).attacker(a.victim, a.random)
		if v.gain <= highGain {
			guides = partial.models[:1]
		}
	}
	truth, ranking := numberOf(b.message), v.ranking(guides...)
	codewords, weights := [][]float64{v.Codeword(truth)}, []float64{0}
	for rank := 0; rank < len(ranking); {
		stride := min(max(1, rank/sampled), len(ranking)-rank)
		if message := ranking[rank+stride/2]; message != truth {
			codewords, weights = append(codewords, v.Codeword(message)), append(weights, float64(stride))
		}
		rank += stride
	}
	opinions := a.opinions(collect(codewords, func(c []float64) []float64 { return signedSum(v.q, c) }), weights)
	if partial != nil {
		opinions = append(opinions, partial.opinions(codewords, weights)...)
	}
	for _, opinion := range opinions {
		lockers := 1.0
		for i, score := range opinion.scores {
			if score > opinion.scores[0] {
				lockers += weights[i]
			}
		}
		b.tries = append(b.tries, try{opinion.attack, lockers})
	}
	likeliest := collect(ranking[:min(len(ranking), 2*sampled)], v.Codeword)
	b.estimate = v.templateFor(posteriorMean(likeliest, guides[0]), vec.Mean(a.walks))
}

// posteriorMean weighs candidates by their density. It is
// tempered, as a model of few people is surer than it should be.
func posteriorMean(candidates [][]float64, g *gaussian) []float64 {
	const temperature = 2
	scores := collect(candidates, func(x []float64) float64 { return g.score(x) / temperature })
	mean, logTotal := make([]float64, len(candidates[0])), floats.LogSumExp(scores)
	for i, x := range candidates {
		floats.AddScaled(mean, math.Exp(scores[i]-logTotal), x)
	}
	return mean
}

// rankWalks is for messages too long to list. The attacker decodes vectors in
// their order of likelihood, which costs no locker, and tests each new message.
func (a *attacker) rankWalks(b *slot, replayed []guess) {
	pool := slices.Concat(replayed, b.guesses(vec.Spaced(a.population, triedWalks)))
	for _, opinion := range a.opinions(collect(pool, func(g guess) []float64 { return g.vector }), nil) {
		order := indices(len(pool))
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(opinion.scores[j], opinion.scores[i]) })
		b.tries = append(b.tries, try{opinion.attack, b.lockersFor(collect(order, func(i int) guess { return pool[i] }))})
	}
	if b.view != nil {
		b.tries = append(b.tries, try{byHelper, b.lockersFor(b.guesses(b.view.hints()))})
	}
	b.estimate = b.bestGuess(pool)
}

// lockersFor counts the different messages up to the true one. It is +Inf if
// that is not among them.
func (b *slot) lockersFor(guesses []guess) float64 {
	tried := map[string]bool{}
	for _, g := range guesses {
		if g.message != nil {
			tried[string(g.message)] = true
		}
		if b.isMessage(g.message) {
			return float64(len(tried))
		}
	}
	return math.Inf(1)
}

// bestGuess returns the best guess at the template, or nil: the last hint that
// decodes, else the mean of the guesses that do, else the first hint.
func (b *slot) bestGuess(guesses []guess) []float64 {
	var hints, decoded [][]float64
	if b.view != nil {
		hints = b.view.hints()
	}
	for _, hint := range slices.Backward(hints) {
		if b.decode(hint) != nil {
			return hint
		}
	}
	for _, g := range guesses {
		if g.message != nil {
			decoded = append(decoded, g.vector)
		}
	}
	switch {
	case decoded != nil:
		return vec.UnitMean(decoded)
	case hints != nil:
		return hints[0]
	}
	return nil
}
