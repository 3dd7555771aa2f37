package evidence

import (
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/extract"
)

const (
	// StreamBudget is the walking after which a stream gives up. It bounds the
	// probes, and so the FAR of the whole walk.
	StreamBudget = 2 * time.Minute
	// streamMemory is the age at which a window is forgotten.
	streamMemory = 30 * time.Second
	// streamGap is the time without a window of walking after which all are forgotten.
	streamGap = 10 * time.Second
	// probeEvery trades the wait for the key against the number of lockers.
	probeEvery = 5 * time.Second
)

// Stream decides when to try the walking so far. The zero value is ready.
type Stream struct {
	recent []extract.Window
	walked coverage
	probed time.Duration // the walking at the last probe
	reason error
}

// Add copies the next window, and returns a probe if it is time for one.
func (s *Stream) Add(w extract.Window) (p Probe, due bool) {
	if s.reason = w.Unusable; s.reason != nil || s.Spent() {
		return Probe{}, false
	}
	s.Expire(w.End)
	for len(s.recent) > 0 && w.End-s.recent[0].Start > streamMemory {
		WipeWindows(s.recent[0])
		s.recent = slices.Delete(s.recent, 0, 1)
	}
	s.recent = append(s.recent, cloneWindow(w))
	s.walked.add(w)
	if s.Walking()-s.probed < probeEvery && !s.Spent() {
		return Probe{}, false
	}
	p = s.Last()
	return p, p.Views != nil
}

// Last returns the probe of the walking that is held, before its time. It has no
// views if that is too little, or has been tried already.
func (s *Stream) Last() Probe {
	var held coverage
	for _, r := range s.recent {
		held.add(r)
	}
	if held.total < MinAttempt || s.probed == s.Walking() {
		return Probe{}
	}
	s.probed = s.Walking()
	p := ProbeOf(s.recent)
	p.Walking, p.Streamed, p.windows = held.total, true, cloneWindows(s.recent)
	return p
}

// Expire forgets the evidence if its last window ended long before now, or
// began after it, and reports whether it did.
func (s *Stream) Expire(now time.Duration) bool {
	if len(s.recent) == 0 {
		return false
	}
	last := s.recent[len(s.recent)-1]
	if now-last.End <= streamGap && now >= last.Start {
		return false
	}
	s.Break()
	return true
}

// Break forgets the evidence, but not the walking that was spent.
func (s *Stream) Break() {
	WipeWindows(s.recent...)
	s.recent, s.walked.started = nil, false
}

// Walking returns the usable walking since the stream began.
func (s *Stream) Walking() time.Duration { return s.walked.total }

// Spent reports whether the stream has had its last probe.
func (s *Stream) Spent() bool { return s.Walking() >= StreamBudget }

// Unusable says why the last window was no evidence, if it was not.
func (s *Stream) Unusable() error { return s.reason }
