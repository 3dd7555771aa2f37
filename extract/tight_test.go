package extract_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/testenv"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// strangersMargins enrols each person of a set on the walks that have kind in their name, and
// tries everyone's attempts of 20 s against the others. It returns by how much each try passes
// the threshold, on the scale of the inverse tanh. The crowding networks are switched off,
// since they may have learned from the set.
func strangersMargins(t *testing.T, m *extract.Model, folder, kind string, sensors imu.Sensors) (margins []float64) {
	t.Helper()
	set, err := eval.LoadSet(testenv.Shared(t, folder))
	require.NoError(t, err)
	walking := make([][]extract.Window, len(set.People))
	for i, p := range set.People {
		for _, w := range p.Walks {
			if !strings.Contains(w.Name, kind) {
				continue
			}
			r, err := w.Load()
			require.NoError(t, err)
			r.Sensors = sensors
			windows, err := extract.Windows(m, r)
			require.NoError(t, err)
			walking[i] = append(walking[i], slices.DeleteFunc(windows, func(w extract.Window) bool { return w.Unusable != nil })...)
		}
	}
	for owner := range walking {
		template := extract.Mean(walking[owner]).Vector
		usual, err := m.Threshold(sensors, template, 1e-3)
		require.NoError(t, err)
		for _, stranger := range slices.Concat(walking[:owner], walking[owner+1:]) {
			for attempt := range slices.Chunk(stranger, 17) {
				probe := extract.Mean(attempt)
				clear(probe.Condition.Crowding[:])
				cosine := max(vec.Cosine(template, probe.Vector), vec.Cosine(template, probe.Mirror))
				margins = append(margins, math.Atanh(cosine)-math.Atanh(probe.Condition.Raised(usual)))
			}
		}
	}
	return margins
}

func passed(margins []float64) int {
	return len(slices.DeleteFunc(slices.Clone(margins), func(margin float64) bool { return margin < 0 }))
}

func TestFARHoldsOnAStrappedPhoneThatNoWeightsLearnedFrom(t *testing.T) {
	if !*rebuild {
		t.Skip("it trains a model; pass -rebuild")
	}
	margins := strangersMargins(t, trainWithoutSantos(t), "corpus/santos", "day", imu.Sensors{})
	t.Logf("%d of %d strangers' attempts get in", passed(margins), len(margins))
	assert.Greater(t, len(margins), 1500)
	assert.LessOrEqual(t, passed(margins), len(margins)/1000)
}

// Eight people are too few to count a rate of 0.1%, so it is also read off a normal tail.
func TestFARHoldsOnASensorLowOnTheThigh(t *testing.T) {
	for _, sensors := range []imu.Sensors{{}, withGyro} {
		margins := strangersMargins(t, extract.Default(), "falls", "daily-nw", sensors)
		mean, spread := stat.MeanStdDev(margins, nil)
		tail := distuv.Normal{Mu: mean, Sigma: spread}.Survival(0)
		t.Logf("gyroscope %t: %d of %d strangers' attempts get in, and the tail gives %.2f%%", sensors.Gyro, passed(margins), len(margins), 100*tail)
		assert.Greater(t, len(margins), 50)
		assert.Zero(t, passed(margins))
		assert.Less(t, tail, 1e-3)
	}
}
