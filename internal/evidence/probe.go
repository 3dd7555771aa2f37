package evidence

import (
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// MinAttempt is the least walking that makes an attempt.
const MinAttempt = 4 * time.Second

// maxProbeWindows bounds a probe's memory. A longer walk is thinned evenly.
const maxProbeWindows = 256

// Probe is the walking of one attempt or lesson.
type Probe struct {
	// Views are the mean of the walk and, if it differs, of its mirror image.
	Views [][]float64
	// Walking is how much of it there was.
	Walking time.Duration
	// Streamed marks one of a stream's many probes.
	Streamed bool
	// Unrepaired is how many views, at the end, are of [extract.Window.Unrepaired].
	Unrepaired int
	// Condition is the walk's position and sensors.
	Condition threshold.Condition

	// windows are those that the views are the mean of, in order, for [Probe.Parts].
	windows []extract.Window
}

// Probe returns the walk as an attempt, or says why it is none.
func (w *Collector) Probe() (Probe, error) {
	if err := w.require(MinAttempt); err != nil {
		return Probe{}, err
	}
	return w.probe(maxProbeWindows), nil
}

// probe returns the walk's mean, with at most so many of its windows.
func (w *Collector) probe(windows int) Probe {
	p := ProbeOf(w.kept.Items)
	p.Walking, p.windows = w.Walking(), cloneWindows(vec.Spaced(w.kept.Items, windows))
	return p
}

// ProbeOf returns the probe of the usable windows. It has no views if there are none.
func ProbeOf(windows []extract.Window) Probe {
	mean := extract.Mean(windows)
	p := Probe{Views: viewsOf(mean), Condition: mean.Condition}
	if mean.Unrepaired != nil {
		unrepaired := viewsOf(*mean.Unrepaired)
		p.Views, p.Unrepaired = append(p.Views, unrepaired...), len(unrepaired)
	}
	return p
}

func viewsOf(w extract.Window) (views [][]float64) {
	for _, view := range [][]float64{w.Vector, w.Mirror} {
		if view != nil {
			views = append(views, view)
		}
	}
	return views
}

// Clone returns a copy that shares no memory.
func (p Probe) Clone() Probe {
	p.Views, p.windows = slices.Clone(p.Views), cloneWindows(p.windows)
	for i, view := range p.Views {
		p.Views[i] = slices.Clone(view)
	}
	return p
}

// Wipe overwrites the walk's vectors and empties it.
func (w *Collector) Wipe() {
	WipeWindows(w.kept.Items...)
	*w = Collector{}
}

// Wipe overwrites the probe's vectors and empties it.
func (p *Probe) Wipe() {
	vec.Wipe(p.Views)
	WipeWindows(p.windows...)
	*p = Probe{}
}

// Wipe overwrites the enrolment's vectors.
func (e Enrolment) Wipe() {
	clear(e.Template)
	vec.Wipe(e.Vectors)
}

// Wipe overwrites the recording's vectors.
func (r Recording) Wipe() {
	r.Enrolment.Wipe()
	r.Probe.Wipe()
}

// Wipe overwrites the gaits. The probes are the recordings' own, and stay.
func (g Grouping) Wipe() { vec.WipeAll(g.Gaits) }

// WipeWindows overwrites the windows' vectors.
func WipeWindows(windows ...extract.Window) {
	for _, w := range windows {
		clear(w.Vector)
		clear(w.Mirror)
		if w.Unrepaired != nil {
			WipeWindows(*w.Unrepaired)
		}
	}
}

// cloneWindow returns a copy that its holder may wipe.
func cloneWindow(w extract.Window) extract.Window {
	w.Vector, w.Mirror = slices.Clone(w.Vector), slices.Clone(w.Mirror)
	if w.Unrepaired != nil {
		w.Unrepaired = new(cloneWindow(*w.Unrepaired))
	}
	return w
}

func cloneWindows(windows []extract.Window) []extract.Window {
	clones := slices.Clone(windows)
	for i, w := range clones {
		clones[i] = cloneWindow(w)
	}
	return clones
}
