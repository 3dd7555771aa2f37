package sensorfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/series"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// median is the upper of the two middle values, if there are two.
func median(values []float64) float64 { return vec.Quantile(0.5+1e-9, values) }

// lengths returns the lengths of at most a few hundred evenly chosen readings.
func lengths(readings []series.Event) (out []float64) {
	for _, e := range vec.Spaced(readings, 400) {
		out = append(out, e.Vec().Length())
	}
	return out
}

// spread is the range of the values, less a twentieth of them at each end.
func spread(values []float64) float64 { return vec.Quantile(0.95, values) - vec.Quantile(0.05, values) }

// isStill reports whether the readings' length varies by under a fifth.
func isStill(readings []series.Event) bool {
	all := lengths(readings)
	return spread(all) < median(all)/5
}

// isPureGravity reports whether the readings turn but keep one length, as a
// gravity sensor's do whatever it is called. A phone that lies still for most of
// the survey also keeps one, so no reading at all may stray far from it.
func (t *track) isPureGravity() bool {
	all := lengths(t.raw)
	length := median(all)
	if len(all) < 20 || slices.Max(all) > 1.1*length || spread(all) > length/1000 {
		return false
	}
	return slices.ContainsFunc(t.raw, func(e series.Event) bool { return e.Vec().Minus(t.raw[0].Vec()).Length() > length/20 })
}

// leadingZeros counts the readings before the first that is not zero.
func (t *track) leadingZeros() int {
	if n := slices.IndexFunc(t.raw, func(e series.Event) bool { return e.V != [4]float64{} }); n >= 0 {
		return n
	}
	return len(t.raw)
}

// anyAxis reports whether some surveyed reading has an axis that passes a test.
func (t *track) anyAxis(test func(x float64) bool) bool {
	return slices.ContainsFunc(t.raw, func(e series.Event) bool { return slices.ContainsFunc(e.V[:], test) })
}

// uprightness returns how well the orientation, or its inverse, turns the measured
// acceleration to point up: 1 at best, and NaN if their times do not overlap.
func uprightness(orientation, acceleration *track) (direct, inverse float64) {
	f := series.Follower{IsQuaternion: true}
	for _, e := range orientation.raw {
		if v, ok := orientation.rotation(&e); ok {
			f.Ahead = append(f.Ahead, series.Event{T: e.T * orientation.tick, V: v})
		}
	}
	var up, upInverse series.Vec
	for i := 0; i < len(acceleration.raw); i += 4 {
		e := acceleration.raw[i]
		if at, ok := f.At(e.T * acceleration.tick); ok {
			a, q := e.Vec().Times(math.Copysign(1, acceleration.scale)), at.Quaternion()
			up = up.Plus(a.TurnedBy(q))
			q.Real = -q.Real
			upInverse = upInverse.Plus(a.TurnedBy(q))
		}
	}
	scale := max(up.Length(), upInverse.Length())
	return up.Z / scale, upInverse.Z / scale
}

func isNear(ratio, tolerance float64) bool { return math.Abs(ratio-1) < tolerance }

// gravityUnit returns the unit in which the readings' steady part is about one
// g, or zero if there is none. Acceleration without gravity can have a mean near
// 1 m/s² by chance. So an unstated unit is taken for g only if the mean stays near
// 1 throughout, and the readings are not much larger than it.
func (t *track) gravityUnit() header.Unit {
	steadies, whole := t.steadyLengths()
	steady := median(steadies)
	tolerance := 0.5 // hopping on a narrow range reads 0.6 g
	if t.Quantity == header.Unnamed {
		tolerance = 0.25 // bare x, y and z may hold several sensors' rows in turn
	}
	switch u := cmp.Or(t.Unit, header.MetersPerSecond2); {
	case whole >= 2.5*steady:
	case isNear(steady*u.SI/series.Gravity, tolerance):
		return u
	case t.Unit.Known():
	case isNear(steady, 0.25) && isNear(vec.Quantile(0.2, steadies), 0.35) && isNear(vec.Quantile(0.8, steadies), 0.35) && whole < 1.8:
		return header.G
	case isNear(steady/1000, 0.15) && !t.Counts && t.anyAxis(func(x float64) bool { return x < 0 }): // an analogue sensor's counts are all above zero
		return header.MilliG
	}
	return header.Unit{}
}

// steadyLengths returns the lengths of the readings' means over short spans, and
// the usual length of a reading.
//
// In walking and at rest the mean is gravity, or near zero if gravity was removed.
// Swinging or shaking the phone can give any length, so the windows that look like
// neither are ignored. A swing can imitate gravity, but no movement can hide it for
// seconds. So the windows without gravity decide if they are more than a fifth.
// If too few windows are of either kind, every second's mean counts.
func (t *track) steadyLengths() (steadies []float64, whole float64) {
	oneG := series.Gravity / cmp.Or(t.Unit, header.MetersPerSecond2).SI
	var with, without, withRMS, withoutRMS []float64
	for _, w := range t.inWindows(windowSeconds) {
		steady, rms := w.steady(), w.rms()
		mayBeInG := !t.Unit.Known() && (isNear(steady, 0.2) || rms > 0.9 && rms < 3) // jogging reaches 2.5 g
		switch {
		case (isNear(steady/series.Gravity, 0.2) || isNear(steady, 0.2) || isNear(steady/1000, 0.2)) && rms < 1.8*steady:
			with, withRMS = append(with, steady), append(withRMS, rms)
		case rms < 0.9*oneG && rms > 2*steady && !mayBeInG:
			without, withoutRMS = append(without, steady), append(withoutRMS, rms)
		}
	}
	switch {
	case len(without) > 1 && 4*len(without) > len(with):
		return without, median(withoutRMS)
	case len(with) > 1:
		return with, median(withRMS)
	}
	for _, second := range t.inWindows(1) {
		steadies = append(steadies, second.steady())
	}
	return steadies, median(lengths(t.raw))
}

// moments sums up some readings.
type moments struct {
	n, squares float64
	sum        series.Vec
}

func (m *moments) add(v series.Vec) { m.n, m.sum, m.squares = m.n+1, m.sum.Plus(v), m.squares+v.Dot(v) }

func (m *moments) mean() series.Vec { return m.sum.Times(1 / m.n) }

// steady is the length of the readings' mean.
func (m *moments) steady() float64 { return m.sum.Length() / m.n }

// rms is the root mean square of the readings' lengths.
func (m *moments) rms() float64 { return math.Sqrt(m.squares / m.n) }

// inWindows sums up each whole window of a track's surveyed readings, or all of them if they fill none.
func (t *track) inWindows(seconds float64) []moments {
	size := min(len(t.raw), max(1, int(seconds*t.rateHz)))
	windows := make([]moments, len(t.raw)/size)
	for i := range len(windows) * size {
		windows[i/size].add(t.raw[i].Vec())
	}
	return windows
}
