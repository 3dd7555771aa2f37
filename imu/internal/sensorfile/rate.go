package sensorfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/series"
)

// rateSlack lets a nominal 10 Hz through, which jitter puts a little lower.
const rateSlack = 0.95

// settleClock works out the unit of the first stamps and the rate, and sets up
// the timeline.
func (t *track) settleClock() error {
	first := t.raw
	if err := t.settleTick(); err != nil {
		return err
	}
	var sum float64
	var steps, backwards int
	for i := 1; i < len(first); i++ {
		interval := (first[i].T - first[i-1].T) * t.tick
		backwards += oneIf(interval < 0)
		if math.Abs(interval) <= maxTickSeconds {
			sum, steps = sum+interval, steps+1
		}
	}
	t.rateHz = float64(steps) / sum
	if steps < len(first)/2 {
		t.rateHz = 1 / (typicalStep(first) * t.tick)
	}
	switch {
	case backwards > len(first)/2 && sum < 0:
		return refuse(t.section.name(), "the rows run backwards in time; sort them by time, earliest first")
	case !(t.rateHz > 0 && t.rateHz <= MaxRateHz):
		return refuse(t.section.name(), "%w", errTooFast)
	case t.rateHz < minRateHz*rateSlack:
		return t.tooSlow(t.rateHz)
	}
	t.timeline.wait = fileWaitSeconds
	if t.section.source.export.Live {
		t.timeline.wait = liveWaitSeconds
	}
	if t.comesInBursts() {
		t.timeline.step = 1 / t.rateHz
		t.assumptions.add("rows that came in a burst, or share a stamp, were sampled evenly")
	}
	return nil
}

func (t *track) tooSlow(rateHz float64) error {
	doubt := ""
	if t.Clock >= 0 && !t.ClockUnit.Known() && !t.stamps.Spelled {
		doubt = " (if the time unit was misjudged, state it with Options.TimeUnit)"
	}
	return refuse(t.section.name(), "the sampling rate is %.2g Hz, under the %d Hz that a walk needs%s; %s, to get 50 Hz or more",
		rateHz, minRateHz, doubt, t.section.App.Faster)
}

// settleTick sets the seconds in one unit of the stamps.
func (t *track) settleTick() error {
	first := t.raw
	unit, o := t.ClockUnit, t.section.source.export.Options
	switch {
	case t.Clock < 0 || !unit.Known() && countsRows(first):
		if o.RateHz == 0 {
			return refuse(t.section.name(), "no column gives the time; export with time stamps, or state the sampling rate with Options.RateHz")
		}
		t.tick = 1 / o.RateHz
		t.assumptions.add("rows are evenly spaced at %g Hz, as stated", o.RateHz)
		return nil
	case t.stamps.Spelled:
		unit = header.Seconds
	case !unit.Known() && t.section.App == header.Xsens && t.section.HasColumn("sampletimefine"):
		unit = t.xsensTick(typicalStep(first))
	case !unit.Known():
		unit = guessTimeUnit(first[0].T, typicalStep(first))
		t.assumptions.add("time is in %s, going by the size of its steps (Options.TimeUnit overrules)", unit.Symbol)
	}
	if o.RateHz != 0 {
		t.assumptions.add("the file's own time stamps hold, not the stated rate")
	}
	t.tick = unit.SI
	return nil
}

// xsensTick tells Xsens's two families apart. An MTi's SampleTimeFine counts at
// 10 kHz, and its gyroscope is in rad/s. A DOT's counts µs, over 1,100 of them
// from row to row at any of its rates, and its gyroscope is in deg/s.
func (t *track) xsensTick(step float64) header.Unit {
	tick, gyroUnit := header.Microseconds, header.DegreesPerSecond
	t.device = "Xsens DOT"
	if step <= 1100 {
		tick, gyroUnit = header.Unit{SI: 1e-4}, header.RadiansPerSecond
		t.device = "Xsens MTi"
	}
	if t.Quantity == header.Gyro {
		t.Unit = cmp.Or(t.Unit, gyroUnit)
	}
	return tick
}

// countsRows reports whether a time column merely runs 0, 1, 2 and so on.
func countsRows(first []series.Event) bool {
	for i, r := range first {
		if r.T != first[0].T+float64(i) {
			return false
		}
	}
	return len(first) > 2 && first[0].T < 1e9 && first[0].T == math.Floor(first[0].T)
}

// typicalStep is the time between readings, unmoved by bursts and by a few gaps.
func typicalStep(first []series.Event) float64 {
	meanStep := func(part []series.Event) float64 { return (part[len(part)-1].T - part[0].T) / float64(len(part)-1) }
	var steps []float64
	for part := range slices.Chunk(first, max(2, len(first)/12)) {
		if len(part) > 1 {
			steps = append(steps, meanStep(part))
		}
	}
	if step := median(steps); step > 0 {
		return step
	}
	return meanStep(first)
}

// guessTimeUnit picks the unit that makes the stamp a date in this century, or
// else the one that gives a rate of 0.7 to 700 Hz. Units are 1,000 apart.
func guessTimeUnit(stamp, step float64) header.Unit {
	candidates := []header.Unit{header.Seconds, header.Milliseconds, header.Microseconds, header.Nanoseconds}
	for _, u := range candidates {
		if since1970, s := stamp*u.SI, step*u.SI; since1970 > 1e9 && since1970 < 4e9 && s > 1.0/MaxRateHz && s < 10 {
			return u
		}
	}
	if (stamp < 1 || stamp > 36526 && stamp < 73051) && step > 0 && step < 2e-5 { // a time of day, or 2000 to 2100 counted from 1900
		return header.Days
	}
	for _, u := range candidates {
		if step*u.SI < maxTickSeconds {
			return u
		}
	}
	return header.Nanoseconds
}

// comesInBursts reports whether the stamps tell when rows arrived, or a coarse
// clock's reading, more than when they were sampled.
func (t *track) comesInBursts() bool {
	first, inBursts := t.raw, 0
	for i := 1; i < len(first); i++ {
		inBursts += oneIf(inBurst(math.Abs(first[i].T-first[i-1].T)*t.tick, 1/t.rateHz))
	}
	return inBursts > len(first)/3
}

// checkHeldRate refuses a slow sensor whose logger repeats each reading until
// the next. A still sensor repeats too, but then changes by little.
func (t *track) checkHeldRate() error {
	first := t.raw
	var slow []float64 // how long those readings were held that 10 Hz would have replaced
	changes, since := 0, 0
	for i := 1; i < len(first); i++ {
		change := first[i].Vec().Minus(first[since].Vec()).Length() * t.Unit.SI
		if held := float64(i - since); change > series.Gravity/20 {
			changes++
			if held > 1.5/minRateHz*t.rateHz {
				slow = append(slow, held/t.rateHz)
			}
		}
		if change > 0 {
			since = i
		}
	}
	if changes >= 10 && 2*len(slow) >= changes {
		return t.tooSlow(1 / median(slow))
	}
	return nil
}
