package eval_test

import (
	"context"
	"fmt"
	"io"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/scheme"
)

// axisExtractor gives a window of 4 s every second, along the axis that the sample's x names.
type axisExtractor struct{}

func (axisExtractor) ID() string { return "axis/1" }

func (axisExtractor) Threshold(imu.Sensors, []float64, float64) (float64, error) { return 0.9, nil }

func (axisExtractor) Start(_ imu.Sensors, emit func(extract.Window)) (func(imu.Sample), error) {
	return func(s imu.Sample) {
		if s.T >= 4*time.Second && s.T%time.Second == 0 {
			v := make([]float64, 64)
			v[int(s.Acc[0])] = 1
			emit(extract.Window{Start: s.T - 4*time.Second, End: s.T, Vector: v})
		}
	}, nil
}

func along(part string, axis float64, seconds int) eval.Walk {
	var r imu.Recording
	for i := range 20*seconds + 1 {
		r.Samples = append(r.Samples, imu.Sample{T: time.Duration(i) * time.Second / 20, Acc: imu.Vec{axis}})
	}
	return eval.WalkOf(part, r)
}

func axisSet() eval.Set {
	const enroll, probe = eval.PartEnroll, eval.PartProbe
	return eval.Set{People: []eval.Person{
		{ID: "steady", Walks: []eval.Walk{along(enroll, 0, 90), along(probe, 0, 79)}},                          // 3 attempts and a rest
		{ID: "spans files", Walks: []eval.Walk{along(enroll, 1, 90), along(probe, 1, 12), along(probe, 1, 8)}}, // 1
		{ID: "mimic", Walks: []eval.Walk{along(enroll, 2, 90), along(probe, 2, 20), along(probe, 0, 20)}},      // 2, one as steady
		{ID: "too short", Walks: []eval.Walk{along(enroll, 3, 6), along(probe, 3, 20)}},                        // 1
		{ID: "trained on", Train: true, Walks: []eval.Walk{along(enroll, 4, 90), along(probe, 4, 20)}},
	}}
}

func TestProtocolCounts(t *testing.T) {
	var progress []int
	r, err := eval.Run(t.Context(), axisSet(), eval.Config{Extractor: axisExtractor{}, Progress: func(done, total int) { progress = []int{done, total} }})
	require.NoError(t, err)
	require.Equal(t, progress[0], progress[1])
	require.ErrorIs(t, r.People[3].Refused, gaitkey.ErrNotEnoughWalking)

	s := r.Summary()
	require.Equal(t, []int{4, 1}, []int{s.Subjects, s.FailedToEnroll})
	require.Equal(t, []int{6, 1}, []int{s.Genuine, s.FalseRejects})
	require.Equal(t, []int{3*7 - 6, 1}, []int{s.Impostor, s.FalseAccepts})
	require.Equal(t, []int{9, 1}, []int{s.Pairs, s.PairsOpened})
	require.Equal(t, &eval.WorstPair{Owner: "steady", Walker: "mimic", Attempts: 2, Opened: 1}, s.WorstPair)
	require.InDelta(t, 1.0/15, s.FAR, 1e-12)

	pooled := eval.Pool(r, r).Summary()
	require.Equal(t, []int{8, 30, 2, 18}, []int{pooled.Subjects, pooled.Impostor, pooled.FalseAccepts, pooled.Pairs})
}

func TestOutcomesAreThoseOfUnlock(t *testing.T) {
	o, set := gaitkey.Options{Extractor: axisExtractor{}, InsecureLocker: true}, axisSet()
	load := func(w eval.Walk) []imu.Recording {
		r, err := w.Load()
		require.NoError(t, err)
		return []imu.Recording{r}
	}
	r, err := eval.Run(t.Context(), set, eval.Config{Extractor: o.Extractor})
	require.NoError(t, err)
	const mimic = 2
	for _, trial := range r.Trials {
		if trial.Walker != mimic {
			continue
		}
		secret := gaitkey.NewSecret()
		_, record, err := gaitkey.Enroll(secret, load(set.People[trial.Owner].Walks[0]), o)
		require.NoError(t, err)
		_, err = gaitkey.Unlock(secret, record, load(set.People[mimic].Walks[1+trial.Attempt]), o)
		require.Equal(t, err == nil, trial.Opened, "%+v", trial)
	}
}

func TestStreamCountsAWholeWalkOnce(t *testing.T) {
	r, err := eval.Run(t.Context(), axisSet(), eval.Config{Extractor: axisExtractor{}, Stream: true})
	require.NoError(t, err)
	s := r.Summary()
	require.Equal(t, []int{3, 0, 9, 1}, []int{s.Genuine, s.FalseRejects, s.Impostor, s.FalseAccepts})
}

func TestRunRefusesWhatItCannotMeasure(t *testing.T) {
	_, err := eval.Run(t.Context(), eval.Set{Name: "empty"}, eval.Config{})
	require.ErrorContains(t, err, "nobody whose use is test")
	_, err = eval.Run(t.Context(), axisSet(), eval.Config{Attempt: time.Second})
	require.ErrorContains(t, err, "an attempt needs at least")

	mistyped := axisSet()
	mistyped.People[0].Walks[1].Part = "prob"
	_, err = eval.Run(t.Context(), mistyped, eval.Config{})
	require.ErrorContains(t, err, `"prob", and must be enroll or probe`)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = eval.Run(ctx, axisSet(), eval.Config{Extractor: axisExtractor{}})
	require.ErrorIs(t, err, context.Canceled)
}

// Ten people always fail and 90 never do. Over attempts the interval would be
// 10% ± 0.6; over people it is that of a binomial with n = 100.
func TestIntervalResamplesPeople(t *testing.T) {
	var r eval.Result
	for person := range 100 {
		r.People = append(r.People, eval.Subject{ID: fmt.Sprint(person)})
		for range 100 {
			r.Trials = append(r.Trials, eval.Trial{Owner: person, Walker: person, Opened: person >= 10})
		}
	}
	s := r.Summary()
	require.InDelta(t, 0.05, s.FRRLower95, 0.011)
	require.InDelta(t, 0.16, s.FRRUpper95, 0.011)
	require.Equal(t, []float64{0, 0, 1}, []float64{s.FAR, s.FARLower95, s.FARUpper95}, "there are no impostors")
}

func TestPoolHasGyroOnlyIfEverySetHas(t *testing.T) {
	with, without := &eval.Result{Gyro: true}, &eval.Result{}
	require.True(t, eval.Pool(with, with).Summary().Gyro)
	require.False(t, eval.Pool(without, with).Gyro)
	require.False(t, eval.Pool().Gyro)
}

func TestLifeProtocolCounts(t *testing.T) {
	const enroll, probe = eval.PartEnroll, eval.PartProbe
	set := eval.Set{People: []eval.Person{
		// 120 s enrol, and leave six attempts. The probes are seven in other trousers, and two in a third pair.
		{ID: "varies", Walks: []eval.Walk{along(enroll, 0, 245), along(probe, 1, 140), along(probe, 2, 40)}},
		{ID: "walks like the third pair", Walks: []eval.Walk{along(enroll, 3, 120), along(probe, 2, 20)}},
	}}
	r, err := eval.Run(t.Context(), set, eval.Config{Extractor: axisExtractor{}, Life: true})
	require.NoError(t, err)
	var fallbacks []int
	for _, trial := range r.Trials {
		if trial.Genuine() && trial.Owner == 0 && !trial.Opened {
			fallbacks = append(fallbacks, trial.Attempt)
		}
	}
	require.Equal(t, []int{0, 12}, fallbacks, "after five probes, five of the enrolment's and two more probes")

	s := r.Summary()
	require.Equal(t, []int{16, 3, 16, 3}, []int{s.Genuine, s.FalseRejects, s.Impostor, s.FalseAccepts})
	require.Equal(t, &eval.LifeSummary{LastThirdGenuine: 5, LastThirdFallbacks: 1, LastThirdFRR: 0.2, Gaits: 2.5}, s.Life)
}

// seedKeeper is a scheme that notes the messages that it draws.
type seedKeeper struct {
	scheme.Spherical
	messages *sync.Map
}

func (s seedKeeper) Bind(rand io.Reader, vectors [][]float64) (helper, message []byte, err error) {
	helper, message, err = s.Spherical.Bind(rand, vectors)
	s.messages.Store(string(message), true)
	return helper, message, err
}

func TestASeedFixesTheRecords(t *testing.T) {
	s := seedKeeper{messages: new(sync.Map)}
	for _, c := range []struct{ seed, messages uint64 }{{0, 3}, {0, 3}, {1, 6}} {
		_, err := eval.Run(t.Context(), axisSet(), eval.Config{Extractor: axisExtractor{}, Scheme: s, Seed: c.seed})
		require.NoError(t, err)
		var count uint64
		for range s.messages.Range {
			count++
		}
		require.Equal(t, c.messages, count)
	}
}

// The seven pieces of 30 s lie along axes 0 to 6, and a probe is 20 s along each.
func TestGuidedEnrolmentSpreadsItsWalks(t *testing.T) {
	var person eval.Person
	for axis := range 7 {
		person.Walks = append(person.Walks, along(eval.PartEnroll, float64(axis), 30), along(eval.PartProbe, float64(axis), 20))
	}
	opened := func(c eval.Config) (own []bool, foreign int) {
		c.Extractor = axisExtractor{}
		r, err := eval.Run(t.Context(), eval.Set{People: []eval.Person{person, person}}, c)
		require.NoError(t, err)
		for _, trial := range r.Trials {
			if trial.Owner == 0 && trial.Genuine() {
				own = append(own, trial.Opened)
			}
		}
		return own, r.Summary().Impostor / 2
	}
	own, _ := opened(eval.Config{EnrollWalks: 4})
	require.Equal(t, []bool{true, false, true, false, true, false, true}, own)

	own, _ = opened(eval.Config{EnrollWalks: 4, Enroll: 4 * time.Minute})
	require.NotContains(t, own, false, "with fewer pieces than walks, all the walking enrols")

	own, foreign := opened(eval.Config{EnrollWalks: 4, Life: true, Attempts: 3})
	require.Equal(t, []bool{true, false, true}, own, "the first, the middle and the last attempt")
	require.Equal(t, 7, foreign, "strangers make all their attempts")
}

func TestOwnersOnlyKeepsEachCopyOfTheRecord(t *testing.T) {
	c := eval.Config{Extractor: axisExtractor{}, Life: true}
	all, err := eval.Run(t.Context(), axisSet(), c)
	require.NoError(t, err)
	require.Nil(t, all.People[0].History)

	c.OwnersOnly = true
	owners, err := eval.Run(t.Context(), axisSet(), c)
	require.NoError(t, err)
	require.Equal(t, all.Genuine(), owners.Trials)
	require.Len(t, owners.People[0].History.Copies, 1+3, "the enrolment, and one for each attempt")
	require.Nil(t, owners.People[3].History, "who could not enrol")
}

func TestOpenPairsComeWorstFirst(t *testing.T) {
	trials := eval.Trials{
		{Owner: 0, Walker: 0, Opened: true}, {Owner: 0, Walker: 1, Opened: true}, {Owner: 0, Walker: 1},
		{Owner: 1, Walker: 0}, {Owner: 1, Walker: 1}, {Owner: 1, Walker: 2, Opened: true},
	}
	r := eval.Result{People: []eval.Subject{{ID: "a"}, {ID: "b"}, {ID: "c"}}, Trials: trials}
	require.Equal(t, []eval.WorstPair{{Owner: "b", Walker: "c", Attempts: 1, Opened: 1}, {Owner: "a", Walker: "b", Attempts: 2, Opened: 1}}, r.OpenPairs())
	require.Equal(t, eval.Tally{Errors: 3, Attempts: 6}, trials.Tally(), "two false accepts and a false reject")
}
