package report

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/cmd/gaitkey/internal/chart"
	"github.com/gaitkey/gaitkey/eval"
)

func TestTradeOffHasEachCorner(t *testing.T) {
	var r eval.Result
	for walker, scores := range [][]float64{{4, 9, 2, 4}, {1, 2, 3, 5}} {
		for _, score := range scores {
			r.Trials = append(r.Trials, eval.Trial{Walker: walker, Score: score})
		}
	}
	require.Subset(t, tradeOff(&r), []chart.Point{deviates(0.75, 0), deviates(0.5, 0.25), deviates(0.25, 0.25), deviates(0.25, 0.75), deviates(0, 0.75), deviates(0, 1)})
	require.InDelta(t, -1.96, deviates(0.025, 0.5).X, 1e-3)
}

func TestAHistogramKeepsWholeNumbersTogether(t *testing.T) {
	f := histograms("", "", []float64{0, 0, 0, 2}, []float64{2}, 1)
	require.Equal(t, []chart.Point{{X: -0.5}, {X: 0.5, Y: 75}, {X: 1.5}, {X: 2.5, Y: 25}, {X: 3.5}}, f.Series[0].Points)
}

func TestErrorsAreCountedAgainstTheRecord(t *testing.T) {
	r := &eval.Result{People: []eval.Subject{{ID: "a"}, {ID: "b"}, {ID: "c"}}, Trials: []eval.Trial{
		{Owner: 0, Walker: 0, Opened: true}, {Owner: 1, Walker: 1, Opened: true}, {Owner: 1, Walker: 1},
		{Owner: 0, Walker: 2, Opened: true}, {Owner: 0, Walker: 1}, {Owner: 1, Walker: 2},
	}}
	failing, flawless := errorsByPerson(r)
	require.Equal(t, []person{{1, "a", nil, eval.Tally{Errors: 0, Attempts: 1}, eval.Tally{Errors: 1, Attempts: 2}}, {2, "b", nil, eval.Tally{Errors: 1, Attempts: 2}, eval.Tally{Errors: 0, Attempts: 1}}, {Number: 3, ID: "c"}}, failing)
	require.Empty(t, flawless)
	require.Equal(t, []eval.WorstPair{{Owner: "a", Walker: "c", Attempts: 1, Opened: 1}}, r.OpenPairs())
}

func TestTheScoresAxisHasItsZero(t *testing.T) {
	for _, scores := range [][2]float64{{-0.93, 0.37}, {-0.9, -0.6}, {0.21, 0.33}} {
		r := &eval.Result{Trials: []eval.Trial{{Walker: 1, Score: scores[0], Walking: 1}, {Score: scores[1], Walking: 1}}}
		svg, err := scorePanel(r).Picture()
		require.NoError(t, err)
		require.Equal(t, 2, strings.Count(string(svg), ">0<"), "a zero on each axis")
	}
}

func TestCellsStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"cnu/001": "cnu/001", "é/a-b": "é/a-b", "2024": "'2024", "=1+1": "'=1+1", "@x": "'@x", " -1": "' -1",
		"a;=1": "a;'=1", "a\t+1": "a\t'+1", "a\r\n \"=1": "a\r'\n \"=1",
	} {
		require.Equal(t, want, asText(cell))
	}
}

// clusters returns groups of ten vectors, each around a random centre.
func clusters(groups int) (vectors [][]float64) {
	for i := range 10 * groups {
		centre, noise := rand.New(rand.NewPCG(1, uint64(i/10))), rand.New(rand.NewPCG(2, uint64(i)))
		v := make([]float64, 32)
		for d := range v {
			v[d] = centre.NormFloat64() + 0.5*noise.NormFloat64()
		}
		vectors = append(vectors, v)
	}
	return vectors
}

func TestNeighboursHaveThePerplexity(t *testing.T) {
	p := neighbours([]float64{math.Inf(1), 1, 2, 3, 5, 8, 13}, 3)
	require.InDelta(t, 3, math.Exp(stat.Entropy(p)), 1e-4)
	require.Zero(t, p[0])
}

func TestTheGradientIsThatOfTheDivergence(t *testing.T) {
	p := affinities(clusters(1), 3)
	y := make([]complex128, len(p))
	for i := range y {
		y[i] = complex(math.Sin(float64(i*i)), math.Cos(float64(3*i)))
	}
	crossEntropy := func() (sum float64) {
		total := 0.0
		for i := range y {
			for j := range y {
				if d := y[i] - y[j]; i != j {
					w := 1 / (1 + real(d)*real(d) + imag(d)*imag(d))
					sum, total = sum-p[i][j]*math.Log(w), total+w
				}
			}
		}
		return sum + math.Log(total)
	}
	slope := make([]complex128, len(y))
	gradient(slope, p, y, 1)
	for i := range y {
		before := crossEntropy()
		y[i] += 1e-7 + 2e-7i
		require.InDelta(t, (crossEntropy()-before)/1e-7, real(slope[i])+2*imag(slope[i]), 1e-5)
	}
}

func TestTSNEKeepsClustersTogether(t *testing.T) {
	points := tsne(clusters(12))
	for i, p := range points {
		nearest, least := 0, math.Inf(1)
		for j, q := range points {
			if d := math.Hypot(p.X-q.X, p.Y-q.Y); i != j && d < least {
				nearest, least = j, d
			}
		}
		require.Equal(t, i/10, nearest/10)
	}
}

func TestASmallMapIsNoLine(t *testing.T) {
	var vectors [][]float64
	for i, v := range clusters(8) {
		if i%10 < 4 {
			vectors = append(vectors, v)
		}
	}
	var x, y []float64
	for _, p := range tsne(vectors) {
		x, y = append(x, p.X), append(y, p.Y)
	}
	require.Less(t, math.Abs(stat.Correlation(x, y, nil)), 0.9)
	require.InDelta(t, 0, math.Log10(stat.StdDev(x, nil)/stat.StdDev(y, nil)), 1)
}
