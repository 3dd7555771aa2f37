package evidence_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

var ann, bob = []float64{1, 0}, []float64{0, 1}

// walkOf returns a walk of n windows, of 4 s every second.
func walkOf(n int, at func(i int) extract.Window) *evidence.Collector {
	var walk evidence.Collector
	for i := range n {
		w := at(i)
		w.Start, w.End = time.Duration(i)*time.Second, time.Duration(i+4)*time.Second
		walk.Add(w)
	}
	return &walk
}

// enrolmentOf judges a walk as the only recording of an enrolment.
func enrolmentOf(walk *evidence.Collector) (evidence.Enrolment, error) {
	r := walk.Recording(nil)
	return r.Enrolment, evidence.Require([]evidence.Recording{r}, evidence.MinEnrolment)
}

func ExampleCollector() {
	walk := walkOf(5, func(int) extract.Window { return extract.Window{Vector: ann} })
	probe, _ := walk.Probe()
	_, err := enrolmentOf(walk)
	fmt.Println(probe.Views, err)
	// Output: [[1 0]] not enough walking: found 8 s, and 15 s are needed; walk for longer
}

func TestEnrolmentJudgesASecondWalker(t *testing.T) {
	enrol := func(isBob func(i int) bool) (evidence.Enrolment, error) {
		return enrolmentOf(walkOf(80, func(i int) extract.Window {
			if isBob(i) {
				return extract.Window{Vector: bob}
			}
			return extract.Window{Vector: ann}
		}))
	}
	for name, isBob := range map[string]func(int) bool{
		"second half": func(i int) bool { return i >= 40 },
		"the middle":  func(i int) bool { return i >= 24 && i < 56 },
		"in turns":    func(i int) bool { return i/16%2 == 1 },
	} {
		_, err := enrol(isBob)
		require.ErrorIs(t, err, evidence.ErrInconsistent, name)
	}

	e, err := enrol(func(i int) bool { return i >= 64 })
	require.NoError(t, err)
	assert.Equal(t, ann, e.Template, "a short turn is left out")

	e, err = enrol(func(i int) bool { return i%2 == 1 })
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{math.Sqrt2 / 2, math.Sqrt2 / 2}, e.Template, 1e-12, "scattered windows are one walker's")
}

func TestEnrolmentVectorsAverageToTheTemplate(t *testing.T) {
	e, err := enrolmentOf(walkOf(40, func(i int) extract.Window {
		return [...]extract.Window{{Vector: ann, Weight: 0.3}, {Vector: bob, Weight: 0.4}}[i%2]
	}))
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{0.6, 0.8}, e.Template, 1e-12)
	assert.InDeltaSlice(t, e.Template, vec.UnitMean(e.Vectors), 1e-12)
}

func TestAPositionRaisesTheThresholdByItsChanceAndThenRefuses(t *testing.T) {
	template := vec.Rows(1, 128)[0]
	template[0] = 1
	onWrist := func(odds float64) *evidence.Collector {
		var e threshold.Condition
		floats.AddConst(-100, e.Scores[:])
		e.Scores[threshold.Pocket], e.Scores[threshold.Wrist] = 0, math.Log(odds)
		e.Policy.Raise[threshold.Wrist], e.Policy.Refused = 0.4, threshold.OffTheLeg
		return walkOf(30, func(int) extract.Window { return extract.Window{Vector: template, Condition: e} })
	}
	usual, err := extract.Default().Threshold(imu.Sensors{}, template, 1e-3)
	require.NoError(t, err)
	p, err := onWrist(1).Probe()
	require.NoError(t, err)
	score, err := evidence.Judge{Extractor: extract.Default(), FAR: 1e-3}.Match([][]float64{template}, p)
	require.NoError(t, err)
	assert.InDelta(t, math.Tanh(math.Atanh(usual)+0.4/2), score.Threshold, 1e-9)

	_, err = enrolmentOf(onWrist(1))
	require.NoError(t, err)
	_, err = enrolmentOf(onWrist(2))
	require.ErrorIs(t, err, extract.ErrUnsupportedPosition)
	assert.ErrorContains(t, err, "does not swing with the thigh")
}

func TestTooLittleWalkingNamesItsCause(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for cause, spoil := range map[string]func(samples []imu.Sample) []imu.Sample{
		"walk for longer": func(samples []imu.Sample) []imu.Sample { return samples[:12*50] },
		"repeats its last reading": func(samples []imu.Sample) []imu.Sample {
			for i := range samples {
				if i%100 > 50 {
					samples[i].Acc = samples[i-1].Acc
				}
			}
			return samples
		},
		"uneven": func(samples []imu.Sample) []imu.Sample {
			var step time.Duration
			for i := 1; i < len(samples); i++ {
				if i%25 == 1 {
					step = time.Duration(10+rng.IntN(25)) * time.Millisecond
				}
				samples[i].T = samples[i-1].T + step
			}
			return samples
		},
	} {
		var walk evidence.Collector
		intake, err := walk.Start(evidence.Judge{Extractor: extract.Default()}, imu.Sensors{})
		require.NoError(t, err)
		for _, s := range spoil(sim.NewWalker(1).Walk(sim.Options{Duration: 25 * time.Second}).Samples) {
			require.NoError(t, intake.Push(s))
		}
		_, err = enrolmentOf(&walk)
		assert.ErrorContains(t, err, cause)
	}
}

func TestAModelThatIgnoresTheGyroscopeDoesNotAskForOne(t *testing.T) {
	enrolled := imu.Sensors{Gyro: true}
	_, err := evidence.Judge{Extractor: extract.Default(), Sensors: enrolled}.Use(imu.Sensors{})
	require.ErrorIs(t, err, extract.ErrMissingSensor)
	_, err = evidence.Judge{Extractor: extract.StatsModel(), Sensors: enrolled}.Use(imu.Sensors{})
	assert.NoError(t, err)
}

func TestAProbeMatchesAMixOfSimilarGaitsOnly(t *testing.T) {
	// at returns a unit vector at an angle in one plane, and lifted out of it by another.
	at := func(degrees, lifted float64) []float64 {
		v := make([]float64, 128)
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		v[0], v[1], v[2] = cos*math.Cos(lifted*math.Pi/180), sin*math.Cos(lifted*math.Pi/180), math.Sin(lifted*math.Pi/180)
		return v
	}
	for name, c := range map[string]struct{ second, probe, degreesAway float64 }{
		"between similar gaits": {second: 50, probe: 20, degreesAway: 0},
		"beyond similar gaits":  {second: 50, probe: -20, degreesAway: 20},
		"between unlike gaits":  {second: 70, probe: 20, degreesAway: 20},
	} {
		probe := evidence.Probe{Views: [][]float64{at(c.probe, 30)}}
		score, err := evidence.Judge{Extractor: extract.Default(), FAR: 1e-3}.Match([][]float64{at(0, 0), at(c.second, 0)}, probe)
		require.NoError(t, err)
		assert.InDelta(t, math.Cos(30*math.Pi/180)*math.Cos(c.degreesAway*math.Pi/180), score.Cosine, 1e-3, name)
	}
}
