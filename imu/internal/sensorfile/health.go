package sensorfile

import (
	"math"

	"github.com/gaitkey/gaitkey/imu/internal/series"
)

const (
	// A working sensor's noise changes some reading sooner than this, even at rest.
	frozenSeconds = 2.0

	// The fractions of a recording past which a fault is refused. Older phones end
	// at ±2 g, which flattens up to 3.4% of a walk and 22% of hopping, so that
	// range is allowed more than a narrower one.
	maxFrozenFraction      = 0.25
	maxClippedFraction     = 0.03
	maxClippedFractionAt2G = 0.3
	maxGyroClippedFraction = 0.1
	// Less clipping than this is not worth a mention.
	minClippedFraction = 0.005
)

// health watches the samples for a frozen or clipped sensor.
type health struct {
	samples   int
	acc, gyro gauge
}

// gauge watches one sensor.
type gauge struct {
	value  series.Vec // the latest reading
	since  float64
	frozen runs
	ends   [6]extreme // along x, y and z, and then against them
}

// extreme is the furthest reading in one direction, and the samples that lie flat on it.
type extreme struct {
	value float64
	flat  runs
}

// runs counts the samples that lie in long runs.
type runs struct {
	tally
	line, length, counted int // of the latest run
}

func (r *runs) start(line int) { r.line, r.length, r.counted = line, 1, 0 }

// extend adds a sample to the latest run, and counts all of the run if it is long.
func (r *runs) extend(isLong bool) {
	r.length++
	if isLong {
		r.addRun(r.length-r.counted, r.line)
		r.counted = r.length
	}
}

func (h *health) add(s *Sample, hasGyro bool) {
	h.samples++
	h.acc.add(s.Acc, s)
	// Some gyroscopes read exactly zero at rest.
	if hasGyro && (s.Gyro != h.gyro.value || math.Abs(s.Acc.Length()-series.Gravity) > 0.3) {
		h.gyro.add(s.Gyro, s)
	}
}

// add takes the sensor's reading in a sample.
func (g *gauge) add(v series.Vec, s *Sample) {
	if g.frozen.length == 0 {
		for axis, x := range v.Axes() {
			g.ends[axis].value, g.ends[axis+3].value = x, -x
		}
	} else if v == g.value {
		g.frozen.extend(s.T-g.since >= frozenSeconds && g.frozen.length >= minRateHz)
		return
	}
	move := func(axis int, x, previous float64) {
		if x >= g.ends[axis].value {
			g.ends[axis].reach(x, previous, s.line)
		} else if -x >= g.ends[axis+3].value {
			g.ends[axis+3].reach(-x, -previous, s.line)
		}
	}
	move(0, v.X, g.value.X)
	move(1, v.Y, g.value.Y)
	move(2, v.Z, g.value.Z)
	g.value, g.since = v, s.T
	g.frozen.start(s.line)
}

// reach takes a reading at or past the extreme. A natural peak can also repeat
// a value once it is rounded, so a flat stretch counts only if the signal rose into it steeply.
func (e *extreme) reach(x, previous float64, line int) {
	const leastRun, leastStep = 3, 0.005
	if x > e.value {
		*e = extreme{value: x}
	}
	switch {
	case x-previous > leastStep*x:
		e.flat.start(line)
	case x != previous:
		e.flat.length = 0
	case e.flat.length > 0:
		e.flat.extend(e.flat.length+1 >= leastRun)
	}
}

func (g *gauge) swing(axis int) float64 { return g.ends[axis%3].value + g.ends[axis%3+3].value }

// clipped counts the samples on a flat top, if the sensor swings and reaches further
// than least, and returns the level of the most frequent top.
func (g *gauge) clipped(least float64) (all tally, level float64) {
	most := 0
	for i, e := range g.ends {
		if e.value >= least && max(g.swing(0), g.swing(1), g.swing(2)) >= least && g.swing(i) > 0 {
			all.rows += e.flat.rows
			if e.flat.rows > most {
				most, level, all.firstLine = e.flat.rows, e.value, e.flat.firstLine
			}
		}
	}
	return all, level
}

// deadAxis returns the one axis that never changes while the others swing, or -1.
func (h *health) deadAxis() int {
	for i := range 3 {
		if h.acc.swing(i) == 0 && min(h.acc.swing(i+1), h.acc.swing(i+2)) > series.Gravity/2 && h.samples > 100 {
			return i
		}
	}
	return -1
}

func (h *health) fraction(t tally) float64 { return float64(t.rows) / float64(h.samples) }

// The least swing and reach of an axis whose flat top is clipping, not rest.
const (
	leastAccSwing  = series.Gravity / 4
	leastGyroSwing = 1.0
)

// check returns an error if a fault spoils the recording. A frozen gyroscope is
// none: enrolment can leave it out, as it does for samples from any other source.
func (h *health) check(s *section) error {
	const clipped = "the %s is clipped: %.0f%% of the samples sit at the end of its range; set the range to %s or more, and record again"
	accFlat, level := h.acc.clipped(leastAccSwing)
	gyroFlat, _ := h.gyro.clipped(leastGyroSwing)
	switch fraction := h.fraction(accFlat); {
	case h.fraction(h.acc.frozen.tally) > maxFrozenFraction:
		return refuse(s.source.At(h.acc.frozen.firstLine), "the accelerometer is frozen: it repeats one reading in %.0f%% of the samples; "+
			"keep the app in front, or exempt it from battery saving, and record again", 100*h.fraction(h.acc.frozen.tally))
	case h.deadAxis() >= 0:
		return refuse(s.name(), "the accelerometer's %c axis is frozen while the others move; record again with another device", 'x'+h.deadAxis())
	case fraction > maxClippedFractionAt2G || fraction > maxClippedFraction && level < 1.8*series.Gravity:
		return refuse(s.source.At(accFlat.firstLine), clipped, "accelerometer", 100*min(1, fraction), "±4 g")
	case h.fraction(gyroFlat) > maxGyroClippedFraction:
		return refuse(s.source.At(gyroFlat.firstLine), clipped, "gyroscope", 100*min(1, h.fraction(gyroFlat)), "±1000 deg/s")
	}
	return nil
}

// describe notes the faults that were let through.
func (h *health) describe(s *section, assumed *notes) {
	assumed.addRows(h.acc.frozen.tally, s, "kept, though the accelerometer is frozen there")
	assumed.addRows(h.gyro.frozen.tally, s, "kept, though the gyroscope is frozen there")
	if flat, _ := h.acc.clipped(leastAccSwing); h.fraction(flat) > minClippedFraction {
		assumed.addRows(flat, s, "kept, though the accelerometer is clipped there")
	}
}
