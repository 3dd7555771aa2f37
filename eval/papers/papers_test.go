package papers

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/testenv"
	"github.com/gaitkey/gaitkey/scheme"
	"github.com/gaitkey/gaitkey/stage"
)

func simulatedWalkers(people int) eval.Set {
	set := eval.Set{Name: "simulated"}
	for i := range people {
		var p eval.Person
		for walk, part := range []string{eval.PartEnroll, eval.PartProbe} {
			r := sim.NewWalker(uint64(i)).Walk(sim.Options{Seed: uint64(walk), Duration: 45 * time.Second})
			p.Walks = append(p.Walks, eval.WalkOf(part, r))
		}
		set.People = append(set.People, p)
	}
	return set
}

func TestTablesOfThePatternPapers(t *testing.T) {
	set := simulatedWalkers(4)
	for name, rows := range map[string]int{"gray-lda": 27, "kiosk": 18, "PCA-SVM": 2} {
		left := -1
		report, err := Run(t.Context(), name, set, func(done, total int) { left = total - done })
		require.NoError(t, err)
		assert.Zero(t, left)
		for _, table := range report.Tables {
			rows -= len(table.Rows)
		}
		assert.Zero(t, rows, name)
		assert.NotNil(t, report.Tables[0].Rows[0].Figures[0].Published, name)

		_, err = Run(t.Context(), name, simulatedWalkers(1), nil)
		assert.ErrorContains(t, err, "and found 1")
		stopped, stop := context.WithCancel(t.Context())
		stop()
		_, err = Run(stopped, name, set, nil)
		assert.ErrorIs(t, err, context.Canceled)
	}
	_, err := Run(t.Context(), "gray", set, nil)
	assert.ErrorContains(t, err, "gray-lda, ieco, kiosk, pca-svm")
}

func TestReportAsTextAndJSON(t *testing.T) {
	report := Report{"p", "s", []Table{{"Title", []Row{
		{"one", []Figure{rate("FAR", 0, 200).beside(0), {Name: "EER", Value: 0.05}}},
		{"another", []Figure{rate("FAR", 1, 3), {Name: "EER", Value: 0.125}}},
	}}}}
	var text strings.Builder
	require.NoError(t, report.WriteText(&text))
	assert.Equal(t, `p on s

Title
          FAR                     EER
one       0% (0/200) [paper 0%]   5%
another   33.3% (1/3)             12.5%
`, text.String())
	data, err := json.Marshal(report.Tables[0].Rows[0])
	require.NoError(t, err)
	assert.JSONEq(t, `{"setting": "one", "figures": [
		{"name": "FAR", "value": 0, "of": 200, "published": 0}, {"name": "EER", "value": 0.05}]}`, string(data))
}

func loadCNU(t *testing.T) eval.Set {
	set, err := eval.LoadSet(testenv.Shared(t, "corpus", "cnu"))
	require.NoError(t, err)
	return set
}

func TestGrayFCSUnderThePapersProtocol(t *testing.T) {
	people, err := patternsOf(t.Context(), loadCNU(t), statsPatterns, grayNeed)
	require.NoError(t, err)
	require.Len(t, people, 38)
	rates, err := grayProtocol{}.measure(t.Context(), graySetting{n: 255, k: 87, bits: 4}, people)
	require.NoError(t, err)
	t.Log(rates)
	far, frr := rates[0], rates[1]
	assert.LessOrEqual(t, far.Value, 0.001)
	assert.LessOrEqual(t, frr.Value, 0.15)
	assert.Greater(t, frr.Of, 400)
}

func TestEnsembleNamesPatternsOfOtherWalks(t *testing.T) {
	a, err := alternateWalks(t.Context(), loadCNU(t), stage.Standard{})
	require.NoError(t, err)
	require.Equal(t, 38, a.people)
	figures, _, err := a.identify(t.Context(), "", 14, 0.6)
	require.NoError(t, err)
	t.Log(figures[13])
	assert.GreaterOrEqual(t, figures[13].Value, 0.92)
	assert.Greater(t, figures[13].Of, 4000)
}

func TestGrayFCSThroughTheRecord(t *testing.T) {
	result, err := eval.Run(t.Context(), loadCNU(t), eval.Config{Scheme: scheme.GrayFCS{}})
	require.NoError(t, err)
	s := result.Summary()
	t.Log(rate("FAR", s.FalseAccepts, s.Impostor), rate("FRR", s.FalseRejects, s.Genuine))
	assert.Zero(t, s.FailedToEnroll)
	assert.LessOrEqual(t, s.FAR, 0.001)
	assert.LessOrEqual(t, s.FRR, 0.15)
}

func TestIdentifyOnRealWalks(t *testing.T) {
	table, err := identification(t.Context(), loadCNU(t))
	require.NoError(t, err)
	t.Log(table.Rows)
	const nearest, named, unknown = 0, 1, 2
	short, long := table.Rows[0].Figures, table.Rows[2].Figures
	require.Greater(t, long[named].Of, 440)
	assert.GreaterOrEqual(t, short[nearest].Value, 0.98)
	assert.GreaterOrEqual(t, long[named].Value, 0.93) // 95% without the raise for filtered sensors
	assert.GreaterOrEqual(t, long[unknown].Value, 0.95)
	assert.GreaterOrEqual(t, short[unknown].Value, 0.95)
}
