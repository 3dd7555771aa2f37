package sensorfile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/series"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// chooseGyro takes the gyroscope if there is a working one. Unreadable rows in it
// are an error, but a slow or absent gyroscope is only left out.
func (e *export) chooseGyro() error {
	gyros, fault := e.beside(e.acc, header.Gyro)
	for _, t := range gyros {
		e.dropLeadingZeros(t)
		first := t.raw[0].V
		changes := slices.ContainsFunc(t.raw, func(r series.Event) bool { return r.V != first })
		switch {
		case !changes && (t.section.isWhole() || first == [4]float64{}) && !isStill(e.acc.raw):
			e.dropped.add("the gyroscope, whose readings never change: %s", t.place())
		case !overlap(t, e.acc):
			e.dropped.add("the gyroscope, which covers little of the accelerometer's time: %s", t.place())
		case !t.Unit.Known() && e.isInCounts(t):
			e.dropped.add("the gyroscope, which is in raw counts; state their scale with Options.CountsPerDPS: %s", t.place())
		case !t.Unit.Known() && t.ForeignUnit:
			e.dropped.add("the gyroscope, whose unit is ambiguous; export in rad/s or deg/s, or state it with Options.GyroUnit: %s", t.place())
		default: // without a unit, the Reader works it out from the walking
			e.gyro, t.scale = t, cmp.Or(t.Unit.SI, 1)
			return nil
		}
	}
	for _, t := range e.tracks {
		if t.Quantity == header.Gyro && t.taken > 0 && t.checkReadings() != nil {
			return t.checkReadings()
		}
	}
	if fault != nil {
		e.dropped.add("the gyroscope: %s", strings.TrimPrefix(fault.Error(), series.ErrBadRecording.Error()+": "))
	} else if len(gyros) == 0 && !e.NoGyro && e.acc.section.NamesGyro() && e.gravity == nil {
		e.dropped.add("the gyroscope, which lacks a column for one of x, y and z")
	}
	return nil
}

// isInCounts reports whether a gyroscope without a unit gives its raw output.
// Whole deg/s look the same but for their size, which seldom passes 600.
func (e *export) isInCounts(t *track) bool {
	hasFractions := t.anyAxis(func(x float64) bool { return x != math.Trunc(x) })
	return t.Counts || !hasFractions && (e.acc.Unit.Symbol == header.CountsSymbol || vec.Quantile(0.9, lengths(t.raw)) > 1000)
}

// dropLeadingZeros forgets the zeros that a logger writes until the gyroscope
// starts. Some gyroscopes read zero at rest, so the phone must have moved meanwhile.
func (e *export) dropLeadingZeros(t *track) {
	n := t.leadingZeros()
	if n == len(t.raw) || float64(n) < t.rateHz {
		return
	}
	start := slices.IndexFunc(e.acc.raw, func(a series.Event) bool { return a.T*e.acc.tick >= t.raw[n].T*t.tick })
	if start > 0 && !isStill(e.acc.raw[:start]) {
		t.idle.addRun(n, t.raw[0].Line)
		t.raw = t.raw[n:]
	}
}

// overlap reports whether a track's surveyed rows promise to cover half of the
// accelerometer's, or enough for a few windows of walking.
func overlap(t, acceleration *track) bool {
	span := func(t *track) (from, to float64) { return t.raw[0].T * t.tick, t.raw[len(t.raw)-1].T * t.tick }
	from, to := span(t)
	accFrom, accTo := span(acceleration)
	if t.section.isWhole() && to >= from && accTo >= accFrom {
		const enoughSeconds = 10
		return min(to, accTo)-max(from, accFrom) >= min((accTo-accFrom)/2, enoughSeconds)
	}
	const slackSeconds = 60
	return from < max(accFrom, accTo)+slackSeconds && max(from, to) > accFrom-slackSeconds
}

// chooseOrientation keeps a quaternion that turns gravity to point up. Apps
// differ on whether theirs goes from device to world or back.
func (e *export) chooseOrientation() {
	orientations, _ := e.beside(e.acc, header.Quaternion, header.Euler)
	for _, t := range orientations {
		if t.section.App == header.SensorLogger {
			continue // it is read only to restore gravity
		}
		const upright = 0.9 // within 25°
		direct, inverse := uprightness(t, cmp.Or(e.gravity, e.acc))
		if direct > upright || inverse > upright {
			e.orientation, t.conjugate = t, !(direct > upright && direct > inverse-0.01)
			if t.conjugate {
				e.assumed.add("the orientation turns world axes into device axes, so it was inverted")
			}
			return
		}
		e.dropped.add("the orientation, which disagrees with gravity: %s", t.place())
	}
}
