package gaitkey

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/vec"
)

var (
	errNoRecording = fmt.Errorf("%w: none was given", ErrBadRecording)
	errOfVectors   = fmt.Errorf("%w: it was enrolled from vectors; pass Vectors in place of a walk", ErrBadRecord)
)

// standIn stands among sources for an attempt that has no samples.
type standIn struct {
	probe func(attempt.Setup) (evidence.Probe, error)
	from  *Evidence // nil unless it is a failed attempt's
}

func (standIn) Sensors() imu.Sensors { return imu.Sensors{} }

func (standIn) All() iter.Seq2[imu.Sample, error] {
	return func(yield func(imu.Sample, error) bool) {
		yield(imu.Sample{}, fmt.Errorf("%w: Evidence and Vectors serve only to unlock or to teach, and with no other walk", ErrBadRecording))
	}
}

// standInOf returns the stand-in that is all of walks, or the zero value.
func standInOf(walks []Source) (given standIn) {
	if len(walks) == 1 {
		given, _ = walks[0].(standIn)
	}
	return given
}

// intakeFor starts a stream of windows from a record's extractor.
func intakeFor(s attempt.Setup, have imu.Sensors, emit func(extract.Window)) (*evidence.Intake, error) {
	if s.Extractor == nil {
		return nil, errOfVectors
	}
	sensors, err := s.Judge().Use(have)
	if err != nil {
		return nil, err
	}
	return evidence.NewIntake(s.Extractor, sensors, emit)
}

// probeOf returns the one attempt that all the walks make together.
func probeOf(ctx context.Context, s attempt.Setup, walks []Source) (evidence.Probe, error) {
	switch given := standInOf(walks); {
	case given.probe != nil:
		return given.probe(s)
	case s.Extractor == nil:
		return evidence.Probe{}, errOfVectors
	case len(walks) == 0:
		return evidence.Probe{}, errNoRecording
	}
	return evidence.ReadProbe(ctx, s.Judge(), walks)
}

// withLessons calls use with a probe for each of the walks that has any walking, and then
// wipes them. They are held to the standard of an enrolment, but may be as short as an attempt.
func withLessons(ctx context.Context, s attempt.Setup, walks []Source, use func([]evidence.Probe) error) error {
	if s.Extractor == nil || len(walks) == 0 || standInOf(walks).probe != nil {
		p, err := probeOf(ctx, s, walks)
		if err != nil {
			return err
		}
		defer p.Wipe()
		return use([]evidence.Probe{p})
	}
	lessonOf := func(walk *evidence.Collector, _ []evidence.Recording) evidence.Recording { return walk.Lesson() }
	recordings, err := evidence.ReadEach(ctx, s.Judge(), walks, lessonOf)
	defer vec.WipeAll(recordings)
	if err := cmp.Or(err, evidence.RequireAll(recordings), evidence.Require(recordings, evidence.MinAttempt)); err != nil {
		return err
	}
	var probes []evidence.Probe
	for _, r := range recordings {
		if r.Problem == nil {
			probes = append(probes, r.Probe)
		}
	}
	return use(probes)
}
