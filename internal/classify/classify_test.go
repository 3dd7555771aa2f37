package classify_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/internal/classify"
	"github.com/gaitkey/gaitkey/stage"
)

type svmReference struct {
	Decisions [][]float64
	Classes   []int
}

// reference is made by tools/peers/classify/reference.py.
type reference struct {
	X, Probes, PCA, Scaled [][]float64
	Labels                 []int
	Linear, RBF            svmReference
}

func load(tb testing.TB) (r reference) {
	data, err := os.ReadFile("testdata/reference.json")
	require.NoError(tb, err)
	require.NoError(tb, json.Unmarshal(data, &r))
	return r
}

// blobs draws n samples around one fixed centre for each class.
func blobs(seed uint64, n, dim, classes int, noise float64) (x [][]float64, labels []int) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range n {
		centre, row := rand.New(rand.NewPCG(uint64(i%classes), 1)), make([]float64, dim)
		for j := range row {
			row[j] = centre.NormFloat64() + noise*random.NormFloat64()
		}
		x, labels = append(x, row), append(labels, i%classes)
	}
	return x, labels
}

// model returns the class of a vector.
type model func(x []float64) int

func byVotes(votes func([]float64) []int) model {
	return func(x []float64) int {
		v := votes(x)
		return slices.Index(v, slices.Max(v))
	}
}

var trainers = map[string]func(x [][]float64, labels []int) (model, error){
	"linear": func(x [][]float64, labels []int) (model, error) {
		m, err := classify.TrainSVM(x, labels, classify.SVMOptions{})
		return m.Predict, err
	},
	"rbf": func(x [][]float64, labels []int) (model, error) {
		m, err := classify.TrainSVM(x, labels, classify.SVMOptions{Kernel: classify.RBF})
		return m.Predict, err
	},
	"ensemble": func(x [][]float64, labels []int) (model, error) {
		e, err := classify.TrainEnsemble(x, labels, 14, 0.6)
		return byVotes(e.Votes), err
	},
	"forest": func(x [][]float64, labels []int) (model, error) {
		f, err := classify.TrainForest(x, labels)
		return byVotes(f.Votes), err
	},
}

func TestSVMMatchesLIBSVM(t *testing.T) {
	r := load(t)
	for kernel, want := range map[classify.Kernel]svmReference{classify.Linear: r.Linear, classify.RBF: r.RBF} {
		m, err := classify.TrainSVM(r.X, r.Labels, classify.SVMOptions{Kernel: kernel, C: 2, Gamma: 0.1})
		require.NoError(t, err)
		for i, x := range r.Probes {
			assert.InDeltaSlice(t, want.Decisions[i], m.Decisions(nil, x), 0.02)
			assert.Equal(t, want.Classes[i], m.Predict(x))
		}
	}
}

// Labels that are pure noise make every sample a support vector, more than the cache holds.
func TestSVMBeyondItsCache(t *testing.T) {
	x, labels := blobs(1, 3200, 8, 2, 1000)
	m, err := classify.TrainSVM(x, labels, classify.SVMOptions{Kernel: classify.RBF, C: 10})
	require.NoError(t, err)
	for i := range 200 {
		assert.InDelta(t, 1-2*labels[i], m.Decisions(nil, x[i])[0], 0.01)
	}
}

func TestTransformsMatchScikitLearn(t *testing.T) {
	r := load(t)
	for transform, want := range map[stage.Transform][][]float64{stage.PCA{Variance: 0.95}: r.PCA, stage.Standard{}: r.Scaled} {
		state, err := transform.Fit(nil, r.X, nil)
		require.NoError(t, err)
		got, err := stage.Apply(transform, state, r.Probes)
		require.NoError(t, err)
		for i := range want {
			assert.InDeltaSlice(t, want[i], got[i], 1e-9)
		}
	}
}

func TestConstantFeatures(t *testing.T) {
	x := [][]float64{{0.1}, {0.1}, {0.1}}
	for name, train := range trainers {
		m, err := train(x, []int{0, 1, 1})
		require.NoError(t, err, name)
		assert.Contains(t, []int{0, 1}, m(x[0]), name)
	}
}

func TestLearnsAndPredictsConcurrently(t *testing.T) {
	x, labels := blobs(1, 300, 16, 5, 0.8)
	probes, want := blobs(2, 200, 16, 5, 0.8)
	for name, train := range trainers {
		m, err := train(x, labels)
		require.NoError(t, err)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				right := 0
				for i, p := range probes {
					if m(p) == want[i] {
						right++
					}
				}
				assert.GreaterOrEqual(t, right, 190, name)
			})
		}
		group.Wait()
		assert.PanicsWithValue(t, "classify: a vector of 1 values for a model of 16", func() { m([]float64{1}) })
	}
}

func TestForestCutsMidwayAndSolvesXOR(t *testing.T) {
	var x [][]float64
	var labels []int
	for i := range 400 {
		x, labels = append(x, []float64{float64(i&1*4 - 3), float64(i & 2), 7}), append(labels, i&1^i>>1&1)
	}
	f, err := classify.TrainForest(x, labels)
	require.NoError(t, err)
	assert.Equal(t, []int{100, 0}, f.Votes([]float64{-1.01, 0.99, 0}))
	assert.Equal(t, []int{0, 100}, f.Votes([]float64{-0.99, 0.99, 0}))
	assert.Equal(t, []int{100, 0}, f.Votes([]float64{-0.99, 1.01, 0}))
}

func TestEnsembleMembersDifferAndComeInOneOrder(t *testing.T) {
	x, labels := blobs(1, 90, 2, 3, 2)
	e, err := classify.TrainEnsemble(x, labels, 14, 0.6)
	require.NoError(t, err)
	short, err := classify.TrainEnsemble(x, labels, 5, 0.6)
	require.NoError(t, err)
	assert.Equal(t, e[:5], short)
	assert.True(t, slices.ContainsFunc(x, func(p []float64) bool { return slices.Max(e.Votes(p)) < 14 }),
		"members that learn from different samples sometimes disagree")
}

func TestCoresChangeNoModel(t *testing.T) {
	x, labels := blobs(1, 120, 6, 4, 1.5)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var svms []*classify.SVM
	var forests []*classify.Forest
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		svm, err := classify.TrainSVM(x, labels, classify.SVMOptions{Kernel: classify.RBF})
		require.NoError(t, err)
		forest, err := classify.TrainForest(x, labels)
		require.NoError(t, err)
		svms, forests = append(svms, svm), append(forests, forest)
	}
	assert.Equal(t, svms[0], svms[1])
	assert.Equal(t, forests[0], forests[1])
}

func TestBadSamples(t *testing.T) {
	two := [][]float64{{1}, {2}}
	for want, c := range map[string]struct {
		x      [][]float64
		labels []int
	}{
		"no vector":          {},
		"has dimension 2":    {[][]float64{{1}, {1, 2}}, []int{0, 1}},
		"not a number":       {[][]float64{{1}, {math.NaN()}}, []int{0, 1}},
		"two classes":        {two, []int{0, 0}},
		"each with a sample": {two, []int{0, 2}},
	} {
		for name, train := range trainers {
			_, err := train(c.x, c.labels)
			assert.ErrorContains(t, err, want, name)
		}
	}
}
