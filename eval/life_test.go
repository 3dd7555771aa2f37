package eval_test

import (
	"cmp"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
)

// The limits here hold what is measured. The aim for cnu and mcgill is 1.5% and 5.5%.
func TestLifeSeldomFallsBack(t *testing.T) {
	measurePockets(t, eval.Config{Life: true}, "life", map[string]float64{"cnu": 0.02, "bbmas": 0.10, "motionsense": 0.04, "mcgill": 0.075})
}

// The settings of learning are chosen on these figures, and only confirmed on test
// people. The model has seen these people, so they compare settings and no more.
func TestLifeOfTrainPeople(t *testing.T) {
	if !*printTables {
		t.Skip("it runs with -tables")
	}
	for _, name := range []string{"bbmas", "mcgill", "motionsense", "santos", "wisdm"} {
		set := corpusSet(t, name)
		set.People = slices.Clone(set.People)
		for i := range set.People {
			set.People[i].Train = !set.People[i].Train
		}
		result, err := eval.Run(t.Context(), set, eval.Config{Life: true, NoGyro: true, Quick: true, Scheme: thresholdOnly{}})
		require.NoError(t, err)
		assertFAR(t, result.Summary(), gaitkey.Default, "life of train people")
	}
}

func TestLifeHoldsTheFARForStreamsAndFaults(t *testing.T) {
	for _, name := range pocketSets {
		s := measure(t, name, asRecorded, eval.Config{Life: true, Stream: true, Scheme: thresholdOnly{}}).Summary()
		assertFAR(t, s, gaitkey.Default, "life, streams")
		assertOwnersGetIn(t, s, 0.13, "life, streams")
	}
	for _, name := range []string{"cnu", "bbmas"} {
		for _, c := range []condition{at20Hz, lossy} {
			assertFAR(t, measure(t, name, c, eval.Config{Life: true, Scheme: thresholdOnly{}}).Summary(), gaitkey.Default, "life, "+c.name)
		}
	}
	for when, spoil := range map[string]func(imu.Recording) imu.Recording{
		"50 ms late":   func(r imu.Recording) imu.Recording { return fault.LagGyro(r, 50*time.Millisecond) },
		"80 ms filter": func(r imu.Recording) imu.Recording { return fault.Smooth(r, 80*time.Millisecond) },
	} {
		assertFAR(t, faulty(t, "bbmas", eval.Config{Life: true, Quick: true}, spoil), gaitkey.Default, "life, "+when)
	}
}

// Eight people's gaits in one record are as far apart as gaits can be, and give a
// stranger the most chances. Each run of eight in the set makes one such record.
func TestFARHoldsForAFullRecord(t *testing.T) {
	for _, name := range []string{"cnu", "bbmas", "mcgill"} {
		x := extracted(t, name, asRecorded)
		judge := evidence.Judge{Extractor: x.Extractor, Sensors: x.Sensors, FAR: gaitkey.Default.FAR()}
		var templates [][]float64
		var attempts [][]extract.Window
		for _, w := range x.People {
			templates = append(templates, extract.Mean(slices.Concat(w.Enroll...)).Vector)
			attempts = append(attempts, w.Means(eval.DefaultAttempt))
		}
		s, people := eval.Summary{Set: name}, len(x.People)
		templates = slices.Concat(templates, templates)
		for first := range people {
			for stranger := first + record.MaxGaits; stranger < first+people; stranger++ {
				for _, mean := range attempts[stranger%people] {
					score, err := judge.Match(templates[first:][:record.MaxGaits], evidence.ProbeOf([]extract.Window{mean}))
					require.NoError(t, err)
					s.Impostor++
					if score.Margin() >= 0 {
						s.FalseAccepts++
					}
				}
			}
		}
		assertFAR(t, s, gaitkey.Default, "a full record")
	}
}

// loaded returns a person's recordings of one part.
func loaded(t *testing.T, p eval.Person, part string) (recordings []imu.Recording) {
	for _, w := range p.Part(part) {
		r, err := w.Load()
		require.NoError(t, err)
		recordings = append(recordings, r)
	}
	return recordings
}

// pieces cuts recordings into a first part of two minutes, and the rest into
// pieces of 20 s, each counted by its walking.
func pieces(t *testing.T, recordings []imu.Recording) (first []imu.Recording, rest [][]imu.Recording) {
	var piece []imu.Recording
	var walk evidence.Collector
	for _, r := range recordings {
		windows, err := extract.Windows(extract.Default(), r)
		require.NoError(t, err)
		walk.Break()
		for _, w := range windows {
			if len(r.Samples) == 0 || w.Start < r.Samples[0].T {
				continue
			}
			walk.Add(w)
			if first == nil && walk.Walking() < 2*time.Minute || walk.Walking() < eval.DefaultAttempt {
				continue
			}
			end, _ := slices.BinarySearchFunc(r.Samples, w.End, func(s imu.Sample, at time.Duration) int { return cmp.Compare(s.T, at) })
			piece = append(piece, imu.Recording{Sensors: r.Sensors, Samples: r.Samples[:end]})
			if first == nil {
				first = piece
			} else {
				rest = append(rest, piece)
			}
			piece, walk, r.Samples = nil, evidence.Collector{}, r.Samples[end:]
		}
		if len(r.Samples) > 0 {
			piece = append(piece, r)
		}
	}
	return first, rest
}

func TestOneLessonOpensTheSecondDay(t *testing.T) {
	secret, o := gaitkey.NewSecret(), gaitkey.Options{InsecureLocker: true}
	var opened, tried [2]int
	for _, p := range corpusSet(t, "mcgill").Test() {
		enrolment, dayOne := pieces(t, loaded(t, p, eval.PartEnroll))
		lesson, dayTwo := pieces(t, loaded(t, p, eval.PartProbe))
		key, stored, err := gaitkey.Enroll(secret, enrolment, o)
		require.NoError(t, err, p.ID)
		stored, err = gaitkey.Teach(secret, stored, key, gaitkey.Recordings(lesson...), o)
		require.NoError(t, err, p.ID)
		for day, attempts := range [][][]imu.Recording{dayOne, dayTwo} {
			for _, walks := range attempts {
				again, _ := gaitkey.Unlock(secret, stored, walks, o)
				tried[day]++
				if again.Equal(key) {
					opened[day]++
				}
			}
		}
	}
	for day := range 2 {
		t.Logf("day %d: %d of %d", day+1, opened[day], tried[day])
		assert.Greater(t, tried[day], 300)
		assert.GreaterOrEqual(t, 100*opened[day], 72*tried[day])
	}
}

func TestEveryEnrolledRecordingOpens(t *testing.T) {
	secret, o := gaitkey.NewSecret(), gaitkey.Options{InsecureLocker: true}
	for _, name := range []string{"cnu", "mcgill", "motionsense"} {
		for _, p := range corpusSet(t, name).Test() {
			both := slices.Concat(loaded(t, p, eval.PartEnroll), loaded(t, p, eval.PartProbe))
			key, stored, err := gaitkey.Enroll(secret, both, o)
			if !assert.NoError(t, err, "%s/%s", name, p.ID) {
				continue
			}
			for i := range both {
				again, err := gaitkey.Unlock(secret, stored, both[i:i+1], o)
				assert.True(t, again.Equal(key) || errors.Is(err, gaitkey.ErrNotEnoughWalking), "%s/%s, recording %d: %v", name, p.ID, i+1, err)
			}
		}
	}
}

func TestTwoPeoplesRecordingsAreTwoGaits(t *testing.T) {
	for _, name := range pocketSets {
		x := extracted(t, name, asRecorded)
		judge := evidence.Judge{Extractor: x.Extractor, Sensors: x.Sensors, FAR: gaitkey.Default.FAR()}
		var recordings []evidence.Recording
		for _, w := range x.People {
			var walk evidence.Collector
			for _, window := range slices.MaxFunc(w.Enroll, func(a, b []extract.Window) int { return len(a) - len(b) }) {
				walk.Add(window)
			}
			recordings = append(recordings, walk.Recording(nil))
		}
		for i, a := range recordings {
			for j, b := range recordings[:i] {
				g, err := judge.Group([]evidence.Recording{a, b}, record.MaxGaits)
				require.NoError(t, err)
				assert.Len(t, g.Gaits, 2, "%s: %s and %s", name, x.People[i].ID, x.People[j].ID)
			}
		}
	}
}

// aimed is an extractor whose thresholds are for a fraction of the rate asked.
type aimed struct {
	extract.Extractor
	fraction float64
}

func (a aimed) Threshold(s imu.Sensors, template []float64, far float64) (float64, error) {
	return a.Extractor.Threshold(s, template, far*a.fraction)
}

// Android asks a FAR of 1 in 50,000 of biometrics. The log says what that costs in fallbacks.
func TestLifeAtAndroidsFAR(t *testing.T) {
	const far = 1.0 / 50_000
	for _, name := range []string{"cnu", "mcgill"} {
		x := *extracted(t, name, asRecorded)
		x.Extractor = aimed{x.Extractor, far / gaitkey.Default.FAR()}
		result, err := x.Run(t.Context(), eval.Config{Life: true, Quick: true, Scheme: thresholdOnly{}})
		require.NoError(t, err)
		s := result.Summary()
		t.Logf("%s: %d refused; fallbacks %d of %d; FAR %d of %d", name, s.FailedToEnroll, s.FalseRejects, s.Genuine, s.FalseAccepts, s.Impostor)
		assert.LessOrEqual(t, s.FAR, far, name)
		assertOwnersGetIn(t, s, 0.14, "at Android's FAR")
	}
}
