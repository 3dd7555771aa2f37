package continuous_test

import (
	"cmp"
	"flag"
	"maps"
	"math"
	"slices"
	"testing"
	"testing/cryptotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/testenv"
)

var (
	full  = flag.Bool("full", false, "measure every set, thief and verifier, as docs/continuous.md reports them")
	train = flag.Bool("train", false, "measure the train people in place of the test people, to choose settings")
)

// A stranger's session must end within limit seconds of walking, or stairsLimit on stairs.
const limit, stairsLimit = 30.0, 60.0

func peopleOf(t *testing.T, folder, name string) []eval.Person {
	t.Helper()
	set, err := eval.LoadSet(testenv.Shared(t, folder, name))
	require.NoError(t, err)
	return slices.DeleteFunc(set.People, func(p eval.Person) bool { return p.Train != *train })
}

// carrier is a real person's phone, and their probes laid end to end.
type carrier struct {
	phone
	templates []byte
	probes    []imu.Sample
	walked    []time.Duration // the start of each second of walking in probes
}

// enrolled keeps each set's carriers for the tests that follow.
var enrolled = map[string][]*carrier{}

func carriers(t *testing.T, name string) (people []*carrier) {
	t.Helper()
	if enrolled[name] != nil {
		return enrolled[name]
	}
	cryptotest.SetGlobalRandom(t, 1) // a record's random rotation can move an unlock by one try
	for _, person := range peopleOf(t, "corpus", name) {
		var enrolment []imu.Recording
		var probes [][]imu.Sample
		for _, walk := range person.Walks {
			r, err := walk.Load()
			require.NoError(t, err)
			if walk.Part == eval.PartEnroll {
				enrolment = append(enrolment, r)
			} else {
				probes = append(probes, r.Samples)
			}
		}
		p, err := enroll(enrolment...)
		if gaitkey.IsUnusable(err) || probes == nil {
			continue
		}
		require.NoError(t, err)
		c := &carrier{phone: p, probes: join(probes...)}
		c.walked = secondsOfWalking(c.probes)
		if c.walked == nil {
			continue
		}
		if *full && !*train {
			c.templates, err = continuous.EnrollTemplates(p.key, enrolment)
			require.NoError(t, err)
		}
		people = append(people, c)
	}
	enrolled[name] = people
	return people
}

// secondsOfWalking counts stairs and turns too, whatever a verifier makes of them.
func secondsOfWalking(samples []imu.Sample) (starts []time.Duration) {
	next := time.Duration(0)
	cutter := features.NewCutter(imu.Sensors{}, features.Cut{RateHz: 50, Length: 200, Hop: 50}, func(s *features.Segment) {
		if features.RhythmOf(s.Acc, s.RateHz).Walking() {
			for next = max(next, s.Start); next+time.Second/2 < s.End; next += time.Second {
				starts = append(starts, next)
			}
		}
	})
	for _, s := range samples {
		cutter.Push(s)
	}
	return starts
}

// walking returns the seconds of walking before a time.
func (c *carrier) walking(before time.Duration) float64 {
	n, _ := slices.BinarySearch(c.walked, before)
	if n == 0 {
		return 0
	}
	return float64(n-1) + min(1, (before-c.walked[n-1]).Seconds())
}

// between returns the probes' samples in a span of time.
func (c *carrier) between(from, to time.Duration) []imu.Sample {
	at := func(t time.Duration) int {
		i, _ := slices.BinarySearchFunc(c.probes, t, func(s imu.Sample, t time.Duration) int { return int(s.T - t) })
		return i
	}
	return c.probes[at(from):at(to)]
}

func strangers(people []*carrier, owner int) []*carrier {
	return slices.Concat(people[owner+1:], people[:owner])
}

func (c *carrier) options(verifier string) continuous.Options {
	direction := continuous.Direction{Templates: c.templates}
	return continuous.Options{Verifier: map[string]continuous.Verifier{
		"stride": continuous.Stride{}, "direction": direction, "fused": continuous.Fused{continuous.Stride{}, direction},
	}[verifier]}
}

// opening returns the owner's probes until 10 s into the first session that lasts so
// long, or nil, and the changes over all of them.
func (c *carrier) opening(t *testing.T, verifier string) ([]imu.Sample, []continuous.Change) {
	t.Helper()
	changes := push(t, c.monitor(t, c.options(verifier)), c.probes)
	changes = append(changes, continuous.Change{T: c.probes[len(c.probes)-1].T, Cause: continuous.Gap})
	for k, change := range changes {
		if handover := change.T + 10*time.Second; change.State == continuous.Owner && changes[k+1].T > handover {
			return c.between(0, handover), changes
		}
	}
	return nil, changes
}

// sessions is what happens to owners, and to strangers who take over from them.
type sessions struct {
	wrong  why       // endings of the owner's session
	held   float64   // the owner's seconds of walking in a session
	delays []float64 // a stranger's seconds of walking until the session ends
}

func (s *sessions) measure(t *testing.T, people []*carrier, verifier string) {
	t.Helper()
	for i, owner := range people {
		opening, changes := owner.opening(t, verifier)
		for k, c := range changes {
			if c.State != continuous.Owner {
				continue
			}
			end := changes[k+1]
			s.held += owner.walking(end.T) - owner.walking(c.T)
			if end.Cause != continuous.Gap {
				s.wrong = append(s.wrong, end.Cause)
			}
		}
		if opening == nil {
			continue
		}
		for _, stranger := range strangers(people, i) {
			s.takeOver(t, owner.monitor(t, owner.options(verifier)), opening, stranger)
		}
	}
}

// takeOver splices the stranger's walk, from its first step, after the owner's. A walk
// that ends within the limit with the session open shows nothing, and is not counted.
func (s *sessions) takeOver(t *testing.T, m *continuous.Monitor, owner []imu.Sample, stranger *carrier) {
	t.Helper()
	defer m.Close()
	push(t, m, owner)
	require.Equal(t, continuous.Owner, m.State())
	first := stranger.walked[0]
	shift := owner[len(owner)-1].T + step - first
	for _, sample := range stranger.between(first, first+3*time.Minute) {
		sample.T += shift
		if changes, _ := m.Push(sample); len(changes) > 0 {
			s.delays = append(s.delays, stranger.walking(sample.T-shift))
			return
		}
	}
	if stranger.walking(first+3*time.Minute) > limit {
		s.delays = append(s.delays, math.Inf(1))
	}
}

func (s *sessions) quantile(p float64) float64 {
	slices.Sort(s.delays)
	return stat.Quantile(p, stat.Empirical, s.delays, nil)
}

func (s *sessions) late() int {
	return floats.Count(func(d float64) bool { return d > limit }, s.delays)
}

func (s *sessions) report(t *testing.T, name string) {
	t.Helper()
	if s.delays != nil {
		t.Logf("%s: %d takeovers end after %.1f s at the median, %.1f s in 95%% and %.1f s at most, %d after %v s; %d wrong endings in %.2f h %v",
			name, len(s.delays), s.quantile(0.5), s.quantile(0.95), s.quantile(1), s.late(), limit, len(s.wrong), s.held/3600, s.wrong[:min(8, len(s.wrong))])
	}
}

func TestCorpusSessions(t *testing.T) {
	pockets, verifiers := []string{"cnu", "bbmas", "motionsense", "mcgill"}, []string{"stride"}
	if *full && !*train {
		verifiers = append(verifiers, "direction", "fused")
	}
	for _, verifier := range verifiers {
		t.Run(verifier, func(t *testing.T) {
			var all sessions
			for _, name := range pockets {
				var s sessions
				s.measure(t, carriers(t, name), verifier)
				s.report(t, name)
				all.wrong, all.held, all.delays = append(all.wrong, s.wrong...), all.held+s.held, append(all.delays, s.delays...)
			}
			all.report(t, "all pockets")
			assert.LessOrEqual(t, all.late(), 3, "strangers who keep a session")
			if verifier == "stride" && !*train {
				assert.Greater(t, len(all.delays), 2200)
				assert.LessOrEqual(t, all.quantile(0.5), 8.0)
				assert.Greater(t, all.held, 5.5*3600.0)
				assert.LessOrEqual(t, float64(len(all.wrong)), 3.5*all.held/3600, "wrong endings an hour")
			}
		})
	}
}

func TestCorpusSessionsOnTheWaist(t *testing.T) {
	var s sessions
	s.measure(t, carriers(t, "hapt"), "stride")
	s.report(t, "hapt")
	assert.Greater(t, len(s.delays), 400)
	assert.LessOrEqual(t, s.late(), 3, "strangers who keep a session")
}

func TestCorpusStrangersOpenNoSession(t *testing.T) {
	sets := []string{"motionsense"}
	if *full {
		sets = append(sets, "bbmas", "cnu", "mcgill")
	}
	var walks, opened int
	for _, name := range sets {
		people := carriers(t, name)
		for i, owner := range people {
			others := strangers(people, i)
			if !*full {
				others = others[:2]
			}
			for _, stranger := range others {
				m := owner.monitor(t, continuous.Options{})
				walks++
				if slices.Contains(causes(push(t, m, stranger.probes)), continuous.Unlocked) {
					opened++
				}
				require.NoError(t, m.Close())
			}
		}
	}
	t.Logf("a session opens in %d of %d strangers' whole walks", opened, walks)
	assert.Less(t, 100*opened, walks)
}

// walkersOf returns each person's walks of the given parts, end to end.
func walkersOf(t *testing.T, folder, name string, parts ...string) (walkers []*carrier) {
	t.Helper()
	for _, person := range peopleOf(t, folder, name) {
		var walks [][]imu.Sample
		for _, walk := range person.Walks {
			if slices.Contains(parts, walk.Part) {
				r, err := walk.Load()
				require.NoError(t, err)
				walks = append(walks, r.Samples)
			}
		}
		c := &carrier{probes: join(walks...)}
		c.walked = secondsOfSway(c.probes)
		if c.walked != nil {
			walkers = append(walkers, c)
		}
	}
	return walkers
}

// secondsOfSway is [secondsOfWalking] for walking too gentle or uneven to show a rhythm.
func secondsOfSway(samples []imu.Sample) (starts []time.Duration) {
	var sizes []float64
	var start time.Duration
	for _, s := range samples {
		if s.T >= start+time.Second {
			if stat.StdDev(sizes, nil) > 0.5 {
				starts = append(starts, start)
			}
			start, sizes = s.T, sizes[:0]
		}
		sizes = append(sizes, s.Acc.Length())
	}
	return starts
}

func TestCorpusWalkingThatCannotBeVerified(t *testing.T) {
	// These stairs were walked with the phone put in the pocket as the owners' was, so a
	// splice moves it to another person without turning it, as no thief can.
	const untouched = "stairs, with no hand-over"
	owners := carriers(t, "motionsense")
	thieves := map[string][]*carrier{
		untouched: walkersOf(t, "corpus", "activities", "stairs-up", "stairs-down"),
		"running": walkersOf(t, "corpus", "activities", "jog"),
	}
	for _, position := range []string{"hand", "typing", "bag", "wrist", "back-pocket"} {
		thieves[position] = walkersOf(t, "positions", position, eval.PartEnroll, eval.PartProbe)
	}
	for name, fault := range map[string]func([]imu.Sample) []imu.Sample{
		"a gyroscope of zeros": func(s []imu.Sample) []imu.Sample { return changed(s, func(s *imu.Sample) { s.Gyro = imu.Vec{} }) },
		"12 Hz":                func(s []imu.Sample) []imu.Sample { return decimate(s, 12) },
		"5 Hz":                 func(s []imu.Sample) []imu.Sample { return decimate(s, 5) },
	} {
		for _, c := range walkersOf(t, "corpus", "brajdic", eval.PartEnroll, eval.PartProbe) {
			c.probes = fault(c.probes)
			thieves[name] = append(thieves[name], c)
		}
	}
	for _, c := range thieves[untouched] {
		c.probes = join(c.probes, c.probes, c.probes, c.probes) // to outlast the limit
		c.walked = secondsOfSway(c.probes)
		// The thief takes the phone out, holds it level for 3 s, and pockets it just as it lay.
		level := changed(stand(3), func(s *imu.Sample) { s.Acc = imu.Vec{0, 0, imu.Gravity} })
		handed := &carrier{probes: join(level, c.probes)}
		handed.walked = append([]time.Duration{0}, secondsOfSway(handed.probes)...)
		thieves["stairs"] = append(thieves["stairs"], handed)
	}
	results := map[string]*sessions{}
	for i, owner := range owners {
		opening, _ := owner.opening(t, "stride")
		if opening == nil {
			continue
		}
		for name, walkers := range thieves {
			if !*full && i > 1 && name != untouched {
				continue
			}
			results[name] = cmp.Or(results[name], new(sessions))
			for _, thief := range walkers {
				results[name].takeOver(t, owner.monitor(t, continuous.Options{}), opening, thief)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(results)) {
		results[name].report(t, name)
		if name == untouched {
			assert.LessOrEqual(t, results[name].quantile(1), stairsLimit)
		} else {
			assert.Zero(t, results[name].late(), name)
		}
	}
}

// The pocketed walk is the enrolled one, so this tests the monitor's waits and not the matching.
func TestCorpusOwnersGetBackInAfterCarryingThePhone(t *testing.T) {
	walksOf := func(folder, name, id string) (all [][]imu.Sample) {
		for _, person := range peopleOf(t, folder, name) {
			for _, walk := range person.Walks {
				if person.ID == id {
					r, err := walk.Load()
					require.NoError(t, err)
					all = append(all, r.Samples)
				}
			}
		}
		return all
	}
	for _, person := range peopleOf(t, "corpus", "brajdic") {
		pocketed := join(walksOf("corpus", "brajdic", person.ID)...)
		p, err := enroll(imu.Recording{Sensors: imu.Sensors{Gyro: true}, Samples: pocketed})
		require.NoError(t, err)
		carried := slices.Concat(walksOf("positions", "hand", person.ID), walksOf("positions", "typing", person.ID), walksOf("positions", "bag", person.ID))
		if carried == nil {
			continue
		}
		away := join(slices.Repeat(carried, 3)...)
		changes := push(t, p.monitor(t, continuous.Options{}), join(pocketed, away, pocketed))
		t.Logf("%s, after %.0f s: %v", person.ID, away[len(away)-1].T.Seconds(), causes(changes))
		back := slices.ContainsFunc(changes[1:], func(c continuous.Change) bool {
			return c.State == continuous.Owner && c.T > pocketed[len(pocketed)-1].T+away[len(away)-1].T
		})
		assert.True(t, back, person.ID)
	}
}

func TestCorpusAPhoneOutOfThePocketOpensNoSessionAndSpendsFewAttempts(t *testing.T) {
	var carried [][]imu.Sample
	for _, position := range []string{"hand", "typing", "bag"} {
		for _, thief := range walkersOf(t, "positions", position, eval.PartEnroll, eval.PartProbe) {
			carried = append(carried, thief.probes)
		}
	}
	all, owners := join(carried...), carriers(t, "motionsense")
	if !*full {
		owners = owners[:2]
	}
	for _, owner := range owners {
		assert.NotContains(t, causes(push(t, owner.monitor(t, continuous.Options{}), all)), continuous.Unlocked)
	}

	u, err := gaitkey.NewUnlocker(owners[0].secret, owners[0].record, owners[0].sensors, gaitkey.Options{Automatic: true})
	require.NoError(t, err)
	defer u.Close()
	for _, s := range all {
		_, err := u.Push(s)
		require.NoError(t, err, "%v of carrying has spent a whole attempt", s.T)
	}
	t.Logf("%v of carrying spends %v of an attempt", all[len(all)-1].T, u.Progress().Walking)
}
