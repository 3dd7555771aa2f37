package sensorfile

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"

	"gonum.org/v1/gonum/num/quat"

	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/series"
)

// Sample is the sensors' values at one of the accelerometer's stamps.
type Sample struct {
	T           float64 // in seconds
	Acc, Gyro   series.Vec
	Orientation quat.Number

	line int
}

// Reader yields a recording's samples in time order, in bounded memory.
type Reader struct {
	export
	sample Sample
	end    error // io.EOF, or the error that has ended the samples

	judge    *gyroJudge // nil unless the gyroscope's unit is unstated
	tooLarge tally      // samples dropped while the judge might have changed its mind

	health   health
	unpaired tally // samples without the gravity or gyroscope that they need
}

// start drops the tracks that the plan leaves out, and puts the others' surveyed readings on their timelines.
func (r *Reader) start() {
	chosen := r.chosen()
	for _, t := range r.tracks {
		t.section.tracks = slices.DeleteFunc(t.section.tracks, func(t *track) bool { return !slices.Contains(chosen, t) })
	}
	r.tracks = nil
	for _, t := range chosen {
		// A section that outgrew the survey is read at its own pace, wherever its rows lie in the file.
		if s := t.section; s.overflowed {
			s.source, s.overflowed = r.newSource(s.source.Again()), false
			s.source.sections, s.source.skip = map[string]*section{s.key: s}, s.count
		}
		surveyed := t.raw
		t.raw = nil
		// The timeline writes over the readings that it has taken, to save memory.
		t.timeline.Follower = series.Follower{Ahead: surveyed[:0], IsQuaternion: t.Quantity.IsOrientation()}
		for _, e := range surveyed {
			t.admit(&e)
		}
	}
	if r.gyro != nil && !r.gyro.Unit.Known() {
		r.judge = newGyroJudge(r.acc.timeline.Ahead, r.gyro.timeline.Follower)
	}
}

// Close releases the files, and ends the samples.
func (r *Reader) Close() {
	r.end = fmt.Errorf("imu: reading a recording: %w", fs.ErrClosed)
	for _, s := range r.sources {
		s.Close()
	}
}

// Sensors says which readings the samples hold besides the acceleration.
func (r *Reader) Sensors() (gyro, orientation bool) { return r.gyro != nil, r.orientation != nil }

// Buffered returns about how many samples the rows in memory will give.
func (r *Reader) Buffered() int { return len(r.acc.timeline.Ahead) }

// Read returns the next sample, which is valid until the next call, or io.EOF
// after the last. Any error is final.
func (r *Reader) Read() (*Sample, error) {
	for s := &r.sample; r.end == nil; {
		r.end = r.acc.readTo(math.Inf(-1), r.acc, maxBacklog)
		if r.end == nil && r.acc.timeline.Ready() == 0 {
			r.end = r.finish()
		}
		if r.end == nil && r.join(s) && r.convertGyro(s) {
			r.health.add(s, r.gyro != nil)
			return s, nil
		}
	}
	return nil, r.end
}

// join sets s to the next acceleration and the other sensors' values, and reports whether it is whole.
func (r *Reader) join(s *Sample) bool {
	a := r.acc.timeline.Pass()
	*s = Sample{T: a.T, Acc: a.Vec(), line: a.Line}
	whole := true
	follow := func(t *track, needed bool) *series.Event {
		backlog := maxBacklog
		if !needed && r.Live {
			backlog = liveSurveyRows
		}
		r.end = cmp.Or(r.end, t.readTo(s.T, r.acc, backlog))
		e, ok := t.timeline.At(s.T)
		whole = whole && (ok || !needed)
		return e
	}
	if r.orientation != nil {
		s.Orientation = follow(r.orientation, r.restoresGravity).Quaternion()
	}
	up := series.Vec{Z: series.Gravity}
	switch {
	case r.gravity != nil:
		s.Acc = s.Acc.Plus(follow(r.gravity, true).Vec())
	case r.acc.Quantity == header.Free:
		s.Acc = s.Acc.Plus(up).TurnedBy(quat.Conj(s.Orientation))
	case r.restoresGravity:
		s.Acc = s.Acc.Plus(up.TurnedBy(quat.Conj(s.Orientation)))
	}
	if r.gyro != nil {
		s.Gyro = follow(r.gyro, true).Vec()
	}
	if !whole || !s.Acc.Within(series.MaxAcc) {
		r.unpaired.add(s.line)
		return false
	}
	return r.end == nil
}

// convertGyro applies the judge's unit, and reports whether the reading is possible in it.
func (r *Reader) convertGyro(s *Sample) bool {
	if r.judge == nil {
		return true
	}
	r.judge.add(s.T, s.Acc, s.Gyro)
	unit, limit := r.judge.unit()
	s.Gyro = s.Gyro.Times(unit.SI)
	switch {
	case s.Gyro.Within(limit):
		return true
	case r.Live || !r.judge.sure() && !r.gyro.section.isWhole():
		r.tooLarge.add(s.line)
	default:
		r.end = r.gyro.outOfRange(s.line, *unit)
	}
	return false
}

// finish returns the error that ends the samples, which is io.EOF if all is well.
func (r *Reader) finish() error {
	for _, t := range r.chosen() {
		if err := t.checkRows(true); err != nil {
			return err
		}
	}
	switch {
	case r.health.samples == 0:
		return refuse(r.acc.section.source.At(r.unpaired.firstLine), "no sample has the gyroscope or gravity reading that goes with it; "+
			"record the sensors together and export them whole, or use Options.NoGyro")
	case r.Live:
		return io.EOF
	}
	return cmp.Or(r.health.check(r.acc.section), io.EOF)
}
