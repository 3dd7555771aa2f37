package eval_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/scheme"
)

// limits are the highest FRRs and the fewest genuine attempts allowed on each pocket
// set, for people who enrol on all their enrolment walks.
var limits = map[string]struct {
	frr, strictFRR float64
	genuine        int
}{"cnu": {0.095, 0.13, 440}, "bbmas": {0.15, 0.18, 65}, "motionsense": {0.08, 0.12, 20}, "mcgill": {0.43, 0.55, 350}}

// assertRefusedOrFAR is for walks that gaitkey may refuse to enrol, so that there may be no record to try.
func assertRefusedOrFAR(t *testing.T, s eval.Summary, level gaitkey.Level, when string) {
	t.Helper()
	t.Logf("%s, %s: %d refused; FRR %d of %d; FAR %d of %d", s.Set, when, s.FailedToEnroll, s.FalseRejects, s.Genuine, s.FalseAccepts, s.Impostor)
	allowed := int(level.FAR() * float64(s.Impostor))
	if s.Set == "motionsense" { // too small for any rate
		allowed = max(allowed, 1)
	}
	assert.LessOrEqual(t, s.FalseAccepts, allowed, "%s, %s", s.Set, when)
}

func assertFAR(t *testing.T, s eval.Summary, level gaitkey.Level, when string) {
	t.Helper()
	assertRefusedOrFAR(t, s, level, when)
	assert.Positive(t, s.Impostor, "%s, %s: no stranger tried", s.Set, when)
}

// assertOwnersGetIn fails where a low FAR comes from refusing everyone.
func assertOwnersGetIn(t *testing.T, s eval.Summary, frr float64, when string) {
	t.Helper()
	assert.Zero(t, s.FailedToEnroll, "%s, %s", s.Set, when)
	assert.Positive(t, s.Genuine, "%s, %s", s.Set, when)
	assert.LessOrEqual(t, s.FRR, frr, "%s, %s", s.Set, when)
}

func assertFRR(t *testing.T, s eval.Summary, allowance float64, when string) {
	t.Helper()
	if limit, pocket := limits[s.Set]; pocket {
		assertOwnersGetIn(t, s, limit.frr+allowance, when)
		assert.GreaterOrEqual(t, s.Genuine, limit.genuine, "%s, %s", s.Set, when)
	}
}

// measurePockets holds each pocket set to the default level and to its FRR, and all together to a FAR of 0.02%.
func measurePockets(t *testing.T, c eval.Config, when string, frr map[string]float64) {
	t.Helper()
	var results []*eval.Result
	for _, name := range pocketSets {
		result := measure(t, name, asRecorded, c)
		s := result.Summary()
		assertFAR(t, s, gaitkey.Default, when)
		assertOwnersGetIn(t, s, frr[name], when)
		results = append(results, result)
	}
	assert.LessOrEqual(t, eval.Pool(results...).Summary().FAR, 0.0002, when)
}

func TestAccuracyWithDefaultSettings(t *testing.T) {
	var pockets []*eval.Result
	for _, name := range walkSets {
		result := measure(t, name, asRecorded, eval.Config{})
		s := result.Summary()
		assertFAR(t, s, gaitkey.Default, "default")
		assertFRR(t, s, 0, "default")
		if name != "hapt" {
			pockets = append(pockets, result)
		}
	}
	assert.LessOrEqual(t, eval.Pool(pockets...).Summary().FAR, 0.0002)
}

func TestQuickChangesNoOutcome(t *testing.T) {
	c := eval.Config{Life: true, Attempts: 10}
	full, err := extracted(t, "mcgill", asRecorded).Run(t.Context(), c)
	require.NoError(t, err)
	require.True(t, slices.Equal(full.Trials, measure(t, "mcgill", asRecorded, c).Trials))
}

func TestFirstAttemptsAfterOneWalk(t *testing.T) {
	measurePockets(t, eval.Config{Enroll: evidence.GoodEnrolment}, "one walk",
		map[string]float64{"cnu": 0.21, "bbmas": 0.123, "motionsense": 0.08, "mcgill": 0.60})
}

// The limits here hold what is measured. The aim for cnu and mcgill is 8% and 42%.
func TestFirstAttemptsAfterAGuidedEnrolment(t *testing.T) {
	measurePockets(t, eval.Config{EnrollWalks: 4}, "guided",
		map[string]float64{"cnu": 0.10, "bbmas": 0.123, "motionsense": 0.08, "mcgill": 0.44})
}

// The limits here hold what is measured. The aim for cnu and mcgill is 2% and 10%.
func TestFirstTenUnlocksAfterAGuidedEnrolment(t *testing.T) {
	measurePockets(t, eval.Config{EnrollWalks: 4, Life: true, Attempts: 10}, "the first ten",
		map[string]float64{"cnu": 0.03, "bbmas": 0.10, "motionsense": 0.08, "mcgill": 0.11})
}

func TestAccuracyOfIECO(t *testing.T) {
	s := measure(t, "cnu", asRecorded, eval.Config{Scheme: scheme.IECO{}}).Summary()
	assertFAR(t, s, gaitkey.Default, "ieco")
	assertOwnersGetIn(t, s, 0.10, "ieco")
}

func TestAccuracyOnPoorSignals(t *testing.T) {
	const poorSignalCost = 0.02 // what a slow or lossy sensor may add to any set's FRR
	for _, name := range walkSets {
		for _, c := range []condition{at20Hz, lossy} {
			s := measure(t, name, c, eval.Config{Scheme: thresholdOnly{}}).Summary()
			assertFAR(t, s, gaitkey.Default, c.name)
			assertFRR(t, s, poorSignalCost, c.name)
		}
	}
}

func TestFARHoldsWithTheLeastWalking(t *testing.T) {
	for _, name := range walkSets {
		for _, c := range []condition{asRecorded, at20Hz, lossy} {
			least := eval.Config{Scheme: thresholdOnly{}, Enroll: evidence.MinEnrolment, Attempt: evidence.MinAttempt}
			s := measure(t, name, c, least).Summary()
			assertFAR(t, s, gaitkey.Default, "least walking, "+c.name)
			assert.Less(t, s.FRR, 0.95, "%s, %s", name, c.name)
		}
	}
}

func TestFARHoldsForAWholeStream(t *testing.T) {
	for _, name := range walkSets {
		s := measure(t, name, asRecorded, eval.Config{Scheme: thresholdOnly{}, Stream: true}).Summary()
		assertFAR(t, s, gaitkey.Default, "stream")
		if limit, pocket := limits[name]; pocket {
			assertOwnersGetIn(t, s, max(limit.frr, 0.1), "stream")
		}
	}
}

func TestFARHoldsAtTheStrictLevel(t *testing.T) {
	for _, name := range walkSets {
		s := measure(t, name, asRecorded, eval.Config{Scheme: thresholdOnly{}, Level: gaitkey.Strict}).Summary()
		assertFAR(t, s, gaitkey.Strict, "strict")
		if limit, pocket := limits[name]; pocket {
			assertOwnersGetIn(t, s, limit.strictFRR, "strict")
		}
	}
}

func TestTwoRealPeopleSeldomEnrolAsOne(t *testing.T) {
	const windowsEach = 30
	for _, name := range pocketSets {
		var turns [][]extract.Window
		for _, p := range extracted(t, name, asRecorded).People {
			all := slices.Concat(p.Enroll...)
			turns = append(turns, all[:min(windowsEach, len(all))])
		}
		var pairs, refused float64
		for i, first := range turns {
			for _, second := range turns[:i] {
				pairs++
				var walk evidence.Collector
				for _, turn := range [][]extract.Window{first, second} {
					walk.Break()
					for _, w := range turn {
						walk.Add(w)
					}
				}
				if errors.Is(walk.Recording(nil).Problem, gaitkey.ErrInconsistentWalking) {
					refused++
				}
			}
		}
		t.Logf("%s: %.0f of %.0f pairs refused", name, refused, pairs)
		assert.Greater(t, refused/pairs, 0.6, name)
	}
}
