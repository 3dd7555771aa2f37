package papers

import (
	"context"
	"fmt"
	"time"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/internal/classify/gallery"
	"github.com/gaitkey/gaitkey/internal/evidence"
)

// identification measures package identify, for comparison with the papers. It tries
// each attempt on three groups: everyone, the half of the people that the walker is
// in, and the other half. It leaves out people who cannot enrol.
func identification(ctx context.Context, set eval.Set) (Table, error) {
	table := Table{Title: "gaitkey identify, learned from the enroll walks and tried on the probe walks"}
	x, err := eval.Extract(ctx, set, eval.Config{})
	if err != nil {
		return table, err
	}
	var people []eval.Walker
	var members [3][]gallery.Member // the even, the odd, and all
	for _, w := range x.People {
		var recordings []evidence.Recording
		for _, windows := range w.Enroll {
			var walk evidence.Collector
			for _, window := range windows {
				walk.Add(window)
			}
			recordings = append(recordings, walk.Recording(recordings))
		}
		m, err := gallery.NewMember(x.Extractor, x.Sensors, recordings)
		if err != nil {
			continue
		}
		half := len(people) % 2
		people, members[half], members[2] = append(people, w), append(members[half], m), append(members[2], m)
	}
	if len(people) < 2 {
		return table, fmt.Errorf("identification needs 2 test people who can enrol, and found %d", len(people))
	}
	var groups [3]gallery.Gallery
	for i := range groups {
		groups[i], err = gallery.Fit(x.Extractor, x.Sensors, members[i])
		if err != nil {
			return table, err
		}
	}

	for _, length := range []time.Duration{4 * time.Second, 10 * time.Second, eval.DefaultAttempt} {
		nearest, named, unknown := Figure{Name: "nearest of everyone"}, Figure{Name: "members named"}, Figure{Name: "strangers unknown"}
		for i, w := range people {
			for _, mean := range w.Means(length) {
				// Nearest fails only for another extractor's vectors.
				probe := evidence.ProbeOf([]extract.Window{mean})
				anyone, _, _ := groups[2].Nearest(probe)
				member, known, _ := groups[i%2].Nearest(probe)
				_, mistaken, _ := groups[1-i%2].Nearest(probe)
				nearest.count(anyone == i)
				named.count(known && member == i/2)
				unknown.count(!mistaken)
			}
		}
		table.Rows = append(table.Rows, Row{fmt.Sprintf("%.0f s of walking", length.Seconds()), []Figure{nearest, named, unknown}})
	}
	return table, ctx.Err()
}
