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

// attemptsByWalking returns the owners' attempts of each length, by its seconds.
func attemptsByWalking(ctx context.Context, x *eval.Extracted, c eval.Config) (map[int]eval.Trials, error) {
	bySeconds := map[int]eval.Trials{}
	c.OwnersOnly = true
	for _, seconds := range attemptSeconds {
		c.Attempt = time.Duration(seconds) * time.Second
		owners, err := x.Run(ctx, c)
		if err != nil {
			return nil, err
		}
		if len(owners.Trials) >= len(x.People) {
			bySeconds[seconds] = owners.Trials
		}
	}
	return bySeconds, nil
}

// errorCurve has a dot for each group of trials: its error rate, at its number plus offset.
func errorCurve(set string, ink int, groups map[int]eval.Trials, offset int) chart.Series {
	curve := chart.Series{Name: set, Style: chart.DottedCurve, Ink: ink}
	for _, n := range slices.Sorted(maps.Keys(groups)) {
		curve.Points = append(curve.Points, chart.Point{X: float64(n + offset), Y: 100 * groups[n].Tally().Rate()})
	}
	return curve
}

func walkingPanel(sections []*section) panel {
	f := chart.Figure{
		Title: "FRR against walking time",
		Empty: "No set has enough attempts by owners.",
		X:     chart.Axis{Label: "walking in one attempt (s)", Max: 62},
		Y:     chart.Axis{Label: "false rejects (%)", Max: 1},
	}
	for i, s := range sections {
		f.Series = append(f.Series, errorCurve(s.Set, i, s.ByWalking, 0))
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
		f.Series = append(f.Series, errorCurve(s.Set, i, s.life.Stages(lifeStages), 1))
	}
	return panel{f, "Attempts within a recording are seconds apart, so this flatters a real week."}
}
