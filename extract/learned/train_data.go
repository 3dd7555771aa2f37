package learned

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/extract/learned/internal/neural"
	"github.com/gaitkey/gaitkey/internal/parallel"
)

const (
	// A network makes the people whom it has learned look less alike than strangers
	// do, so thresholds come from people kept from it: one in keepBackEvery, or
	// more if that is under minKeptBack.
	keepBackEvery, minKeptBack = 4, 9
	// A person with fewer than minClips is left out. As in the paper, validationClips of
	// each person's are kept for validation.
	minClips, validationClips = 8, 2
	// Each walk is also learned thinned to about slowHz, as a slow sensor would give it.
	slowHz = 22
	// minRegularity keeps most turns and stairs out, and some level walking with them.
	minRegularity = 0.7
)

// minPeople is the fewest people that [Train] takes.
const minPeople = 2 * minKeptBack

// learnsFrom reports whether the network learns from person i, out of the given number of people.
func learnsFrom(i, people int) bool {
	every := min(max(people/minKeptBack, 2), keepBackEvery)
	return i%every != every-1
}

// dataOf cuts the walks of those whom the network learns from into clips.
func dataOf(ctx context.Context, people []extract.Person, a neural.Architecture) (neural.Data, error) {
	if len(people) < minPeople {
		return neural.Data{}, fmt.Errorf("%w: there are %d, and a network takes %d", extract.ErrTooFewPeople, len(people), minPeople)
	}
	learn, validate := make([][]timedClip, len(people)), make([][]timedClip, len(people))
	err := parallel.For(len(people), func(i int) (err error) {
		if learnsFrom(i, len(people)) {
			learn[i], validate[i], err = clipsOf(ctx, people[i], a)
		}
		return err
	})
	if err != nil {
		return neural.Data{}, err
	}
	data, person := neural.Data{Step: step}, 0
	for i := range people {
		if len(learn[i]) < minClips {
			continue
		}
		for _, c := range learn[i] {
			data.Learn = append(data.Learn, neural.Clip{Person: person, Samples: c.samples})
		}
		for _, c := range validate[i] {
			data.Validate = append(data.Validate, neural.Clip{Person: person, Samples: c.samples})
		}
		person++
	}
	if person < 2 {
		return data, fmt.Errorf("%w: the network has %d with enough walking to learn from", extract.ErrTooFewPeople, person)
	}
	return data, nil
}

type timedClip struct {
	samples    []float32
	walk       int
	start, end time.Duration
}

// clipsOf returns a person's last clips to validate on, and all that do not overlap them.
func clipsOf(ctx context.Context, p extract.Person, a neural.Architecture) (learn, validate []timedClip, err error) {
	var slow []timedClip
	for walk, load := range p.Walks {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		r, err := load()
		if err != nil {
			return nil, nil, err
		}
		rateHz := 0.0
		collect := func(nth int, clips *[]timedClip) error {
			return eachWalking(r, nth, func(w *extract.Walking) {
				if w.Rhythm.Regularity >= minRegularity {
					*clips, rateHz = append(*clips, timedClip{clipOf(a, r.Sensors, w).Samples, walk, w.Start, w.End}), w.SourceRateHz
				}
			})
		}
		err = collect(1, &learn)
		if nth := int(math.Round(rateHz / slowHz)); err == nil && nth > 1 {
			err = collect(nth, &slow)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("walk %d: %w", walk+1, err)
		}
	}
	validate = slices.Clone(learn[max(0, len(learn)-validationClips):])
	return slices.DeleteFunc(append(learn, slow...), func(c timedClip) bool {
		return slices.ContainsFunc(validate, func(v timedClip) bool { return v.walk == c.walk && v.start < c.end && c.start < v.end })
	}), validate, nil
}
