package audit

import (
	"context"

	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/scheme"
)

// Hamming compares the bits that a scheme makes of the template and of an
// attempt. For the spherical scheme, which rounds nothing, they are the signs of Q·x.
type Hamming struct {
	Bits     int       `json:"bits"`
	Genuine  Distances `json:"genuine"`
	Impostor Distances `json:"impostor"`
}

// Distances sums up Hamming distances, as shares of the length.
type Distances struct {
	Count     int     `json:"count"`
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
	// Freedom is mean·(1 − mean)/deviation²: the number of independent bits that
	// would spread as much (Daugman, 2003). It is 0 where nothing spreads.
	Freedom float64 `json:"degrees_of_freedom"`
	// All is each distance in bits, for a histogram.
	All []float64 `json:"-"`
}

func (h *Hamming) sumUp(all []float64) Distances {
	d := Distances{Count: len(all), All: all}
	if d.Count > 0 {
		d.Mean, d.Deviation = stat.PopMeanStdDev(collect(all, func(bits float64) float64 { return bits / float64(h.Bits) }), nil)
	}
	if d.Deviation > 0 {
		d.Freedom = d.Mean * (1 - d.Mean) / (d.Deviation * d.Deviation)
	}
	return d
}

// hamming reads every victim's attempts through the first slot of every record.
func (s *study) hamming(targets []*target) (*Hamming, error) {
	h := &Hamming{Bits: len(targets[0].slots[0].reading)}
	distances := map[bool][]float64{} // by whether the owner walked
	for _, owner := range targets {
		b := owner.slots[0]
		for _, walker := range targets {
			for _, probe := range s.people[walker.victim()].probes {
				reading, err := b.view.Bits(b.mirror.facing(probe, b.anchor))
				if err != nil {
					return nil, err
				}
				distances[walker == owner] = append(distances[walker == owner], pack(b.reading).distance(pack(reading)))
			}
		}
	}
	h.Genuine, h.Impostor = h.sumUp(distances[true]), h.sumUp(distances[false])
	return h, nil
}

// paperLinking binds each victim's first anchor many times, and links the strings that result.
func (s *study) paperLinking(ctx context.Context, targets []*target, records int) (*Linkability, error) {
	strings, err := parallel.Map(ctx, len(targets), func(i int) (own []bitString, err error) {
		first, random := targets[i].slots[0], s.random("paper", targets[i].victim())
		like, err := scheme.Like(first.scheme, first.helper)
		if err != nil {
			return nil, err
		}
		for range records {
			b, err := bind(like, random, first.anchor)
			if err != nil {
				return nil, err
			}
			own = append(own, pack(b.reading))
		}
		return own, nil
	})
	if err != nil {
		return nil, err
	}
	return new(linkStrings(strings, len(targets[0].slots[0].reading), s.random("paper pairs", 0))), nil
}
