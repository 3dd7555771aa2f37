package stats

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// reference is made by tools/peers/stats/reference.py.
type reference struct {
	Denoised []struct {
		X, Want   []float64
		Threshold float64
	}
	Signal, Features []float64
}

func load(t *testing.T) (r reference) {
	data, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &r))
	return r
}

func TestDenoiseMatchesPyWavelets(t *testing.T) {
	cases := load(t).Denoised
	require.Len(t, cases, 4)
	for _, c := range cases {
		denoise(c.X, c.Threshold, levels)
		assert.InDeltaSlice(t, c.Want, c.X, 1e-12)
	}
}

func TestZeroThresholdChangesNothing(t *testing.T) {
	signal := load(t).Signal
	for n := range signal {
		x := slices.Clone(signal[:n])
		denoise(x, 0, levels)
		assert.InDeltaSlice(t, signal[:n], x, 1e-12)
	}
}

func TestFeaturesMatchSciPy(t *testing.T) {
	r, s := load(t), NewDescriber()
	require.Len(t, r.Features, perSignal)
	assert.InDeltaSlice(t, r.Features, s.describeSpectra(describeShape(nil, r.Signal), r.Signal), 1e-10)
}

func walk(size float64, turn r3.Rotation) *features.Segment {
	const period = 1.1
	s := &features.Segment{RateHz: Cut().RateHz, Acc: features.NewAxes(Cut().Length)}
	for i := range s.Acc.Len() {
		w := 2 * math.Pi * (float64(i)/s.RateHz - 0.2) / period
		a := turn.Rotate(r3.Vec{X: size * math.Sin(w+1), Y: size * math.Sin(3*w), Z: 9.8 - size*(math.Cos(w)+2*math.Cos(2*w))})
		s.Acc[0][i], s.Acc[1][i], s.Acc[2][i] = a.X, a.Y, a.Z
	}
	return s
}

func TestDescribeIgnoresHowThePhoneIsTurned(t *testing.T) {
	d, axis := NewDescriber(), r3.Vec{X: 1, Y: 2, Z: -1}
	want, ok := d.Describe(nil, walk(2, r3.NewRotation(0, axis)))
	require.True(t, ok)
	require.Len(t, want, 289)
	assert.InDelta(t, 1.1, want[Dim-1], 0.005, "the cycle's length")
	assert.InDelta(t, -6, want[1], 0.6, "the mean of the vertical minima")
	for angle := 0.7; angle < 6; angle++ {
		got, _ := d.Describe(nil, walk(2, r3.NewRotation(angle, axis)))
		assert.InDeltaSlice(t, want, got, 1e-8)
	}
}

func TestBalanceKeepsLoudnessInOneFeature(t *testing.T) {
	soft := append(slices.Repeat(load(t).Features, 3), 1.1)
	s, loud := NewDescriber(), load(t).Signal
	floats.Scale(2, loud)
	twice := append(slices.Repeat(s.describeSpectra(describeShape(nil, loud), loud), 3), 1.1)
	Balance(soft)
	Balance(twice)
	assert.Greater(t, twice[195], soft[195]+0.5)
	assert.InDeltaSlice(t, slices.Delete(soft, 195, 196), slices.Delete(twice, 195, 196), 1e-9)
}

func TestFixedSegmentsGiveAPatternEach(t *testing.T) {
	walker := sim.NewWalker(1)
	whole := vec.Mean(Patterns(walker.Walk(sim.Options{})))
	for _, seconds := range []float64{2.5, 4, 6} {
		segment := walker.Walk(sim.Options{Duration: time.Duration(seconds * float64(time.Second))})
		patterns, err := Features{}.Embed(segment)
		require.NoError(t, err)
		require.Len(t, patterns, 1, seconds)
		assert.InEpsilon(t, whole[Dim-1], patterns[0][Dim-1], 0.05, "the cycle's length")
		assert.InEpsilon(t, whole[rmsAt], patterns[0][rmsAt], 0.1)

		for _, s := range slices.Clone(segment.Samples) {
			s.T += time.Minute
			segment.Samples = append(segment.Samples, s)
		}
		assert.Len(t, Patterns(segment), 2, "two segments with a gap between them")
	}
	_, err := Features{}.Embed(walker.Walk(sim.Options{Duration: 2 * time.Second}))
	assert.ErrorContains(t, err, "it takes 2.3 s")
}

func TestStandingHasNoPattern(t *testing.T) {
	got, ok := NewDescriber().Describe(nil, walk(0.01, r3.NewRotation(0, r3.Vec{X: 1})))
	assert.False(t, ok)
	assert.Empty(t, got)
}

func BenchmarkDescribe(b *testing.B) {
	d, s, dst := NewDescriber(), walk(2, r3.NewRotation(1, r3.Vec{X: 1})), make([]float64, 0, Dim)
	for b.Loop() {
		d.Describe(dst, s)
	}
}
