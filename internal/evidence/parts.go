package evidence

import (
	"cmp"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/internal/vec"
)

const (
	// seedRun is how many windows show how someone walks. More are steadier, and need a longer turn.
	seedRun = 4
	// maxSeeds is at how many places a probe is searched for a walker. It bounds the time.
	maxSeeds = 12
	// The rest of a walk is plainly another person's if it is leastTurn as long as a part,
	// and their cosine is under plainlyOther of what strangers seldom reach. With a higher
	// plainlyOther, more of one person's walks over changing ground would look like two.
	leastTurn, plainlyOther = 0.1, 0.7
)

// Part is the walking of a probe that is surely one person's.
type Part struct {
	Probe
	// Accompanied says that the rest of the probe is plainly someone else's.
	Accompanied bool
}

// Parts returns a part for each walker in the probe, the longest first.
// Two stretches are one walker's if their cosine
// is at least alike, which strangers must seldom reach. There may be no part at all.
// A probe that has kept no windows is one part. The caller wipes the parts.
func (p Probe) Parts(alike float64) (parts []Part) {
	if len(p.windows) < 2 {
		return []Part{{Probe: p.Clone()}}
	}
	run := min(seedRun, len(p.windows)/2)
	places := len(p.windows) - 2*run + 1
	seeds := min(places, maxSeeds)
	for i := range seeds {
		first := i * (places - 1) / max(1, seeds-1)
		like, unlike := sortByLikeness(p.windows, p.windows[first:][:run], p.windows[first+run:][:run], alike)
		if like == nil {
			continue
		}
		part := Part{Probe: ProbeOf(like)}
		part.Walking, part.Streamed = p.Walking*time.Duration(len(like))/time.Duration(len(p.windows)), p.Streamed
		if len(unlike) > 1 && float64(len(unlike)) >= leastTurn*float64(len(like)) {
			rest := extract.Mean(unlike)
			part.Accompanied = floats.Dot(rest.Vector, part.Views[0]) < plainlyOther*alike
			WipeWindows(rest)
		}
		parts = append(parts, part)
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(b.Walking, a.Walking) })
	var distinct []Part
	for _, part := range parts {
		same := func(longer Part) bool { return floats.Dot(longer.Views[0], part.Views[0]) >= alike }
		if slices.ContainsFunc(distinct, same) {
			part.Wipe()
		} else {
			distinct = append(distinct, part)
		}
	}
	return distinct
}

// sortByLikeness returns the windows that are like both of two neighbouring runs, and
// those that are not. The phone may change hands within one run, whose mean is then like
// both walkers, but not within both runs.
//
// One window is noisy, so it is judged together with its two neighbours, unless the walk
// is so short that one stranger's window would count. A window beside an unlike one is
// in neither list, since the two overlap.
func sortByLikeness(windows, before, after []extract.Window, alike float64) (like, unlike []extract.Window) {
	a, b := extract.Mean(before), extract.Mean(after)
	defer WipeWindows(a, b)
	if floats.Dot(a.Vector, b.Vector) < alike {
		return nil, nil
	}
	odd := make([]bool, len(windows))
	sum := make([]float64, len(a.Vector))
	defer clear(sum)
	reach := len(before) / seedRun // 1, or 0 in a short walk
	for i := range windows {
		clear(sum)
		for _, w := range windows[max(0, i-reach):min(i+reach+1, len(windows))] {
			floats.AddScaled(sum, cmp.Or(w.Weight, 1), w.Vector)
		}
		odd[i] = min(vec.Cosine(sum, a.Vector), vec.Cosine(sum, b.Vector)) < alike
	}
	for i, w := range windows {
		switch {
		case odd[i]:
			unlike = append(unlike, w)
		case !slices.Contains(odd[max(0, i-1):min(i+2, len(windows))], true):
			like = append(like, w)
		}
	}
	return like, unlike
}
