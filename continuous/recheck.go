package continuous

import (
	"cmp"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

const (
	// settling is how long windows are skipped after one that was not from a pocket,
	// since a phone in a hand passes for one in a pocket now and then.
	settling = 4 * time.Second
	// longestRun is the number of windows in 19 s of walking, about a usual attempt.
	longestRun = 16
	// followRate is a verified window's weight in the session's mean walk. A higher one
	// follows a hill sooner, but makes the mean noisier.
	followRate = 0.1
)

// runs are the numbers of latest windows whose mean is tried. A short run verifies the
// owner in the few level steps between flights of stairs. A long one averages out noise
// on a day when the walk only just unlocks.
var runs = [...]int{1, 4, longestRun}

// recheck is the [Check] that the built-in verifiers share. It repeats the unlock's own
// test every second: the mean of the latest windows must reach the unlock's threshold,
// against the record's gaits or against the session's mean walk.
//
// It skips windows that are not from sound sensors in a pocket. Those say nothing of who
// has the phone, since an owner who reads while walking matches no gait either.
type recheck struct {
	handle *gaitkey.Handle
	emit   func(Verdict)
	judge  func(extract.Window) error // the verifier's own look at each window that is not skipped
	push   func(imu.Sample) error
	err    error

	settled time.Duration    // the end of the last window to skip
	windows []extract.Window // the latest, at most longestRun
	walk    []float64        // a running mean of the verified windows; all zeros before the first
}

func (r *recheck) start(h *gaitkey.Handle, sensors imu.Sensors, emit func(Verdict), judge func(extract.Window) error) (err error) {
	*r = recheck{handle: h, emit: emit, judge: judge, settled: math.MinInt64}
	r.push, err = h.Start(sensors, r.take)
	return err
}

func (r *recheck) take(w extract.Window) {
	if w.Unusable != nil {
		r.emit(Verdict{Start: w.Start, End: w.End, refused: true})
	}
	if w.Unusable != nil || w.Condition.Refusal(threshold.Likely) != "" {
		r.settled = w.End + settling
	}
	if w.End <= r.settled || r.err != nil {
		evidence.WipeWindows(w)
		return
	}
	if len(r.windows) == longestRun {
		evidence.WipeWindows(r.windows[0])
		r.windows = slices.Delete(r.windows, 0, 1)
	}
	if r.walk == nil {
		r.walk = make([]float64, len(w.Vector))
	}
	r.windows = append(r.windows, w)
	r.err = r.judge(w)
	if r.err == nil {
		r.err = r.verify()
	}
}

// verify tries each run, shortest first, until one matches the record.
//
// A run's mean can match although a stranger walked the end of it. So a run vouches only
// for its first window, and only that window joins the session's mean walk.
func (r *recheck) verify() error {
	followed := false
	for _, length := range runs {
		if length > len(r.windows) {
			break
		}
		run := r.windows[len(r.windows)-length:]
		score, err := attempt.Compare(r.handle, run)
		if err != nil {
			return err
		}
		mean := extract.Mean(run)
		v := Verdict{Start: run[0].Start, End: run[0].End, Proof: score.Margin() >= 0, Match: vec.Cosine(mean.Vector, r.walk) >= score.Threshold}
		evidence.WipeWindows(mean)
		r.emit(v)
		if !followed && (v.Proof || v.Match) {
			floats.Scale(1-followRate, r.walk)
			floats.AddScaled(r.walk, followRate, run[0].Vector)
			followed = true
		}
		if v.Proof {
			break
		}
	}
	return nil
}

// Push implements [Check].
func (r *recheck) Push(s imu.Sample) error {
	err := r.push(s)
	return cmp.Or(err, r.err)
}

// Close implements [Check].
func (r *recheck) Close() {
	clear(r.walk)
	evidence.WipeWindows(r.windows...)
}
