package evidence

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/internal/vec"
)

// Recording is what enrolling and teaching keep of one recording.
type Recording struct {
	// Enrolment is its gait, and Probe the attempt that it would make. Both are
	// empty if there is a Problem.
	Enrolment
	Probe Probe
	// Walking is the usable walking, and Unusable the rest of it.
	Walking, Unusable time.Duration
	Sensed            Sensed
	Problem           error `json:"-"`
	// Cause says why some of its motion did not count as walking, if that is known.
	Cause string `json:"-"`
	// Ended marks a live walk that has ended. If it has a Problem, the user has
	// heard so and started again, so it does not count against the others.
	Ended bool `json:"-"`
}

// Counted returns the walking that would be enrolled.
func (r Recording) Counted() time.Duration {
	if r.Problem != nil {
		return 0
	}
	return r.Walking - r.Stray
}

// Recording judges the walk as the recording that follows earlier ones in an enrolment. It keeps
// few enough vectors to bound the enrolment's memory. Only schemes that measure a person's
// spread need more than the mean.
func (w *Collector) Recording(earlier []Recording) Recording {
	const each, all = 512, 2048
	room := all
	for _, r := range earlier {
		room -= len(r.Vectors)
	}
	return w.recording(max(0, min(each, room)), 0)
}

// Lesson judges the walk as one recording among those that are taught. In place of
// vectors it keeps the probe's windows, which show who walked.
func (w *Collector) Lesson() Recording { return w.recording(0, maxProbeWindows) }

func (w *Collector) recording(vectors, windows int) Recording {
	r := Recording{Walking: w.Walking(), Unusable: w.Unusable(), Sensed: w.sensed, Cause: w.Cause()}
	r.Enrolment, r.Problem = w.enrolment()
	if r.Problem != nil {
		return r
	}
	r.Probe = w.probe(windows)
	defer r.Wipe()
	return r.Thinned(vectors)
}

// Thinned returns a copy with at most n of the vectors, evenly spaced.
func (r Recording) Thinned(n int) Recording {
	r.Vectors = vec.Spaced(r.Vectors, n)
	for i, v := range r.Vectors {
		r.Vectors[i] = slices.Clone(v)
	}
	r.Template, r.Probe = slices.Clone(r.Template), r.Probe.Clone()
	return r
}

// RequireAll returns the problem of the first recording whose walking would be
// left out. One with no walking loses nothing.
func RequireAll(recordings []Recording) error {
	for i, r := range recordings {
		if r.Problem != nil && !errors.Is(r.Problem, ErrNotEnoughWalking) {
			return Numbered(r.Problem, i, len(recordings))
		}
	}
	return nil
}

// Numbered names recording i in an error, if it is one of several.
func Numbered(err error, i, count int) error {
	if err == nil || count == 1 {
		return err
	}
	return fmt.Errorf("recording %d: %w", i+1, err)
}

// Require says why the recordings hold less than needed of one person's
// walking, if they do.
func Require(recordings []Recording, needed time.Duration) error {
	short := &ShortError{Needed: needed}
	var usable, refused time.Duration
	var reason error
	for i, r := range recordings {
		short.Cause = cmp.Or(short.Cause, r.Cause)
		part, tooShort := errors.AsType[*ShortError](r.Problem)
		switch {
		case r.Ended && r.Problem != nil && !tooShort:
			reason = cmp.Or(reason, Numbered(r.Problem, i, len(recordings)))
		case errors.Is(r.Problem, ErrInconsistent):
			return Numbered(r.Problem, i, len(recordings))
		case tooShort:
			short.Found += part.Found
			short.Recorded += part.Recorded
		case r.Problem != nil:
			refused += r.Walking + r.Unusable
			reason = cmp.Or(reason, Numbered(r.Problem, i, len(recordings)))
		default:
			usable += r.Walking
		}
	}
	switch {
	case reason != nil && (refused > usable || usable == 0):
		return reason
	case usable >= needed:
		return nil
	case usable > 0 || short.Found >= needed: // Scraps that are too short for an attempt do not add up.
		short.Found = usable
	}
	return short
}
