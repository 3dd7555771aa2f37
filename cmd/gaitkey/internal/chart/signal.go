package chart

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// When there are this many columns or strides, half are merged or let go.
const (
	maxColumns = 4000
	maxStrides = 256
)

// The size of each of the two figures, in points.
const walkWidth, walkHeight = 900, 320

// Signal gathers what the picture of one recording shows.
type Signal struct {
	width   time.Duration // of a column
	columns []column
	marks   []mark

	cutter   *features.Cutter
	analyser stride.Analyser
	strides  vec.Sample[timedStride]
}

// column is the range of the acceleration's length in a short time.
type column struct {
	from, to  time.Duration
	low, high float64
}

type mark struct {
	from, to time.Duration
	usable   bool
}

type timedStride struct {
	stride.Stride
	middle time.Duration
}

// NewSignal returns an empty chart.
func NewSignal() *Signal {
	w := &Signal{width: 5 * time.Millisecond}
	w.cutter = features.NewCutter(imu.Sensors{}, extract.Stride{}.Cut(), w.addSegment)
	return w
}

// Add takes the next sample.
func (w *Signal) Add(s imu.Sample) {
	length := s.Acc.Length()
	w.addColumn(column{s.T, s.T, length, length})
	for len(w.columns) >= maxColumns {
		narrow := w.columns
		w.columns, w.width = w.columns[:0], 2*w.width
		for _, c := range narrow {
			w.addColumn(c)
		}
	}
	w.cutter.Push(s)
}

func (w *Signal) addColumn(c column) {
	if n := len(w.columns); n > 0 && c.to-w.columns[n-1].from < w.width {
		last := &w.columns[n-1]
		last.to, last.low, last.high = c.to, min(last.low, c.low), max(last.high, c.high)
		return
	}
	w.columns = append(w.columns, c)
}

// Mark shades a window of walking, usable or not. Windows come in order.
func (w *Signal) Mark(from, to time.Duration, usable bool) {
	if n := len(w.marks); n > 0 && w.marks[n-1].usable == usable && from <= w.marks[n-1].to {
		w.marks[n-1].to = to
		return
	}
	w.marks = append(w.marks, mark{from, to, usable})
}

func (w *Signal) addSegment(seg *features.Segment) {
	rhythm := features.RhythmOf(seg.Acc, seg.RateHz)
	if rhythm.Walking() {
		w.strides.Add(timedStride{w.analyser.Analyse(seg, rhythm.Period), (seg.Start + seg.End) / 2}, maxStrides, nil)
	}
}

// usableStrides returns those in usable walking.
func (w *Signal) usableStrides() (usable []stride.Stride) {
	for _, s := range w.strides.Items {
		if slices.ContainsFunc(w.marks, func(m mark) bool { return m.usable && m.from <= s.middle && s.middle <= m.to }) {
			usable = append(usable, s.Stride)
		}
	}
	return usable
}

// Draw writes the signal with its walking marked, above the mean stride. The
// format is "png" or "svg".
func (w *Signal) Draw(out io.Writer, format string) error {
	return write(out, format, w.signalFigure(), w.strideFigure())
}

func (w *Signal) signalFigure() Figure {
	seconds := func(t time.Duration) float64 { return (t - w.columns[0].from).Seconds() }
	peak := imu.Gravity
	for _, c := range w.columns {
		peak = max(peak, c.high)
	}
	usable := Series{Name: "walking", Style: Steps, Ink: Green}
	unusable := Series{Name: "rhythmic, but not usable", Style: Steps, Ink: Orange}
	for _, m := range w.marks {
		bands := &unusable
		if m.usable {
			bands = &usable
		}
		from, to := seconds(m.from), seconds(m.to)
		bands.Points = append(bands.Points, Point{X: from}, Point{X: from, Y: peak}, Point{X: to, Y: peak}, Point{X: to})
	}
	series := []Series{usable, unusable}
	for i, c := range w.columns {
		if i == 0 || c.from-w.columns[i-1].to > imu.MaxGap { // no line crosses a gap
			series = append(series, Series{Style: Trace, Ink: Blue})
		}
		trace := &series[len(series)-1]
		trace.Points = append(trace.Points, Point{X: seconds(c.from), Y: c.low}, Point{X: seconds(c.to), Y: c.high})
	}
	return Figure{
		Title: "Acceleration, with gravity", Width: walkWidth, Height: walkHeight, Series: series, Empty: "No samples.",
		X: Axis{Label: "time (s)"}, Y: Axis{Label: "length (m/s²)", Max: imu.Gravity},
	}
}

func (w *Signal) strideFigure() Figure {
	f := Figure{
		Title: "Mean stride", Width: walkWidth, Height: walkHeight, Empty: "No usable walking, so no mean stride.",
		X: Axis{Label: "time (s)"}, Y: Axis{Label: "acceleration less gravity (m/s²)"},
	}
	strides := w.usableStrides()
	if strides == nil {
		return f
	}
	stride.MeanOf(strides) // aligns them with each other
	period, n := 0.0, float64(len(strides))
	for _, s := range strides {
		period += s.Period / n
	}
	f.Title = fmt.Sprintf("Mean stride: two steps in %.2f s", period)
	for axis, name := range []string{"up", "along the walk", "across it"} {
		points := make([]Point, 201)
		for i := range points {
			phase := float64(i) / float64(len(points)-1)
			points[i].X = phase * period
			for _, s := range strides {
				points[i].Y += s.Acc[axis].At(2*math.Pi*phase) / n
			}
		}
		f.Series = append(f.Series, Series{Name: name, Ink: axis, Points: points})
	}
	return f
}
