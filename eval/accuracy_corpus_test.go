package eval_test

import (
	"hash/crc32"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/internal/testenv"
)

var (
	pocketSets   = []string{"cnu", "bbmas", "motionsense", "mcgill"}
	walkSets     = append(slices.Clone(pocketSets), "hapt")
	positionSets = []string{"back-pocket", "hip", "chest", "wrist", "hand", "typing", "bag"}
)

// condition is a way to spoil a set's recordings.
type condition struct {
	name   string
	noGyro bool
	alter  func(w eval.Walk, r imu.Recording) imu.Recording
}

var (
	asRecorded  = condition{name: "as recorded"}
	withoutGyro = condition{name: "no gyroscope", noGyro: true}
	at20Hz      = condition{name: "20 Hz", alter: func(_ eval.Walk, r imu.Recording) imu.Recording { return fault.Decimate(r, 20) }}
	lossy       = condition{name: "5% lost", alter: func(w eval.Walk, r imu.Recording) imu.Recording {
		file := filepath.Base(filepath.Dir(w.Name)) + filepath.Base(w.Name)
		return sim.Lose(r, 0.05, uint64(crc32.ChecksumIEEE([]byte(file))))
	}}
)

// corpus keeps what the tests share, as reading and extracting is most of their work.
var corpus = struct {
	sets      map[string]eval.Set
	extracted map[[2]string]*eval.Extracted
}{map[string]eval.Set{}, map[[2]string]*eval.Extracted{}}

func corpusSet(t *testing.T, name string) eval.Set {
	t.Helper()
	if set, ok := corpus.sets[name]; ok {
		return set
	}
	folder := "corpus"
	if slices.Contains(positionSets, name) {
		folder = "positions"
	}
	set, err := eval.LoadSet(testenv.Shared(t, folder, name))
	require.NoError(t, err)
	for _, p := range set.People {
		for i, w := range p.Walks {
			p.Walks[i].Load = sync.OnceValues(w.Load)
		}
	}
	corpus.sets[name] = set
	return set
}

func extracted(t *testing.T, name string, c condition) *eval.Extracted {
	t.Helper()
	key := [2]string{name, c.name}
	if corpus.extracted[key] == nil {
		x, err := eval.Extract(t.Context(), corpusSet(t, name), eval.Config{NoGyro: c.noGyro, Alter: c.alter})
		require.NoError(t, err)
		corpus.extracted[key] = x
	}
	return corpus.extracted[key]
}

// measure runs a protocol, with no locker for the strangers who are far from a match.
func measure(t *testing.T, name string, c condition, config eval.Config) *eval.Result {
	t.Helper()
	config.Quick = true
	result, err := extracted(t, name, c).Run(t.Context(), config)
	require.NoError(t, err)
	return result
}

// thresholdOnly is a scheme that gives anyone the message, which leaves the
// threshold alone to refuse them. No real scheme lets more strangers in, and
// this one costs nothing and draws no random numbers.
type thresholdOnly struct{}

func (thresholdOnly) ID() string { return "threshold-only" }

func (thresholdOnly) Bind(io.Reader, [][]float64) (helper, message []byte, err error) {
	return []byte{1}, []byte{1}, nil
}

func (thresholdOnly) Recover([]byte, [][]float64) (message []byte, ok bool, err error) {
	return []byte{1}, true, nil
}
