package sensorfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/gaitkey/gaitkey/imu/internal/series"
)

const (
	// A stamp further than this from the newest is believed only if the next one agrees.
	jumpSeconds = 2.0
	// How long a reading waits for earlier ones that come late. Longer drops fewer rows, but adds delay.
	fileWaitSeconds, liveWaitSeconds = jumpSeconds, 0.1
	// How many readings a late one may be moved past, which bounds the cost of sorting.
	maxOvertaken = 512
	// The longest gap among rows that were sampled without a break: some clocks tick in seconds.
	maxTickSeconds = 1.5
)

var (
	errTooFast = fmt.Errorf("the time stamps hardly advance, which puts the rate over the limit of %d Hz; "+
		"if a spreadsheet has rounded them, export again from the app, or else state their unit with Options.TimeUnit", MaxRateHz)
	errFarAhead = fmt.Errorf("the time stamp is over the limit of %.0f days after the first; delete the row, or split the file there", maxSpan.Hours()/24)
	errRestarts = errors.New("the time stamps keep jumping back; sort the rows by time, and keep one sensor and one recording to a file")
)

// timeline takes readings with stamps as loggers write them, in seconds, and
// puts them in order for its Follower. It drops stray stamps, carries on where the clock
// restarts, and can spread bursts.
type timeline struct {
	series.Follower

	wait float64
	// step is the usual time between readings, if they come in bursts; else zero.
	step float64
	// recentStep is the time between the readings of the latest long burst.
	recentStep float64

	started       bool
	first, newest float64
	released      float64
	offset        float64       // added to stamps since the latest restart
	suspect       *series.Event // a jump that awaits the next stamp

	dropped, resets, reordered tally
}

func (l *timeline) add(r *series.Event) error {
	r.T += l.offset
	if !l.started {
		l.started, l.first, l.newest, l.released = true, r.T, r.T, math.Inf(-1)
	}
	if r.T-l.first > maxSpan.Seconds() || !(math.Abs(r.T) < series.MaxStampSeconds) {
		return errFarAhead
	}
	if l.suspect != nil {
		if err := l.settleSuspect(r); err != nil {
			return err
		}
	}
	if math.Abs(r.T-l.newest) > jumpSeconds {
		l.suspect = new(*r)
		return nil
	}
	l.insert(r)
	l.release(false)
	if l.Held > 2*jumpSeconds*MaxRateHz {
		return errTooFast
	}
	return nil
}

// settleSuspect keeps or drops a jump, now that the reading after it is known.
func (l *timeline) settleSuspect(next *series.Event) error {
	s := l.suspect
	l.suspect = nil
	switch {
	case s.T > l.newest && next.T > s.T-jumpSeconds && next.T > (s.T+l.newest)/2: // a gap
		l.insert(s)
	case s.T < l.newest && math.Abs(next.T-s.T) < jumpSeconds && next.T < (s.T+l.newest)/2: // a restart
		l.resets.add(s.Line)
		if l.resets.rows > maxRestarts {
			return errRestarts
		}
		shift := l.newest + jumpSeconds - s.T
		l.offset, s.T, next.T = l.offset+shift, s.T+shift, next.T+shift
		l.insert(s)
	default:
		l.dropped.add(s.Line)
	}
	return nil
}

func (l *timeline) insert(r *series.Event) {
	if r.T >= l.newest {
		l.Ahead, l.Held, l.newest = append(l.Ahead, *r), l.Held+1, r.T
		return
	}
	at := sort.Search(len(l.Ahead), func(i int) bool { return l.Ahead[i].T > r.T })
	if r.T < l.released || len(l.Ahead)-at > min(l.Held, maxOvertaken) {
		l.dropped.add(r.Line)
		return
	}
	l.reordered.add(r.Line)
	l.Ahead, l.Held, l.first = slices.Insert(l.Ahead, at, *r), l.Held+1, min(l.first, r.T)
}

// release stops holding the readings that have waited long enough, or all if no more are coming.
func (l *timeline) release(final bool) {
	if final && l.suspect != nil { // only a jump forward is believed without a witness
		_ = l.settleSuspect(&series.Event{T: max(l.suspect.T, l.newest)}) // only a restart can fail
	}
	for l.Held > 0 && (final || l.newest-l.Ahead[l.Ready()].T >= l.wait) {
		held, n := l.Ahead[l.Ready():], 1
		for l.step > 0 && n < len(held) && inBurst(held[n].T-held[n-1].T, l.step) {
			n++
		}
		if n == len(held) && !final {
			return
		}
		if l.step > 0 {
			l.spreadBurst(held, n)
		}
		for i := range n {
			l.released = max(l.released, held[i].T)
			held[i].T = l.released
		}
		l.Held -= n
	}
}

// inBurst reports whether two readings are too close for the usual step to lie between them.
func inBurst(interval, step float64) bool { return interval < step/4 }

// spreadBurst spaces the first n held readings evenly. A coarse clock stamps
// readings early, so they fill the time up to the next stamp. A stall stamps
// them late, so they fill the time before.
func (l *timeline) spreadBurst(held []series.Event, n int) {
	start, expected := held[0].T, float64(n)*l.step
	end := start + float64(n)*cmp.Or(l.recentStep, l.step) // if a gap follows
	if n < len(held) && held[n].T-start <= 3*expected {
		end = held[n].T
	}
	if before := start - l.released; end-start < expected/2 && before > expected/2 && before < 3*expected {
		start = min(l.released+l.step, start)
	}
	if n > 4 {
		l.recentStep = (end - start) / float64(n)
	}
	for i := range n {
		held[i].T = start + (end-start)*float64(i)/float64(n)
	}
}
