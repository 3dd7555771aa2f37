package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/parallel"
)

// Extracted is the windows of a set's test people. Extracting is most of the
// work, so keep one to measure several schemes, levels or lengths.
type Extracted struct {
	Set       string
	Extractor extract.Extractor
	Sensors   imu.Sensors
	People    []Walker
	// withoutGyro is the same people on the accelerometer alone, if anyone enrols so.
	withoutGyro *Extracted
}

// Walker is one person's windows, a slice for each recording.
type Walker struct {
	ID            string
	Enroll, Probe [][]extract.Window
}

var errNoGyro = errors.New("a walk has no gyroscope")

// Extract loads the walks of the set's test people and finds their windows. It
// uses the Extractor, NoGyro, Alter and Progress of c.
func Extract(ctx context.Context, set Set, c Config) (*Extracted, error) {
	s, err := c.setup()
	if err != nil {
		return nil, err
	}
	people := set.Test()
	if len(people) == 0 {
		return nil, fmt.Errorf("set %s has nobody whose use is test", set.Name)
	}
	x := &Extracted{Set: set.Name, Extractor: s.Extractor, Sensors: imu.Sensors{Gyro: !c.NoGyro}}
	step := parallel.Counter(len(people), c.Progress)
	x.People, err = parallel.Map(ctx, len(people), func(i int) (Walker, error) {
		defer step()
		enroll, probe, err := Read(people[i], func(w Walk, r imu.Recording) ([]extract.Window, error) {
			if c.Alter != nil {
				r = c.Alter(w, r)
			}
			return x.windows(w.Name, r)
		})
		return Walker{people[i].ID, enroll, probe}, err
	})
	without := c
	without.NoGyro = true
	switch {
	case errors.Is(err, errNoGyro):
		return Extract(ctx, set, without)
	case err == nil && x.Sensors.Gyro && slices.ContainsFunc(x.People, Walker.gyroFails):
		x.withoutGyro, err = Extract(ctx, set, without)
	}
	return x, err
}

// gyroFails reports whether Enroll would leave the walker's gyroscope out.
func (w Walker) gyroFails() bool {
	return slices.ContainsFunc(w.Enroll, func(recording []extract.Window) bool {
		var sensed evidence.Sensed
		for _, window := range recording {
			sensed.Add(window)
		}
		return sensed.GyroFault() != ""
	})
}

// seenBy returns the people as the record of person i sees them.
func (x *Extracted) seenBy(i int) *Extracted {
	if x.withoutGyro != nil && x.People[i].gyroFails() {
		return x.withoutGyro
	}
	return x
}

// windows takes a recording in as Enroll and Unlock do.
func (x *Extracted) windows(name string, r imu.Recording) (windows []extract.Window, err error) {
	if x.Sensors.Gyro && !r.Sensors.Gyro {
		return nil, errNoGyro
	}
	r.Sensors.Gyro = x.Sensors.Gyro
	intake, err := evidence.NewIntake(x.Extractor, r.Sensors, func(w extract.Window) { windows = append(windows, w) })
	for i := 0; err == nil && i < len(r.Samples); i++ {
		err = intake.Push(r.Samples[i])
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return windows, nil
}
