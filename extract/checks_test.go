package extract_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/internal/vec"
)

var sameAxes = [3]int{0, 1, 2}

func meanOf(t *testing.T, e extract.Extractor, r imu.Recording) extract.Window {
	t.Helper()
	mean := extract.Mean(windowsOf(t, e, r))
	require.NotNil(t, mean.Vector)
	return mean
}

func TestARepairedGyroscopeGivesTheSoundOnesVector(t *testing.T) {
	const degrees = 180 / math.Pi
	for walker := range uint64(3) {
		sound := walk(walker+1, sim.Options{Sensors: withGyro, RateHz: 100})
		want := meanOf(t, extract.Default(), sound)
		assert.Empty(t, want.Condition.Findings())
		assert.Empty(t, want.Condition.GyroFault())
		for _, c := range []struct {
			finding string
			faulty  imu.Recording
		}{
			{"lags", fault.LagGyro(sound, 50*time.Millisecond)},
			{"leads", fault.LagGyro(sound, -150*time.Millisecond)},
			{"reversed", fault.RewireGyro(sound, sameAxes, imu.Vec{-1, -1, -1})},
			{"order or sign", fault.RewireGyro(sound, [3]int{1, 2, 0}, imu.Vec{1, -1, 1})},
			{"order or sign", fault.LagGyro(fault.RewireGyro(sound, [3]int{2, 0, 1}, imu.Vec{1, 1, 1}), 80*time.Millisecond)},
			{"unit", fault.RewireGyro(sound, sameAxes, imu.Vec{1 / degrees, 1 / degrees, 1 / degrees})},
		} {
			got := meanOf(t, extract.Default(), c.faulty)
			assert.Greater(t, vec.Cosine(want.Vector, got.Vector), 0.97, c.finding)
			assert.Contains(t, strings.Join(got.Condition.Findings(), "\n"), c.finding)
		}
	}
}

func TestTheLagIsMeasured(t *testing.T) {
	sound := walk(1, sim.Options{Sensors: withGyro})
	// A walker's own gait moves the estimate a little, and always the same way.
	own := meanOf(t, extract.Default(), sound).Condition.Lag
	assert.InDelta(t, 0, own, 0.015)
	for _, lag := range []time.Duration{-120 * time.Millisecond, 34 * time.Millisecond, 170 * time.Millisecond} {
		assert.InDelta(t, own+lag.Seconds(), meanOf(t, extract.Default(), fault.LagGyro(sound, lag)).Condition.Lag, 0.003)
	}
}

func TestASlowGyroscopeIsNoticedAndAFastOneIsNot(t *testing.T) {
	for _, sampleHz := range []float64{50, 100, 400} {
		sound := walk(1, sim.Options{Sensors: withGyro, RateHz: sampleHz})
		for gyroHz, slow := range map[float64]bool{5: true, 10: true, 15: true, 25: false, 50: false} {
			for name, thin := range map[string]func(imu.Recording, float64) imu.Recording{"held": fault.HoldGyro, "interpolated": fault.InterpolateGyro} {
				condition := meanOf(t, extract.Default(), thin(sound, gyroHz)).Condition
				assert.Equal(t, slow, condition.GyroFault() != "", "%s at %v Hz, in samples at %v Hz", name, gyroHz, sampleHz)
			}
		}
	}
}

func TestADeadGyroscopeIsNoEvidence(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	sound := walk(1, sim.Options{Sensors: withGyro})
	for _, c := range []struct {
		cause   string
		reading func(imu.Sample) imu.Vec
	}{
		{"stuck", func(imu.Sample) imu.Vec { return imu.Vec{} }},
		{"stuck", func(imu.Sample) imu.Vec { return imu.Vec{0.3, -1, 0.2} }},
		{"stuck", func(s imu.Sample) imu.Vec { return imu.Vec{s.Gyro[0], 0.1, s.Gyro[2]} }},
		{"noise", func(imu.Sample) imu.Vec { return imu.Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()} }},
		{"noise", func(imu.Sample) imu.Vec {
			return imu.Vec{rng.Float64() / 100, rng.Float64() / 100, rng.Float64() / 100}
		}},
	} {
		windows := windowsOf(t, extract.Default(), fault.ReplaceGyro(sound, c.reading))
		require.NotEmpty(t, windows)
		for _, w := range windows {
			require.ErrorIs(t, w.Unusable, extract.ErrMissingSensor)
			require.ErrorContains(t, w.Unusable, c.cause)
		}
	}
}

func TestSmoothingRaisesTheThreshold(t *testing.T) {
	for _, sensors := range []imu.Sensors{{}, withGyro} {
		sound := walk(1, sim.Options{Sensors: sensors, RateHz: 100})
		var raises []float64
		var last extract.Window
		for _, timeConstant := range []time.Duration{time.Millisecond, 40 * time.Millisecond, 120 * time.Millisecond} {
			last = meanOf(t, extract.Default(), fault.Smooth(sound, timeConstant))
			raises = append(raises, last.Condition.Raise())
		}
		assert.True(t, slices.IsSorted(raises) && raises[2] > raises[0]+0.2, raises)
		assert.Contains(t, strings.Join(last.Condition.Findings(), "\n"), "smoothed")
	}
}

func TestVersion1ModelsKeepTheirIDsAndTheirVectors(t *testing.T) {
	assert.Equal(t, "stride/4684af0b1bba43b5", extract.StrideV1Model().ID())
	sound := walk(1, sim.Options{Sensors: withGyro})
	want := meanOf(t, extract.StrideV1Model(), sound)
	assert.Nil(t, want.Unrepaired)

	got := meanOf(t, extract.StrideV1Model(), fault.RewireGyro(sound, sameAxes, imu.Vec{-1, -1, -1}))
	assert.Greater(t, vec.Cosine(want.Vector, got.Vector), 0.8, "repaired, with the walker's own slight lag taken out too")
	require.NotNil(t, got.Unrepaired)
	assert.Less(t, vec.Cosine(want.Vector, got.Unrepaired.Vector), 0.6)
}

func TestAModelTrainedOffThePocketAcceptsItsOwnPosition(t *testing.T) {
	onChest := func(walker uint64) imu.Recording {
		return walk(walker, sim.Options{Position: sim.Chest, Duration: 25 * time.Second})
	}
	all := make([]extract.Person, 18)
	for i := range all {
		all[i].Walks = append(all[i].Walks, func() (imu.Recording, error) { return onChest(uint64(100 + i)), nil })
	}
	usable := func(e extract.Extractor) bool { return extract.Mean(windowsOf(t, e, onChest(1))).Vector != nil }
	assert.False(t, usable(extract.Default()))
	assert.True(t, usable(train(t, all, extract.TrainOptions{})))
}

func TestAFilterOfHighOrderRaisesTheThresholdOfEveryModel(t *testing.T) {
	smoothed := walk(1, sim.Options{RateHz: 100})
	sound := smoothed
	for range 6 {
		smoothed = fault.Smooth(smoothed, 40*time.Millisecond)
	}
	for _, m := range []*extract.Model{extract.Default(), extract.StrideV1Model()} {
		before, after := meanOf(t, m, sound).Condition, meanOf(t, m, smoothed).Condition
		// A simulated walk has nothing above its twelfth harmonic, so it looks mildly filtered itself.
		assert.Less(t, before.Raise(), 0.5)
		assert.Greater(t, after.Raise(), 0.9)
	}
}

func TestReadingsWithoutGravityAreRefused(t *testing.T) {
	r := walk(1, sim.Options{})
	var mean imu.Vec
	for _, s := range r.Samples {
		floats.AddScaled(mean[:], 1/float64(len(r.Samples)), s.Acc[:])
	}
	for i := range r.Samples {
		floats.Sub(r.Samples[i].Acc[:], mean[:])
	}
	windows := windowsOf(t, extract.Default(), r)
	require.NotEmpty(t, windows)
	for _, w := range windows {
		require.ErrorContains(t, w.Unusable, "lack gravity")
	}
}
