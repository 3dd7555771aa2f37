package papers

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/testenv"
)

func TestDirectionVerifierOnRealWalks(t *testing.T) {
	for _, name := range []string{"cnu", "bbmas"} {
		set, err := eval.LoadSet(testenv.Shared(t, "corpus", name))
		require.NoError(t, err)
		all, err := cycleProtocol{set: set}.measure(t.Context(), cycleVerifiers()[:1])
		require.NoError(t, err)
		trials := all[run{"direction", usualCycles}]
		assert.Greater(t, len(trials.Genuine()), 500, name)
		assert.LessOrEqual(t, eer("", trials).Value, 0.15, name)
	}
}

func TestWarpingGivesTheOtherGait(t *testing.T) {
	walk := cycleProtocol{}.cut(sim.NewWalker(1).Walk(sim.Options{}), eval.PartProbe)
	own := gaitOf(walk.cycles)
	want := gait{1.15 * own.period, 0.7 * own.vigour}
	got := gaitOf(cycleProtocol{}.cut(walk.warpedTo(want), eval.PartProbe).cycles)
	assert.InEpsilon(t, want.period, got.period, 0.02)
	assert.InEpsilon(t, want.vigour, got.vigour, 0.06)
}

func TestTheNearestImpostorIsEachOwnersOwn(t *testing.T) {
	trial := func(owner, walker int, score float64) eval.Trial {
		return eval.Trial{Owner: owner, Walker: walker, Score: score}
	}
	kept := eval.Trials{trial(0, 0, 1), trial(0, 2, -2), trial(1, 0, -5), trial(2, 2, 4)}
	further := eval.Trials{trial(0, 1, -3), trial(0, 1, -3), trial(0, 1, 9), trial(1, 2, -6)}
	assert.ElementsMatch(t, kept, nearest(append(further, kept...)))
}

func TestDirectionTablesOnSimulatedWalkers(t *testing.T) {
	var set eval.Set
	for seed := range uint64(4) {
		w := sim.NewWalker(seed + 1)
		set.People = append(set.People, eval.Person{ID: strconv.FormatUint(seed, 10), Walks: []eval.Walk{
			eval.WalkOf(eval.PartEnroll, w.Walk(sim.Options{})),
			eval.WalkOf(eval.PartProbe, w.Walk(sim.Options{Seed: 1, Duration: 25 * time.Second})),
		}})
	}
	report, err := Run(t.Context(), "direction-dtw", set, nil)
	require.NoError(t, err)
	require.Len(t, report.Tables[0].Rows, 6*blockCycles)
	for _, row := range report.Tables[1].Rows {
		for _, eer := range row.Figures {
			// The classifiers learn from too few other people here to hold off the nearest.
			if eer.Name != "nearest impostor" || row.Setting == "stride" {
				assert.Less(t, eer.Value, 0.35, "%s: %s", row.Setting, eer.Name)
			}
		}
	}
	for _, row := range report.Tables[2].Rows {
		assert.Zero(t, row.Figures[0].Count, row.Setting)
		assert.Positive(t, row.Figures[0].Of, row.Setting)
	}

	set.People = set.People[:3]
	_, err = Run(t.Context(), "direction-dtw", set, nil)
	assert.ErrorContains(t, err, "four test people")
}
