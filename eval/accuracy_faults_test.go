package eval_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
)

var everyFault = flag.Bool("every-fault", false, "try all 47 wirings of the gyroscope, and more strengths of each other fault")

var gyroSets = []string{"bbmas", "motionsense"}

// strengths returns the usual ones, and with -every-fault the others too.
func strengths[T any](usual []T, others ...T) []T {
	if *everyFault {
		return slices.Concat(usual, others)
	}
	return usual
}

// faulty measures a set whose every recording has one fault, with the threshold alone deciding.
func faulty(t *testing.T, name string, c eval.Config, spoil func(imu.Recording) imu.Recording) eval.Summary {
	t.Helper()
	c.Scheme, c.Quick = thresholdOnly{}, true
	c.Alter = func(_ eval.Walk, r imu.Recording) imu.Recording { return spoil(r) }
	result, err := eval.Run(t.Context(), corpusSet(t, name), c)
	require.NoError(t, err)
	return result.Summary()
}

func TestALaggingGyroscopeCostsNeitherFARNorFRR(t *testing.T) {
	for _, name := range gyroSets {
		sound := measure(t, name, asRecorded, eval.Config{Scheme: thresholdOnly{}}).Summary()
		for _, ms := range strengths([]int{-150, 50}, -35, 150, -110, -70, -10, 10, 20, 90, 125) {
			s := faulty(t, name, eval.Config{}, func(r imu.Recording) imu.Recording { return fault.LagGyro(r, time.Duration(ms)*time.Millisecond) })
			when := fmt.Sprintf("a lag of %d ms", ms)
			assertFAR(t, s, gaitkey.Default, when)
			assert.Zero(t, s.FailedToEnroll, "%s, %s", name, when)
			assert.LessOrEqual(t, s.FRR, sound.FRR+0.03, "%s, %s", name, when)
		}
	}
}

func TestFARHoldsWithASlowGyroscope(t *testing.T) {
	for _, name := range gyroSets {
		for _, hz := range strengths([]float64{10}, 5, 7, 15, 12.5) {
			held := faulty(t, name, eval.Config{}, func(r imu.Recording) imu.Recording { return fault.HoldGyro(r, hz) })
			assertFAR(t, held, gaitkey.Default, fmt.Sprintf("held at %v Hz", hz))
			interpolated := faulty(t, name, eval.Config{}, func(r imu.Recording) imu.Recording { return fault.InterpolateGyro(r, hz) })
			assertFAR(t, interpolated, gaitkey.Default, fmt.Sprintf("interpolated at %v Hz", hz))
		}
	}
}

func TestFARHoldsWithAnyWiringOfTheGyroscope(t *testing.T) {
	orders := combin.Permutations(3, 3)
	for i := 1; i < 48; i++ {
		if !*everyFault && i != 7 && i != 28 { // One is reversed, and the other differs in order and in signs.
			continue
		}
		from, sign := [3]int(orders[i/8]), imu.Vec{}
		for axis := range sign {
			sign[axis] = float64(1 - 2*(i>>axis&1))
		}
		for _, name := range gyroSets {
			s := faulty(t, name, eval.Config{}, func(r imu.Recording) imu.Recording { return fault.RewireGyro(r, from, sign) })
			assertFAR(t, s, gaitkey.Default, fmt.Sprintf("axes %v with signs %v", from, sign))
		}
	}
}

func TestTheFirstModelGetsTheSameChecks(t *testing.T) {
	for when, spoil := range map[string]func(imu.Recording) imu.Recording{
		"50 ms late":   func(r imu.Recording) imu.Recording { return fault.LagGyro(r, 50*time.Millisecond) },
		"held at 5 Hz": func(r imu.Recording) imu.Recording { return fault.HoldGyro(r, 5) },
		"reversed":     func(r imu.Recording) imu.Recording { return fault.RewireGyro(r, [3]int{0, 1, 2}, imu.Vec{-1, -1, -1}) },
		"low-pass":     lowPass(4, 5),
		"high-pass":    highPass(2, 0.5),
	} {
		assertFAR(t, faulty(t, "bbmas", eval.Config{Extractor: extract.StrideV1Model()}, spoil), gaitkey.Default, "first model, "+when)
	}
}

// The first release enrolled whatever the gyroscope gave, so its records may hold a fault.
func TestATemplateWithAFaultStillKnowsItsOwnerAlone(t *testing.T) {
	for when, spoil := range map[string]func(imu.Recording) imu.Recording{
		"35 ms late":  func(r imu.Recording) imu.Recording { return fault.LagGyro(r, 35*time.Millisecond) },
		"100 ms late": func(r imu.Recording) imu.Recording { return fault.LagGyro(r, 100*time.Millisecond) },
		"reversed":    func(r imu.Recording) imu.Recording { return fault.RewireGyro(r, [3]int{0, 1, 2}, imu.Vec{-1, -1, -1}) },
	} {
		x, err := eval.Extract(t.Context(), corpusSet(t, "bbmas"), eval.Config{
			Extractor: extract.StrideV1Model(),
			Alter:     func(_ eval.Walk, r imu.Recording) imu.Recording { return spoil(r) },
		})
		require.NoError(t, err)
		judge := evidence.Judge{Extractor: x.Extractor, Sensors: x.Sensors, FAR: gaitkey.Default.FAR()}
		s := eval.Summary{Set: "bbmas"}
		for _, owner := range x.People {
			enrolled := extract.Mean(slices.Concat(owner.Enroll...))
			template := cmp.Or(enrolled.Unrepaired, &enrolled).Vector
			for _, walker := range x.People {
				for windows := range slices.Chunk(slices.Concat(walker.Probe...), 20) {
					score, err := judge.Match([][]float64{template}, evidence.ProbeOf(windows))
					require.NoError(t, err)
					count(&s, walker.ID == owner.ID, score.Margin() >= 0)
				}
			}
		}
		assertFAR(t, s, gaitkey.Default, "a template "+when)
		assert.Less(t, 2*s.FalseRejects, s.Genuine, when)
	}
}

func count(s *eval.Summary, genuine, opened bool) {
	switch {
	case genuine && opened:
		s.Genuine++
	case genuine:
		s.Genuine++
		s.FalseRejects++
	case opened:
		s.Impostor++
		s.FalseAccepts++
	default:
		s.Impostor++
	}
}

// Most of these sets are too small for a rate, so one false accept is allowed in
// each. Two have no test people, so train people count too, who flatter the result.
func TestOtherPositionsAreRefusedOrWork(t *testing.T) {
	for _, noGyro := range []bool{false, true} {
		for _, length := range strengths([]time.Duration{10 * time.Second}, 20*time.Second) {
			var genuine, rejected int
			for _, name := range append([]string{"hapt"}, positionSets...) {
				set := corpusSet(t, name)
				set.People = slices.Clone(set.People)
				for i := range set.People {
					set.People[i].Train = false
				}
				result, err := eval.Run(t.Context(), set, eval.Config{Scheme: thresholdOnly{}, Quick: true, NoGyro: noGyro, Attempt: length})
				require.NoError(t, err)
				s := result.Summary()
				t.Logf("%s, %v, gyroscope %t: %d of %d refused; FRR %d of %d; FAR %d of %d",
					name, length, !noGyro, s.FailedToEnroll, s.Subjects, s.FalseRejects, s.Genuine, s.FalseAccepts, s.Impostor)
				assert.LessOrEqual(t, s.FalseAccepts, max(1, s.Impostor/1000), name)
				if name == "back-pocket" {
					assert.LessOrEqual(t, 10*s.FailedToEnroll, s.Subjects)
				}
				genuine, rejected = genuine+s.Genuine, rejected+s.FalseRejects
			}
			assert.LessOrEqual(t, 2*rejected, genuine)
		}
	}
}
