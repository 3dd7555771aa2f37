package scheme_test

import (
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/dtw"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/ieco"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/lda"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/rp"
	"github.com/gaitkey/gaitkey/scheme"
	"github.com/gaitkey/gaitkey/stage"
)

func newCode(tb testing.TB, n, k int) *bch.Code {
	code, err := bch.New(n, k)
	require.NoError(tb, err)
	return code
}

// chains are wide enough for the default extractor's vectors.
func chains(tb testing.TB) map[string]scheme.Chain {
	code := newCode(tb, 127, 15)
	return map[string]scheme.Chain{
		"lda, rp": {
			Transforms: []stage.Transform{lda.Subspaces{}, rp.Orthogonal{Rows: 1000}},
			Selection:  quantize.ByMargin{}, Binding: ieco.Scheme{Code: code, SymbolBits: 1},
		},
		"rp, lda": {
			Transforms: []stage.Transform{rp.Gaussian{Rows: 600}, lda.Subspaces{Count: 300}},
			Selection:  quantize.ByMargin{}, Binding: fcs.Binary{Code: code},
		},
		"dtw, rp": {
			Transforms: []stage.Transform{dtw.References{Count: 24, Dim: 8, Band: 1}, stage.Standard{}, rp.Gaussian{Rows: 500}},
			Selection:  quantize.ByMargin{}, Binding: fcs.Binary{Code: code},
		},
	}
}

func TestAChainInAKeeper(t *testing.T) {
	walk := func(walker, occasion uint64) []gaitkey.Source {
		return gaitkey.Recordings(sim.NewWalker(walker).Walk(sim.Options{Seed: occasion, Duration: 40 * time.Second}))
	}
	for name, c := range chains(t) {
		t.Run(name, func(t *testing.T) {
			ctx, o := t.Context(), gaitkey.Options{Scheme: c, InsecureLocker: true}
			keeper := gaitkey.NewKeeper(gaitkey.NewSecret(), &gaitkey.Memory{})
			keeper.Warn = func(err error) { t.Error(err) }
			key, _, err := keeper.Enroll(ctx, walk(1, 0), o)
			require.NoError(t, err)
			opens := func(walker, occasion uint64) bool {
				got, err := keeper.Unlock(ctx, walk(walker, occasion), o)
				if err != nil {
					require.ErrorIs(t, err, gaitkey.ErrNoMatch)
				}
				return err == nil && got.Equal(key)
			}
			// Another simulated walker stands for the owner in other trousers.
			assert.False(t, opens(2, 0))
			require.NoError(t, keeper.Teach(ctx, key, walk(2, 0), o))
			for occasion := uint64(1); occasion <= 4; occasion++ {
				assert.True(t, opens(1, occasion), "each unlock learns")
				assert.True(t, opens(2, occasion))
			}
			assert.False(t, opens(50, 1))
			_, err = keeper.Unlock(ctx, walk(1, 1), gaitkey.Options{})
			assert.ErrorContains(t, err, `pass the scheme "chain"`)
		})
	}
}

func TestAChainInEval(t *testing.T) {
	set, err := eval.LoadSet("../testdata/walkers")
	require.NoError(t, err)
	result, err := eval.Run(t.Context(), set, eval.Config{Scheme: chains(t)["lda, rp"]})
	require.NoError(t, err)
	s := result.Summary()
	require.GreaterOrEqual(t, s.Genuine, 4)
	require.GreaterOrEqual(t, s.Impostor, 12)
	assert.Zero(t, s.FalseAccepts)
	assert.Less(t, 2*s.FalseRejects, s.Genuine)
}

func TestAChainStoresOnlyTheRowsThatItKeeps(t *testing.T) {
	helper, _, err := chains(t)["rp, lda"].Bind(seeded(1), around(2, randomUnit(seeded(3), 64), 0.8, 20))
	require.NoError(t, err)
	const header, step, row, offset = 18, 4, 4 + 4*(64+1), 127
	assert.Len(t, helper, header+step+127*row+offset)
}

func TestByErfTakesOthersAsTheyComeToTheScheme(t *testing.T) {
	owner, others := randomUnit(seeded(1), 64), around(2, randomUnit(seeded(3), 64), 0, 50)
	own := around(4, owner, 0.9, 20)
	s := scheme.IECO{Selection: quantize.ByErf{Others: others}}
	helper, message, err := s.Bind(seeded(5), own)
	require.NoError(t, err)
	assert.True(t, gives(t, scheme.IECO{}, helper, message, atCosine(seeded(6), owner, 0.9)))
	assert.False(t, gives(t, scheme.IECO{}, helper, message, others[0]))

	c := chains(t)["rp, lda"]
	c.Others, c.Selection = others, quantize.ByErf{}
	want, _, err := c.Bind(seeded(5), own)
	require.NoError(t, err)
	c.Others, c.Selection = nil, &quantize.ByErf{Others: others}
	got, _, err := c.Bind(seeded(5), own)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

// echo is a Binding whose message is the reading, and decodes if that starts with a 1.
type echo struct{ given *[][]byte }

func (echo) ReadingBits() int { return 3 }

func (echo) Bind(io.Reader, []byte) (helper, message []byte, err error) { return nil, []byte{1}, nil }

func (e echo) Recover(_, bits []byte) (message []byte, ok bool, err error) {
	message = slices.Clone(bits)
	*e.given = append(*e.given, message)
	return message, bits[0] == 1, nil
}

// Keeping the winner's own slice would make an address depend on which probe decoded.
func TestRecoverCopiesTheFirstMessageThatDecodes(t *testing.T) {
	var given [][]byte
	chain := scheme.Chain{Binding: echo{&given}}
	helper, _, err := chain.Bind(seeded(1), [][]float64{{1, 2, 3}, {2, 3, 4}})
	require.NoError(t, err)
	message, ok, err := chain.Recover(helper, [][]float64{{-1, 1, 1}, {1, -1, 1}, {1, 1, -1}, {-1, -1, 1}})
	require.NoError(t, err)
	assert.True(t, ok)
	assert.Equal(t, []byte{1, 0, 1}, message)
	assert.Equal(t, slices.Repeat([][]byte{{0, 0, 0}}, 4), given, "every probe is opened, and every candidate wiped")
}

func TestAChainNamesWhatIsWrong(t *testing.T) {
	own, binding := [][]float64{{5, 1}, {6, 2}}, fcs.Binary{Code: newCode(t, 7, 4)}
	for want, c := range map[string]scheme.Chain{
		"no Binding":                             {},
		"lacks its Code":                         {Binding: ieco.Scheme{SymbolBits: 2}},
		"none may be nil":                        {Binding: binding, Transforms: []stage.Transform{nil}},
		"2 components to choose from":            {Binding: binding},
		"two of others, and have 2 and 0":        {Binding: binding, Transforms: []stage.Transform{lda.Subspaces{}}},
		"of the other people has dimension 1":    {Binding: binding, Others: [][]float64{{1}}},
		"both the Chain and its ByErf":           {Binding: binding, Others: own, Selection: quantize.ByErf{Others: own}},
		"the quantizer gives 0 bits":             {Binding: binding, Quantizer: quantize.Gray{}},
		"they must be as many whole points of 3": {Binding: binding, Transforms: []stage.Transform{dtw.References{Count: 7, Dim: 3}}},
	} {
		_, _, err := c.Bind(seeded(1), own)
		assert.ErrorContains(t, err, want)
	}
	all := chains(t)
	helper, _, err := all["lda, rp"].Bind(seeded(1), around(2, randomUnit(seeded(3), 32), 0.8, 20))
	require.NoError(t, err)
	_, _, err = all["dtw, rp"].Recover(helper, own)
	assert.ErrorContains(t, err, "pass the scheme that enrolled")
}

// Add lines to testdata/released.jsonl, and never change one.
func TestReleasedHelperDataOpens(t *testing.T) {
	schemes := map[string]scheme.Scheme{
		"ieco": scheme.IECO{}, "ieco-custom": scheme.IECO{Code: majority{}},
		"gray-fcs": scheme.GrayFCS{}, "gray-fcs-custom": scheme.GrayFCS{Code: majority{}},
		"chain": storedChain(t),
	}
	data, err := os.ReadFile("testdata/released.jsonl")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var v struct {
			Name, Scheme    string
			Helper, Message []byte
			Probe           []float64
		}
		require.NoError(t, json.Unmarshal([]byte(line), &v))
		assert.True(t, gives(t, schemes[v.Scheme], v.Helper, v.Message, v.Probe), v.Name)
	}
}

// storedChain has every kind of step: linear, a transform's own, and a selection.
func storedChain(tb testing.TB) scheme.Chain {
	return scheme.Chain{
		Transforms: []stage.Transform{rp.Orthogonal{}, dtw.References{Count: 20}},
		Selection:  quantize.ByVariance{}, Levels: stage.Standard{}, Binding: fcs.Binary{Code: newCode(tb, 15, 7)},
	}
}

func FuzzChainRecover(f *testing.F) { fuzzRecover(f, storedChain(f)) }

func BenchmarkChain(b *testing.B) {
	for name, c := range chains(b) {
		for label, n := range map[string]int{"100": 100, "1000": 1000} {
			vectors := around(3, randomUnit(seeded(1), 128), 0.8, n)
			helper, _, err := c.Bind(seeded(2), vectors)
			require.NoError(b, err)
			b.Run(name+"/Bind/"+label, func(b *testing.B) {
				for b.Loop() {
					_, _, _ = c.Bind(seeded(2), vectors)
				}
			})
			b.Run(name+"/Recover/"+label, func(b *testing.B) {
				for b.Loop() {
					_, _, _ = c.Recover(helper, vectors[:2])
				}
			})
		}
	}
}
