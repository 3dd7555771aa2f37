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
	if err := t.settleTick(); err != nil {
		return err
	}
	var sum float64
	var steps, backwards int
	for i := 1; i < len(t.raw); i++ {
		interval := (t.raw[i].T - t.raw[i-1].T) * t.tick
		backwards += oneIf(interval < 0)
		if math.Abs(interval) <= maxTickSeconds {
			sum, steps = sum+interval, steps+1
		}
	}
	t.rateHz = float64(steps) / sum
	if steps < len(t.raw)/2 {
		t.rateHz = 1 / (typicalStep(t.raw) * t.tick)
	}
	switch {
	case backwards > len(t.raw)/2 && sum < 0:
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
	unit, o := t.ClockUnit, t.section.source.export.Options
	switch {
	case t.Clock < 0 || !unit.Known() && countsRows(t.raw):
		if o.RateHz == 0 {
			return refuse(t.section.name(), "no column gives the time; export with time stamps, or state the sampling rate with Options.RateHz")
		}
		t.tick = 1 / o.RateHz
		t.assumptions.add("rows are evenly spaced at %g Hz, as stated", o.RateHz)
		return nil
	case t.stamps.Spelled:
		unit = header.Seconds
	case !unit.Known() && t.section.App == header.Xsens && t.section.HasColumn("sampletimefine"):
		unit = t.xsensTick(typicalStep(t.raw))
	case !unit.Known():
		unit = guessTimeUnit(t.raw[0].T, typicalStep(t.raw))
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
func countsRows(readings []series.Event) bool {
	for i, r := range readings {
		if r.T != readings[0].T+float64(i) {
			return false
		}
	}
	return len(readings) > 2 && readings[0].T < 1e9 && readings[0].T == math.Floor(readings[0].T)
}

// typicalStep is the time between readings, unmoved by bursts and by a few gaps.
func typicalStep(readings []series.Event) float64 {
	meanStep := func(part []series.Event) float64 { return (part[len(part)-1].T - part[0].T) / float64(len(part)-1) }
	var steps []float64
	for part := range slices.Chunk(readings, max(2, len(readings)/12)) {
		if len(part) > 1 {
			steps = append(steps, meanStep(part))
		}
	}
	if step := median(steps); step > 0 {
		return step
	}
	return meanStep(readings)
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
	inBursts := 0
	for i := 1; i < len(t.raw); i++ {
		inBursts += oneIf(inBurst(math.Abs(t.raw[i].T-t.raw[i-1].T)*t.tick, 1/t.rateHz))
	}
	return inBursts > len(t.raw)/3
}

// checkHeldRate refuses a slow sensor whose logger repeats each reading until
// the next. A still sensor repeats too, but then changes by little.
func (t *track) checkHeldRate() error {
	var slow []float64 // how long those readings were held that 10 Hz would have replaced
	changes, since := 0, 0
	for i := 1; i < len(t.raw); i++ {
		change := t.raw[i].Vec().Minus(t.raw[since].Vec()).Length() * t.Unit.SI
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
