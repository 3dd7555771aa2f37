package evidence

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
)

// Source is a recording that is read once, as a gaitkey.Source is.
type Source interface {
	Sensors() imu.Sensors
	All() iter.Seq2[imu.Sample, error]
}

// Feed pushes a source's samples to the intakes that start returns for its sensors,
// until ctx is done. It always ranges over the samples, so a source may open its
// file in Sensors and close it at the end of All.
//
// A [File] that nobody has opened is read through a copy, so goroutines can share it.
// Without gyro the copy skips the gyroscope's columns, so that a fault there costs nothing.
func Feed(ctx context.Context, source Source, gyro bool, start func(imu.Sensors) ([]*Intake, error)) error {
	if source == nil {
		return fmt.Errorf("%w: it is nil", imu.ErrBadRecording)
	}
	if f, ok := source.(*File); ok && f.sensors == nil {
		own := *f
		own.Options.NoGyro = f.Options.NoGyro || !gyro
		source = &own
	}
	intakes, startErr := start(source.Sensors())
	count := 0
	for sample, err := range source.All() {
		if err := cmp.Or(err, ctx.Err(), startErr); err != nil {
			return err
		}
		count++
		for _, intake := range intakes {
			if err := intake.Push(sample); err != nil {
				return fmt.Errorf("sample %d: %w", count, err)
			}
		}
	}
	if count == 0 {
		return fmt.Errorf("%w: it has no samples", imu.ErrBadRecording)
	}
	return nil
}

// Use returns what the judge's extractor may use of a recording's sensors.
func (j Judge) Use(have imu.Sensors) (imu.Sensors, error) {
	if j.Sensors.Gyro && !have.Gyro && j.UsesGyro() {
		return have, fmt.Errorf("%w: the record was enrolled with a gyroscope, and this walk has none; record one, or enrol again without it",
			extract.ErrMissingSensor)
	}
	have.Gyro = j.Sensors.Gyro && j.UsesGyro()
	return have, nil
}

// UsesGyro reports whether a gyroscope changes the extractor's vectors. One that
// does not say, as [extract.Model.UsesGyro] does, is taken to use it.
func (j Judge) UsesGyro() bool {
	e, says := j.Extractor.(interface{ UsesGyro() bool })
	return !says || e.UsesGyro()
}

// ReadProbe returns the one attempt that all the sources make together.
func ReadProbe[S Source](ctx context.Context, j Judge, sources []S) (Probe, error) {
	var walk Collector
	defer walk.Wipe()
	for i, source := range sources {
		if err := walk.Read(ctx, j, source); err != nil {
			return Probe{}, Numbered(err, i, len(sources))
		}
	}
	return walk.Probe()
}

// ReadEach returns what keep makes of each source's walking, given the recordings before it.
// After an error it returns those so far, for the caller to wipe.
func ReadEach[S Source](ctx context.Context, j Judge, sources []S, keep func(*Collector, []Recording) Recording) (recordings []Recording, err error) {
	for i, source := range sources {
		var walk Collector
		err := walk.Read(ctx, j, source)
		recordings = append(recordings, keep(&walk, recordings))
		walk.Wipe()
		if err != nil {
			return recordings, Numbered(err, i, len(sources))
		}
	}
	return recordings, nil
}
