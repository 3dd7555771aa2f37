package sensorfile

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/gaitkey/gaitkey/imu/internal/header"
)

// plan says which tracks make a recording.
type plan struct {
	// acc gives the stamps. If it lacks gravity, that comes from gravity or
	// else, as restoresGravity says, from orientation.
	acc, gravity, gyro, orientation *track
	restoresGravity                 bool

	assumed, dropped notes
}

func (p *plan) isPlanned() bool { return p.acc != nil }

func (p *plan) chosen() []*track {
	return slices.DeleteFunc([]*track{p.acc, p.gravity, p.gyro, p.orientation}, func(t *track) bool { return t == nil })
}

// choose makes the plan from the surveyed tracks.
func (e *export) choose() error {
	if err := e.chooseAcceleration(); err != nil {
		return err
	}
	if err := e.acc.checkHeldRate(); err != nil {
		return err
	}
	sign := float64(e.sign())
	for _, t := range e.chosen() {
		t.scale = sign * t.Unit.SI
	}
	if err := e.chooseGyro(); err != nil {
		return err
	}
	if !e.restoresGravity {
		e.chooseOrientation()
	}
	return nil
}

// usable returns the tracks of the given quantities that have a usable clock,
// calibrated ones first, and the first fault among the others.
func usable(all []*track, quantities ...header.Quantity) (tracks []*track, fault error) {
	for _, q := range quantities {
		for _, t := range all {
			if t.Quantity != q {
				continue
			}
			if err := t.vet(); err != nil {
				fault = cmp.Or(fault, err)
			} else {
				tracks = append(tracks, t)
			}
		}
	}
	slices.SortStableFunc(tracks, func(a, b *track) int { return oneIf(a.Uncalibrated) - oneIf(b.Uncalibrated) })
	return tracks, fault
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

var errNoRows = errors.New("the table is empty: it has under two readings of the sensor")

// vet checks a track's surveyed rows, and settles its clock.
func (t *track) vet() error {
	if err := t.checkReadings(); err != nil {
		return err
	}
	switch n := len(t.raw); {
	case n == 0 && t.idle.rows > 0:
		return refuse(t.section.name(), "the sensor is frozen at zero; allow the app to use motion sensors, and record again")
	case n == 0 && t.empty.rows > 0:
		return refuse(t.section.name(), "%w in its first %s, whose cells are empty, NaN or the like; record again with that sensor on", errNoRows, inRows(t.empty.rows))
	case n < 2:
		return refuse(t.section.name(), "%w; record again, and stop the recording before exporting", errNoRows)
	}
	return t.settleClock()
}

// beside is [usable] for the tracks that can belong with t: those in its section,
// then those in its file, and then those in its folder.
func (e *export) beside(t *track, quantities ...header.Quantity) ([]*track, error) {
	near := slices.DeleteFunc(slices.Clone(e.tracks), func(other *track) bool {
		return path.Dir(other.section.name()) != path.Dir(t.section.name())
	})
	distance := func(other *track) int {
		return oneIf(other.section != t.section) + oneIf(other.section.source != t.section.source)
	}
	slices.SortStableFunc(near, func(a, b *track) int { return distance(a) - distance(b) })
	return usable(near, quantities...)
}
