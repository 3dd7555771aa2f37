package fall_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/continuous/internal/fall"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/internal/testenv"
)

// fallsIn plays the recordings end to end.
func fallsIn(recordings ...imu.Recording) (times []time.Duration) {
	var d fall.Detector
	var origin time.Duration
	for _, r := range recordings {
		for _, s := range r.Samples {
			s.T += origin
			if _, fell := d.Push(s); fell {
				times = append(times, s.T)
			}
		}
		origin += r.Duration() + 20*time.Millisecond
	}
	return times
}

func TestFallIsReportedOnceThreeSecondsLater(t *testing.T) {
	if times := fallsIn(sim.Fall()); assert.Len(t, times, 1) {
		assert.InDelta(t, 6.4, times[0].Seconds(), 0.25)
	}
	assert.Len(t, fallsIn(fault.Decimate(sim.Fall(), 20)), 1)
}

func TestWhatIsNoFall(t *testing.T) {
	move := func(how sim.Position) imu.Recording {
		return sim.NewWalker(1).Walk(sim.Options{Duration: 10 * time.Second, Position: how})
	}
	for name, recordings := range map[string][]imu.Recording{
		"sitting down at 0.7 m/s":   {sim.Lower(0.15, 0.5, 0.1, 85)},
		"jumping off a step":        {sim.Lower(1, 0.3, 0.1, 0)},
		"turning the phone over":    {sim.Lower(0.6, 0.4, 0.1, 170)},
		"a stumble, and walking on": {{Samples: sim.Fall().Samples[:190]}, move(sim.Pocket)},
		"jogging, then standing":    {move(sim.Jogging), sim.Stand(sim.Options{})},
		"hopping":                   {move(sim.Hopping)},
	} {
		assert.Empty(t, fallsIn(recordings...), name)
	}
}

func TestCorpus(t *testing.T) {
	sets := []string{"activities", "motionsense"}
	if *fall.Full {
		sets = append(sets, "bbmas", "brajdic", "cnu", "hapt", "mcgill", "santos", "wisdm")
	}
	for _, name := range sets {
		set, err := eval.LoadSet(testenv.Shared(t, "corpus", name))
		require.NoError(t, err)
		var falls, found, others, alarms int
		for _, person := range set.People {
			for _, walk := range person.Walks {
				r, err := imu.Open(walk.Name)
				require.NoError(t, err)
				times := fallsIn(r)
				reported := min(len(times), 1)
				if walk.Part == "fall" {
					falls, found = falls+1, found+reported
					continue
				}
				others, alarms = others+1, alarms+reported
				if reported > 0 {
					t.Logf("alarm in %s %s %s at %v of %v", name, person.ID, walk.Part, times, r.Duration())
				}
			}
		}
		t.Logf("%s: %d of %d falls found; alarms in %d of %d other files", name, found, falls, alarms, others)
		assert.GreaterOrEqual(t, 100*found, 90*falls)
		assert.LessOrEqual(t, alarms, map[string]int{"activities": 9, "brajdic": 2, "mcgill": 4}[name], name)
	}
}
