package stage_test

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/rp"
	"github.com/gaitkey/gaitkey/scheme"
	"github.com/gaitkey/gaitkey/stage"
)

// waves embeds a linear transform, and yet is not linear.
type waves struct{ rp.Orthogonal }

func (w waves) Map(state stage.State, vector []float64) ([]float64, error) {
	out, err := stage.Apply(w.Orthogonal, state, [][]float64{vector})
	if err != nil {
		return nil, err
	}
	for j, v := range out[0] {
		out[0][j] = math.Sin(v)
	}
	return out[0], nil
}

// same has no state, and returns the very vectors that it is given.
type same struct{}

func (same) Fit(io.Reader, [][]float64, [][]float64) (stage.State, error) { return nil, nil }

func (same) Map(_ stage.State, vector []float64) ([]float64, error) { return vector, nil }

func oneOf[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

func randomChain(t *testing.T, random *rand.Rand) scheme.Chain {
	c := scheme.Chain{
		Others:    crowd(),
		Selection: oneOf(random, append(selections(), nil)),
		Levels:    oneOf(random, []stage.Transform{nil, stage.Standard{}, stage.MinMax{}, waves{}}),
		Quantizer: oneOf(random, quantizers()),
		Binding:   oneOf(random, bindings(t)),
	}
	for range random.IntN(5) {
		c.Transforms = append(c.Transforms, oneOf(random, append(transforms(), waves{}, same{})))
	}
	return c
}

// byHand calls a chain's stages one by one, with nothing stored or multiplied
// together, and returns the probes' readings.
func byHand(t *testing.T, c scheme.Chain, random io.Reader, own, probes [][]float64) (readings [][]byte) {
	groups := [][][]float64{own, c.Others, probes}
	run := func(transform stage.Transform) {
		state, err := transform.Fit(random, groups[0], groups[1])
		require.NoError(t, err)
		for i := range groups {
			groups[i], err = stage.Apply(transform, state, groups[i])
			require.NoError(t, err)
		}
	}
	for _, transform := range c.Transforms {
		run(transform)
	}
	count := int(math.Ceil(float64(c.Binding.ReadingBits()) / float64(c.Quantizer.Width())))
	kept := make([]int, count)
	for i := range kept {
		kept[i] = i
	}
	if contrast, ok := c.Selection.(stage.Contrast); ok {
		c.Selection = contrast.Against(groups[1])
	}
	if c.Selection != nil {
		var err error
		kept, err = c.Selection.Select(groups[0], count)
		require.NoError(t, err)
	}
	for i, vectors := range groups {
		groups[i] = vec.Rows(len(vectors), count)
		for k, v := range vectors {
			for j, from := range kept {
				groups[i][k][j] = v[from]
			}
		}
	}
	if c.Levels != nil {
		run(c.Levels)
	}
	for _, values := range groups[2] {
		bits, err := c.Quantizer.Quantize(values)
		require.NoError(t, err)
		readings = append(readings, bits[:c.Binding.ReadingBits()])
	}
	return readings
}

func TestRandomChains(t *testing.T) {
	var bits, differing int
	for seed := range byte(150) {
		c, own := randomChain(t, rand.New(seeded(seed))), person(seed, 20)
		name := fmt.Sprint("seed ", seed)

		key, stored, err := c.Generate(seeded(seed), own)
		require.NoError(t, err, name)
		again, ok, err := c.Reproduce(stored, own)
		require.NoError(t, err, name)
		assert.True(t, ok && slices.Equal(again, key), name)
		assert.Equal(t, person(seed, 20), own, "the vectors are unchanged")
		assert.Equal(t, crowd(), c.Others)

		helper, _, err := c.Bind(seeded(seed), own)
		require.NoError(t, err, name)
		parsed, err := c.Parse(helper)
		require.NoError(t, err, name)
		probes := slices.Concat(person(seed+1, 2), person(seed+2, 2))
		for i, want := range byHand(t, c, seeded(seed), own, probes) {
			got, err := parsed.Bits(probes[i])
			require.NoError(t, err, name)
			for j := range want {
				bits, differing = bits+1, differing+int(got[j]^want[j])
			}
		}

		one, message, err := c.Bind(seeded(seed), probes[:1])
		require.NoError(t, err, "%s: a record that learns binds one vector", name)
		assert.Len(t, one, len(helper), name)
		got, ok, err := c.Recover(one, probes[:1])
		require.NoError(t, err, name)
		assert.True(t, ok && slices.Equal(got, message), name)

		for size := 0; size < len(helper); size += 1 + size/4 {
			_, _, err = c.Recover(helper[:size], own[:1])
			assert.Error(t, err, name)
		}
	}
	// Only a value that float32 rounds across the edge of a level may differ.
	assert.Less(t, differing, bits/1000, "a stored chain reads vectors as its stages do")
}
