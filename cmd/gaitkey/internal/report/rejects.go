package report

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/cmd/gaitkey/internal/chart"
	"github.com/gaitkey/gaitkey/eval"
)

// lifeStages trades the curve's detail against the attempts behind each point.
const lifeStages = 6

var attemptSeconds = []int{5, 10, 15, 20, 30, 40, 60}

// rejections is the false rejects among attempts of one length.
type rejections struct {
	Seconds int
	Rejects eval.Tally
}

func rejectionsByWalking(ctx context.Context, x *eval.Extracted, c eval.Config) (curve []rejections, err error) {
	c.OwnersOnly = true
	for _, seconds := range attemptSeconds {
		c.Attempt = time.Duration(seconds) * time.Second
		owners, err := x.Run(ctx, c)
		if err != nil {
			return nil, err
		}
		if len(owners.Trials) >= len(x.People) {
			curve = append(curve, rejections{seconds, owners.Tally()})
		}
	}
	return curve, nil
}

func walkingPanel(sections []*section) panel {
	f := chart.Figure{
		Title: "FRR against walking time",
		Empty: "No set has enough attempts by owners.",
		X:     chart.Axis{Label: "walking in one attempt (s)", Max: 62},
		Y:     chart.Axis{Label: "false rejects (%)", Max: 1},
	}
	for i, s := range sections {
		curve := chart.Series{Name: s.Set, Style: chart.DottedCurve, Ink: i}
		for _, r := range s.ByWalking {
			curve.Points = append(curve.Points, chart.Point{X: float64(r.Seconds), Y: 100 * r.Rejects.Rate()})
		}
		f.Series = append(f.Series, curve)
	}
	return panel{f, "At the records' own thresholds. A length is left out where it gives fewer attempts than there are people."}
}

func lifePanel(sections []*section) panel {
	f := chart.Figure{
		Title: "Fallbacks over a record's life",
		Empty: "No owner has an attempt.",
		X:     chart.Axis{Label: "sixth of each person's attempts", Min: 1, Max: lifeStages},
		Y:     chart.Axis{Label: "fallbacks (%)", Max: 1},
	}
	for i, s := range sections {
		curve := chart.Series{Name: s.Set, Style: chart.DottedCurve, Ink: i}
		stages := s.life.Stages(lifeStages)
		for _, n := range slices.Sorted(maps.Keys(stages)) {
			curve.Points = append(curve.Points, chart.Point{X: float64(n + 1), Y: 100 * stages[n].Tally().Rate()})
		}
		f.Series = append(f.Series, curve)
	}
	return panel{f, "Attempts within a recording are seconds apart, so this flatters a real week."}
}
