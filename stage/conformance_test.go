package stage_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/dtw"
	"github.com/gaitkey/gaitkey/extract/learned"
	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/features/direction"
	"github.com/gaitkey/gaitkey/features/stats"
	"github.com/gaitkey/gaitkey/ieco"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/lda"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/rp"
	"github.com/gaitkey/gaitkey/stage"
)

const dim = 24

func seeded(seed byte) *rand.ChaCha8 { return rand.NewChaCha8([32]byte{seed}) }

// person returns n vectors, each a little way from a centre that the seed decides.
func person(seed byte, n int) [][]float64 {
	random, vectors := rand.New(seeded(seed)), vec.Rows(n+1, dim)
	for _, v := range vectors {
		for j := range v {
			v[j] = random.NormFloat64()
		}
	}
	for _, v := range vectors[1:] {
		floats.AddScaledTo(v, vectors[0], 0.1, v)
	}
	return vectors[1:]
}

// crowd returns two vectors of each of 30 people.
func crowd() (vectors [][]float64) {
	for seed := range byte(30) {
		vectors = append(vectors, person(200+seed, 2)...)
	}
	return vectors
}

func clone(vectors [][]float64) (copied [][]float64) {
	for _, v := range vectors {
		copied = append(copied, slices.Clone(v))
	}
	return copied
}

// each runs a test on every implementation of an interface.
func each[S any](t *testing.T, stages []S, test func(*testing.T, S)) {
	for _, s := range stages {
		t.Run(fmt.Sprintf("%T", s), func(t *testing.T) { test(t, s) })
	}
}

// transforms take vectors of any dimension.
func transforms() []stage.Transform {
	return []stage.Transform{
		stage.Standard{}, stage.MinMax{}, stage.PCA{}, lda.Subspaces{Count: 4}, lda.Subspaces{Count: 8, AtLeast: 40},
		rp.Gaussian{Rows: 40}, rp.Orthogonal{}, rp.Drawn{Projection: rp.Orthogonal{Rows: 33}}, dtw.References{Count: 32, Band: 1},
	}
}

func selections() []stage.Selection {
	return []stage.Selection{quantize.ByMargin{}, quantize.ByVariance{}, quantize.ByErf{}}
}

func quantizers() []stage.Quantizer {
	return []stage.Quantizer{quantize.Sign{}, quantize.Gray{Bits: 2, Min: -1, Max: 1}, quantize.Binary{Bits: 3, Min: -2, Max: 2}}
}

func bindings(t *testing.T) []stage.Binding {
	long, err := bch.New(15, 7)
	require.NoError(t, err)
	short, err := bch.New(7, 4)
	require.NoError(t, err)
	return []stage.Binding{fcs.Binary{Code: long}, ieco.Scheme{Code: long, SymbolBits: 1}, ieco.Scheme{Code: short, SymbolBits: 3}}
}

func TestFeaturesConform(t *testing.T) {
	walk := func(walker, occasion uint64) imu.Recording {
		return sim.NewWalker(walker).Walk(sim.Options{Seed: occasion, Duration: 15 * time.Second})
	}
	all := []stage.Features{stats.Features{}, direction.Features{}, learned.Default().Recipe().(learned.Recipe)}
	each(t, all, func(t *testing.T, f stage.Features) {
		first, err := f.Embed(walk(1, 0))
		require.NoError(t, err)
		require.Greater(t, len(first), 3)
		other, err := f.Embed(walk(2, 0))
		require.NoError(t, err)
		_, err = stage.Dim(first, other)
		require.NoError(t, err, "every vector is finite and has one dimension")
		assert.NotEqual(t, first[0], first[1], "vectors share no memory")
		again, err := f.Embed(walk(1, 0))
		require.NoError(t, err)
		assert.Equal(t, first, again)

		for _, still := range []imu.Recording{{}, sim.Stand(sim.Options{Duration: 10 * time.Second})} {
			vectors, _ := f.Embed(still)
			assert.Empty(t, vectors)
		}
		_, err = stage.Load(f, "missing.csv")
		assert.ErrorContains(t, err, "missing.csv")
	})
}

func TestTransformsConform(t *testing.T) {
	projection, err := lda.Fit([]lda.Class{lda.ClassOf(person(7, 40)), lda.ClassOf(person(8, 40))}, lda.Options{})
	require.NoError(t, err)
	each(t, append(transforms(), projection), func(t *testing.T, transform stage.Transform) {
		own, others := person(1, 20), crowd()
		state, err := transform.Fit(seeded(1), own, others)
		require.NoError(t, err)
		images, err := stage.Apply(transform, state, slices.Concat(own, others))
		require.NoError(t, err)
		require.Len(t, images, len(own)+len(others))
		_, err = stage.Dim(images, nil)
		require.NoError(t, err)
		assert.Equal(t, person(1, 20), own, "the input is unchanged")
		assert.Equal(t, crowd(), others)

		alone, err := stage.Apply(transform, state, own[3:4])
		require.NoError(t, err)
		assert.Equal(t, images[3:4], alone, "a vector's image does not depend on its company")
		assert.Less(t, floats.Distance(images[0], images[1], 2), floats.Distance(images[0], images[len(own)], 2), "near vectors stay near")

		again, err := transform.Fit(seeded(1), own, others)
		require.NoError(t, err)
		assert.Equal(t, state, again, "randomness comes only from the reader")
		another, err := transform.Fit(seeded(2), person(2, 5), others[:9])
		require.NoError(t, err)
		assert.True(t, slices.EqualFunc(state, another, func(a, b []float64) bool { return len(a) == len(b) }), "the state's size is everyone's")

		withNaN := clone(own)
		withNaN[1][2] = math.NaN()
		for _, bad := range [][][]float64{nil, {{}}, {own[0], own[1][1:]}, withNaN} {
			_, err = transform.Fit(seeded(1), bad, others)
			assert.Error(t, err)
		}
		_, err = transform.Fit(seeded(1), own, [][]float64{{1}, {2}})
		assert.ErrorContains(t, err, "other people")
		_, err = stage.Apply(transform, state, [][]float64{own[0][1:]})
		assert.Error(t, err)
	})
}

func TestSelectionsConform(t *testing.T) {
	each(t, selections(), func(t *testing.T, s stage.Selection) {
		if contrast, ok := s.(stage.Contrast); ok {
			s = contrast.Against(crowd())
		}
		own := person(1, 20)
		for _, v := range own {
			v[5] = 9 // far from zero and from everyone else, and steady
		}
		before := clone(own)
		for _, count := range []int{1, 10, dim} {
			kept, err := s.Select(own, count)
			require.NoError(t, err)
			assert.Contains(t, kept, 5)
			assert.Len(t, slices.Compact(slices.Sorted(slices.Values(kept))), count)
			assert.True(t, slices.Min(kept) >= 0 && slices.Max(kept) < dim)
		}
		assert.Equal(t, before, own)
		_, err := s.Select(own, dim+1)
		assert.Error(t, err)
		for _, bad := range [][][]float64{nil, {own[0], own[1][1:]}} {
			_, err = s.Select(bad, 1)
			assert.Error(t, err)
		}
	})
}

func TestQuantizersConform(t *testing.T) {
	each(t, quantizers(), func(t *testing.T, q stage.Quantizer) {
		values := []float64{-0.9, 0.9, 0.901, math.Inf(1), math.Inf(-1)}
		bits, err := q.Quantize(values)
		require.NoError(t, err)
		require.Len(t, bits, len(values)*q.Width())
		assert.EqualValues(t, 1, slices.Max(bits))
		words := slices.Collect(slices.Chunk(bits, q.Width()))
		assert.NotEqual(t, words[0], words[1])
		assert.Equal(t, words[1], words[2])
		for i, word := range words {
			alone, err := q.Quantize(values[i : i+1])
			require.NoError(t, err)
			assert.Equal(t, word, alone)
		}
		_, err = q.Quantize([]float64{math.NaN()})
		assert.Error(t, err)
	})
}

func TestBindingsConform(t *testing.T) {
	each(t, bindings(t), func(t *testing.T, b stage.Binding) {
		reading := bytes.Repeat([]byte{0, 1, 1}, b.ReadingBits())[:b.ReadingBits()]
		helper, message, err := b.Bind(seeded(1), reading)
		require.NoError(t, err)
		gives := func(bits []byte) bool {
			got, ok, err := b.Recover(helper, bits)
			require.NoError(t, err)
			return ok && bytes.Equal(got, message)
		}
		opposite := slices.Clone(reading)
		for i := range reading {
			near := slices.Clone(reading)
			near[i], opposite[i] = 1-near[i], 1-near[i]
			assert.True(t, gives(near), "with bit %d changed", i)
		}
		assert.False(t, gives(opposite))

		again, _, err := b.Bind(seeded(1), reading)
		require.NoError(t, err)
		assert.Equal(t, helper, again, "randomness comes only from the reader")
		another, _, err := b.Bind(seeded(2), opposite)
		require.NoError(t, err)
		assert.Len(t, another, len(helper))

		for _, bad := range [][]byte{nil, reading[1:], append([]byte{2}, reading[1:]...)} {
			_, _, err = b.Bind(seeded(1), bad)
			assert.Error(t, err)
			_, _, err = b.Recover(helper, bad)
			assert.Error(t, err)
		}
		_, _, err = b.Recover(helper[1:], reading)
		assert.Error(t, err)
	})
}

func TestScalingsOfAConstantFeature(t *testing.T) {
	own := [][]float64{{0.1, 1}, {0.1, 2}, {0.1, 3}}
	for transform, want := range map[stage.Transform]float64{stage.Standard{}: 3 / math.Sqrt(2.0/3), stage.MinMax{}: 2} {
		state, err := transform.Fit(nil, own, nil)
		require.NoError(t, err)
		got, err := stage.Apply(transform, state, [][]float64{{5, 5}})
		require.NoError(t, err)
		assert.InDeltaSlice(t, []float64{0, want}, got[0], 1e-12)
	}
	_, err := stage.PCA{}.Fit(nil, own[:1], nil)
	assert.ErrorContains(t, err, "must differ")
}
