package evidence

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// maxWindows bounds a Collector's memory. A longer walk is thinned evenly, which
// leaves its mean as it was.
const maxWindows = 2048

// ErrNotEnoughWalking is matched by every [ShortError].
var ErrNotEnoughWalking = errors.New("not enough walking")

// ShortError says how much walking is missing.
type ShortError struct {
	// Found is the usable walking, and Needed the least that will do.
	Found, Needed time.Duration
	// Recorded is the time that the samples cover, walking or not.
	Recorded time.Duration
	// Cause says why some motion did not count as walking, if that is known.
	Cause string
}

func (e *ShortError) Error() string {
	found, needed, recorded := e.Found.Seconds(), e.Needed.Seconds(), e.Recorded.Seconds()
	switch {
	case e.Cause != "":
		return fmt.Sprintf("%v: found %.0f s, and %.0f s are needed; %s", ErrNotEnoughWalking, math.Floor(found), needed, e.Cause)
	case e.Found == 0 && e.Recorded > MinAttempt+time.Second:
		return fmt.Sprintf("%v: no walking in %.0f s of recording, and %.0f s are needed; walk with the phone in a front trouser pocket",
			ErrNotEnoughWalking, recorded, needed)
	case e.Found == 0 && e.Recorded > 0:
		return fmt.Sprintf("%v: the recording is too short at %.1f s, and %.0f s of walking are needed", ErrNotEnoughWalking, recorded, needed)
	}
	return fmt.Sprintf("%v: found %.0f s, and %.0f s are needed; walk for longer", ErrNotEnoughWalking, math.Floor(found), needed)
}

// Unwrap returns [ErrNotEnoughWalking].
func (e *ShortError) Unwrap() error { return ErrNotEnoughWalking }

// coverage is the time that overlapping windows cover.
type coverage struct {
	total   time.Duration
	end     time.Duration
	started bool
}

func (c *coverage) add(w extract.Window) {
	from := w.Start
	if c.started && w.End >= c.end {
		from = max(from, c.end)
	}
	c.total += w.End - from
	c.end, c.started = w.End, true
}

// Collector gathers one person's windows, from one or more recordings, in bounded
// memory. The zero value is empty.
type Collector struct {
	kept vec.Sample[extract.Window] // of the usable windows

	usable, unusable coverage
	reason           error // why the last unusable window was
	sensed           Sensed

	intake    *Intake // of the latest recording
	earlier   motion  // of the earlier ones
	badStamps error   // of an earlier one
}

// Start begins a recording whose windows go to the walk, as the judge's extractor sees it.
func (w *Collector) Start(j Judge, have imu.Sensors) (*Intake, error) {
	sensors, err := j.Use(have)
	if err != nil {
		return nil, err
	}
	w.Break()
	in, err := NewIntake(j.Extractor, sensors, func(window extract.Window) {
		w.Add(window)
		WipeWindows(window)
	})
	if err != nil {
		return nil, err
	}
	// Only the latest intake is kept, since each holds an extractor's buffers.
	w.earlier, w.badStamps = w.measured()
	w.intake = in
	return in, nil
}

// measured returns the times of all the recordings, and the first fault in their stamps.
func (w *Collector) measured() (all motion, problem error) {
	if w.intake == nil {
		return motion{}, nil
	}
	latest := &w.intake.motion
	all = motion{recorded: w.earlier.recorded + latest.recorded, moving: w.earlier.moving + latest.moving, held: w.earlier.held + latest.held}
	return all, cmp.Or(w.badStamps, w.intake.Problem())
}

// Break says that the windows to come are on another clock.
func (w *Collector) Break() { w.usable.started, w.unusable.started = false, false }

// Add copies the next window.
func (w *Collector) Add(window extract.Window) {
	w.sensed.Add(window)
	if window.Unusable != nil {
		w.unusable.add(window)
		w.reason = window.Unusable
		return
	}
	w.usable.add(window)
	w.kept.Add(cloneWindow(window), maxWindows, func(dropped extract.Window) { WipeWindows(dropped) })
}

// Walking returns the time that the usable windows cover.
func (w *Collector) Walking() time.Duration { return w.usable.total }

// Sensed returns what the checks found in all the walking, usable or not.
func (w *Collector) Sensed() *Sensed { return &w.sensed }

// Unusable returns the time that the other windows cover.
func (w *Collector) Unusable() time.Duration { return w.unusable.total }

// Cause says why much of the phone's motion did not count as walking, or returns "".
func (w *Collector) Cause() string {
	all, _ := w.measured()
	return all.cause(w.Walking() + w.Unusable())
}

// require says why the walk holds less than needed, if it does.
func (w *Collector) require(needed time.Duration) error {
	if w.Walking() >= needed {
		return nil
	}
	if w.Unusable() > w.Walking() {
		return w.reason
	}
	all, err := w.measured()
	if err != nil {
		return err
	}
	return &ShortError{Found: w.Walking(), Needed: needed, Recorded: all.recorded, Cause: w.Cause()}
}
