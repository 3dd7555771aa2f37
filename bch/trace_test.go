package bch_test

import (
	"bufio"
	"flag"
	"hash/maphash"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var valgrind = flag.Bool("valgrind", false, "trace the decoders' instructions and addresses under valgrind")

const (
	tracedEnv   = "BCH_TEST_TRACED"
	tracedWords = 8
)

// Valgrind's lackey lists the address of each instruction run, and of each load
// and store. A decoder's list must be the same for every word. A table look-up
// is the control: its list must differ. Instructions of the Go runtime, which
// allocates and copies the result, are left out.
func TestDecodersLeaveOneTrace(t *testing.T) {
	if os.Getenv(tracedEnv) != "" {
		decodeForTracing(t)
		return
	}
	if !*valgrind {
		t.Skip("needs valgrind, and the flag -valgrind")
	}
	cmd := exec.Command("valgrind", "--tool=lackey", "--trace-mem=yes", "--log-fd=1", os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), tracedEnv+"=1", "GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1")
	log, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	traces := readTraces(t, bufio.NewScanner(log))
	require.NoError(t, cmd.Wait())

	names := []string{"BCH(255,139)", "BCH(511,421)", "BCH(31,11)", "soft (64,12)", "control"}
	require.Len(t, traces, len(names)*tracedWords)
	for i, name := range names {
		distinct := map[trace]bool{}
		whole := slices.DeleteFunc(traces[i*tracedWords:][:tracedWords], func(tr trace) bool { return tr.interrupted })
		require.GreaterOrEqual(t, len(whole), tracedWords-2, "%s was interrupted too often to tell", name)
		for _, tr := range whole {
			distinct[tr] = true
		}
		t.Logf("%s: %d instructions, %d distinct traces", name, whole[0].instructions, len(distinct))
		require.Equal(t, name != "control", len(distinct) == 1, name)
	}
}

func decodeForTracing(t *testing.T) {
	debug.SetGCPercent(-1) // a collection may move the stack
	r := rand.New(rand.NewPCG(7, 7))
	for _, c := range [][2]int{{255, 139}, {511, 421}, {31, 11}} {
		code := newCode(t, c[0], c[1])
		word := make([]byte, code.N())
		for _, flips := range [tracedWords]int{0, 0, 1, code.T() / 2, code.T(), code.T(), code.T() + 1, code.N() / 2} {
			_, received := noisy(t, r, code, flips)
			copy(word, received)
			traced(func() { _, _, _ = code.Decode(word) })
		}
	}
	soft, word := newSoft(t, 64, 12), make([]int16, 64)
	for i := range tracedWords {
		copy(word, randomWord(r, 64, 1<<i))
		traced(func() { _, _, _ = soft.Decode(word) })
	}
	table := make([]byte, tracedWords)
	for i := range tracedWords {
		traced(func() { table[i]++ })
	}
}

// traced marks the start and the end of a trace by two calls of mark.
//
//go:noinline
func traced(f func()) {
	mark()
	f()
	mark()
}

//go:noinline
func mark() {}

// trace sums up the lines of valgrind's log between two marks.
type trace struct {
	instructions int
	hash         uint64
	// interrupted says that the stack grew, or that the scheduler paused the goroutine.
	// Either one runs a function's first instructions again, whatever the word.
	interrupted bool
}

func readTraces(t *testing.T, log *bufio.Scanner) (traces []trace) {
	var (
		hash                         maphash.Hash
		instructions                 int
		inside, counted, interrupted bool
	)
	for log.Scan() {
		line := log.Text()
		if instruction, ok := strings.CutPrefix(line, "I  "); ok {
			address, _, _ := strings.Cut(instruction, ",")
			pc, err := strconv.ParseUint(address, 16, 64)
			require.NoError(t, err)
			function := functionAt(uintptr(pc))
			if strings.HasSuffix(function, "bch_test.mark") {
				if inside {
					traces = append(traces, trace{instructions, hash.Sum64(), interrupted})
				}
				inside, instructions, interrupted = !inside, 0, false
				hash.Reset()
			}
			interrupted = interrupted || function == "gogo" // where the runtime resumes a goroutine
			counted = inside && !strings.HasPrefix(function, "runtime.") && !strings.HasPrefix(function, "internal/")
			if counted {
				instructions++
			}
		}
		if counted {
			hash.WriteString(line)
		}
	}
	return traces
}

// functionAt names the function that holds pc, and not one inlined there. The
// traced process is this same binary, so its addresses are ours.
func functionAt(pc uintptr) string {
	f := runtime.FuncForPC(pc)
	if f == nil {
		return ""
	}
	return runtime.FuncForPC(f.Entry()).Name()
}
