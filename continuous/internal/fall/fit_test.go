package fall

import (
	"cmp"
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/internal/testenv"
)

var Full = flag.Bool("full", false, "leave out each person in turn, and look for alarms in every walking set")

const (
	// ridge is the strongest of 0.3, 3 and 30, which did alike on people left out. Small
	// weights rely least on what is particular to this set.
	ridge = 30
	// alarmCost weighs another activity against a fall. Higher gives fewer alarms, and finds fewer falls.
	alarmCost = 3
)

// sensors are the ways in which a phone's falls differ from those of the set's strapped
// sensor, which comes first.
var sensors = []struct {
	name  string
	alter func(imu.Recording) imu.Recording
}{
	{"as recorded", func(r imu.Recording) imu.Recording { return r }},
	{"at 20 Hz", func(r imu.Recording) imu.Recording { return fault.Decimate(r, 20) }},
	{"clipped at 2 g", clip},
	{"smoothed", filter(func(x, last float64) float64 { return last + 0.3*(x-last) })},
	{"softened by half", func(r imu.Recording) imu.Recording { return soften(r, 0.5) }},
	{"softened by half and clipped", func(r imu.Recording) imu.Recording { return clip(soften(r, 0.5)) }},
}

var clip = filter(func(x, _ float64) float64 { return min(max(x, -2*imu.Gravity), 2*imu.Gravity) })

// soften keeps a share of the motion and all of the posture, as in a gentler fall or one
// onto a mattress. The posture is gravity along the mean of the surrounding half second.
func soften(r imu.Recording, share float64) imu.Recording {
	const reach = 16 // samples, at the set's 64 Hz
	recorded := r.Samples
	r.Samples = slices.Clone(recorded)
	for i := range r.Samples {
		var posture imu.Vec
		for _, s := range recorded[max(0, i-reach):min(len(recorded), i+reach+1)] {
			floats.Add(posture[:], s.Acc[:])
		}
		floats.Scale((1-share)*imu.Gravity/posture.Length(), posture[:])
		floats.AddScaledTo(r.Samples[i].Acc[:], posture[:], share, recorded[i].Acc[:])
	}
	return r
}

// filter applies f to each axis, with its last output.
func filter(f func(x, last float64) float64) func(imu.Recording) imu.Recording {
	return func(r imu.Recording) imu.Recording {
		r.Samples = slices.Clone(r.Samples)
		for i := 1; i < len(r.Samples); i++ {
			for axis, x := range r.Samples[i].Acc {
				r.Samples[i].Acc[axis] = f(x, r.Samples[i-1].Acc[axis])
			}
		}
		return r
	}
}

// trial is one recording through one of the sensors.
type trial struct {
	person, sensor int
	fell           bool
	impacts        []impact
}

func trialsOf(t *testing.T, set eval.Set) (trials []trial) {
	for p, person := range set.People {
		for _, walk := range person.Walks {
			r, err := imu.Open(walk.Name)
			require.NoError(t, err)
			for s, sensor := range sensors {
				var sc scanner
				tr := trial{person: p, sensor: s, fell: walk.Part == "fall"}
				for _, sample := range sensor.alter(r).Samples {
					sc.push(sample, func(i impact) { tr.impacts = append(tr.impacts, i) })
				}
				trials = append(trials, tr)
			}
		}
	}
	return trials
}

func highest(impacts []impact, by func(impact) float64) impact {
	return slices.MaxFunc(impacts, func(a, b impact) int { return cmp.Compare(by(a), by(b)) })
}

// fit returns the regression's weights. A fall holds several impacts and no label says
// which is the fall, so each round takes the one that the last round scored highest.
func fit(t *testing.T, trials []trial) []float64 {
	weights := make([]float64, len(impact{}.features()))
	score := func(i impact) float64 { return i.score(weights) }
	for range 3 {
		var examples []example
		for _, tr := range trials {
			within := slices.DeleteFunc(slices.Clone(tr.impacts), func(i impact) bool { return math.IsInf(score(i), -1) })
			if tr.fell && len(within) > 0 {
				examples = append(examples, example{highest(within, score).features(), 1, 1})
				continue
			}
			for _, i := range within {
				examples = append(examples, example{i.features(), -1, alarmCost / float64(len(within))})
			}
		}
		weights = regress(t, examples)
	}
	return weights
}

type example struct {
	features     []float64
	sign, weight float64
}

// regress minimises the logistic loss, with a ridge on all weights but the constant's.
func regress(t *testing.T, examples []example) []float64 {
	problem := optimize.Problem{
		Func: func(w []float64) float64 {
			loss := ridge / 2.0 * floats.Dot(w[1:], w[1:])
			for _, e := range examples {
				loss += e.weight * math.Log1p(math.Exp(-e.sign*floats.Dot(w, e.features)))
			}
			return loss
		},
		Grad: func(gradient, w []float64) {
			floats.ScaleTo(gradient, ridge, w)
			gradient[0] = 0
			for _, e := range examples {
				floats.AddScaled(gradient, -e.weight*e.sign/(1+math.Exp(e.sign*floats.Dot(w, e.features))), e.features)
			}
		},
	}
	result, err := optimize.Minimize(problem, make([]float64, len(examples[0].features)), &optimize.Settings{GradientThreshold: 1e-4}, &optimize.BFGS{})
	require.NoError(t, err)
	return result.X
}

func TestWeightsAreTheFitToFalls(t *testing.T) {
	set, err := eval.LoadSet(testenv.Shared(t, "falls"))
	require.NoError(t, err)
	trials := trialsOf(t, set)
	weights := fit(t, trials)
	assert.InDeltaSlice(t, weights, fitted, 0.01, "the fit is %.2f", weights)
	if !*Full {
		return
	}

	// Each person is judged by weights that were fitted to the others.
	counts := make([]struct{ falls, found, others, alarms int }, len(sensors))
	for person := range set.People {
		weights := fit(t, slices.DeleteFunc(slices.Clone(trials), func(tr trial) bool { return tr.person == person }))
		for _, tr := range trials {
			if tr.person != person {
				continue
			}
			c, reported := &counts[tr.sensor], 0
			if slices.ContainsFunc(tr.impacts, func(i impact) bool { return i.score(weights) >= 0 }) {
				reported = 1
			}
			if tr.fell {
				c.falls, c.found = c.falls+1, c.found+reported
			} else {
				c.others, c.alarms = c.others+1, c.alarms+reported
			}
		}
	}
	for s, c := range counts {
		t.Logf("%s: %d of %d falls found; alarms in %d of %d", sensors[s].name, c.found, c.falls, c.alarms, c.others)
		assert.GreaterOrEqual(t, 100*c.found, 84*c.falls, sensors[s].name)
		assert.LessOrEqual(t, 100*c.alarms, 3*c.others, sensors[s].name)
	}
}
