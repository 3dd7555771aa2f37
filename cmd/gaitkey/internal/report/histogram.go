package report

import (
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/gaitkey/gaitkey/cmd/gaitkey/internal/chart"
	"github.com/gaitkey/gaitkey/eval"
)

const mostBins = 60

// histogram returns the share of values, in percent, in each of n bins of a width, from low.
func histogram(values []float64, low, width float64, n int) []chart.Point {
	if len(values) == 0 {
		return nil
	}
	bins := make([]chart.Point, n)
	for i := range bins {
		bins[i].X = low + (float64(i)+0.5)*width
	}
	for _, v := range values {
		bins[int((v-low)/width)].Y += 100 / float64(len(values))
	}
	return bins
}

// histograms draws two kinds of value over each other. The values lie on, or are
// to be told apart at, multiples of grain, so each bin spans a whole number of those.
func histograms(title, label string, genuine, impostor []float64, grain float64) chart.Figure {
	f := chart.Figure{Title: title, X: chart.Axis{Label: label}, Y: chart.Axis{Label: "share of attempts (%)"}}
	all := slices.Concat(genuine, impostor)
	if len(all) == 0 {
		return f
	}
	least, most := slices.Min(all), slices.Max(all)
	width := grain * max(1, math.Ceil((most-least)/grain/mostBins))
	low := width * (math.Floor(least/width) - 1) // An empty bin at each end closes the steps.
	n := 2 + int((most-low)/width)
	f.Series = []chart.Series{
		{Name: "owners", Style: chart.Steps, Ink: chart.Blue, Points: histogram(genuine, low, width, n)},
		{Name: "strangers", Style: chart.Steps, Ink: chart.Vermilion, Points: histogram(impostor, low, width, n)},
	}
	return f
}

// scorePanel leaves out attempts that were refused before any comparison.
func scorePanel(r *eval.Result) panel {
	genuine, impostor := r.Where(func(t eval.Trial) bool { return t.Walking > 0 }).Scores()
	f := histograms("Scores", "cosine less the record's threshold", genuine, impostor, 0.005)
	f.Empty = "No attempt was compared with a record."
	f.X.Min, f.X.Max = -0.1, 0.1 // so that zero is in view
	f.X.Ticks = plot.ConstantTicks{{Value: -1, Label: "-1"}, {Value: -0.5, Label: "-0.5"}, {Value: 0, Label: "0"}, {Value: 0.5, Label: "0.5"}}
	return panel{f, "Only a score above zero can open a record."}
}
