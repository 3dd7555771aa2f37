package sensorfile

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/num/quat"

	"github.com/gaitkey/gaitkey/imu/internal/cell"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/series"
)

// track is one quantity of one section, on its way from cells to readings in SI
// units and time order.
type track struct {
	header.Set
	section *section
	stamps  *clockColumn

	// The latest reading, which may take several rows to complete.
	reading     series.Event
	found       cell.Axes // those of its axes that rows have given
	isRead      bool      // the current row completed it
	takenBefore int       // taken and bad, as they were before its first row
	badBefore   tally
	sample      int // the section's number for it

	raw        []series.Event // the survey's readings, as written
	taken      int
	firstStamp float64

	bad, empty, idle, filled tally
	fault                    string // of the first bad row

	// The plan sets these.
	tick        float64 // seconds in one unit of the stamps
	rateHz      float64
	device      string // the kind of device, if that says more than the app's name
	scale       float64
	conjugate   bool
	assumptions notes

	timeline timeline
	// end is a fault that follows the timeline's readings. It refuses the recording only
	// if they run out, and another sensor's may go on long after the last acceleration.
	end error
}

// maxBacklog is how many accelerations may wait for another sensor in the same
// file, whose rows can come in batches.
const maxBacklog = 8192

// take adds the current row's reading to the survey, or after that to the timeline.
func (t *track) take() {
	e := &t.reading
	t.sample = t.section.sample
	if t.Clock < 0 {
		e.T = float64(t.sample)
	}
	if t.taken == 0 {
		if t.isPlaceholder(e) {
			t.idle.add(e.Line)
			return
		}
		t.firstStamp = e.T
	}
	t.taken++
	if t.section.source.export.isPlanned() {
		if t.timeline.Ready() > maxSurveyRows+2*maxBacklog { // the acceleration has ended or lags far behind, so the oldest can go
			t.timeline.Pass()
		}
		t.admit(e)
		return
	}
	if len(t.raw) == cap(t.raw) { // append's own growth, by a quarter, is slow
		t.raw = slices.Grow(t.raw, max(1024, 3*len(t.raw)))
	}
	t.raw = append(t.raw, *e)
}

// isPlaceholder reports whether a logger wrote zeros because the sensor had not
// yet sent an event. For a sensor that can truly read zero, such as a gyroscope,
// that is believed only if it has a time column of its own which is zero too.
func (t *track) isPlaceholder(e *series.Event) bool {
	const maxIdleRows = 1000
	canBeZero := t.Quantity == header.Gyro || t.Quantity == header.Linear || t.Quantity == header.Euler
	return e.V == [4]float64{} && t.idle.rows < maxIdleRows && (!canBeZero || e.T == 0 && len(t.section.clocks) > 1)
}

// checkRows refuses a track with more than a few bad rows: 5, and one in 200.
// Until the count is final, good rows may still outweigh a bad patch.
func (t *track) checkRows(final bool) error {
	few := 5 + t.taken/200
	if !final {
		few += 1000
	}
	if t.bad.rows > few || t.bad.rows > 0 && t.taken == 0 && final {
		return refuse(t.section.source.At(t.bad.firstLine), "%s cannot be read, starting with %s; export the file again, and do not edit it",
			inRows(t.bad.rows), t.fault)
	}
	if late := t.timeline.dropped; late.rows > few+t.taken/20 {
		return refuse(t.section.source.At(late.firstLine), "%s are far out of time order; sort the rows by time, or export the file again", inRows(late.rows))
	}
	return nil
}

// readTo reads rows until the timeline reaches a time. It gives up at the end, or
// when reading on would pile up more than backlog readings of lead, the acceleration.
func (t *track) readTo(at float64, lead *track, backlog int) error {
	for s := t.section.source; !t.timeline.Reaches(at); {
		if t.end != nil {
			return t.end
		}
		if s.done || s == lead.section.source && lead.timeline.Ready() >= backlog {
			t.timeline.release(true)
			break
		}
		if err := s.readRow(); err != nil {
			return readError(s.At(s.Row.Line), err)
		}
	}
	return nil
}

// admit converts a reading as written and puts it on the timeline, or else ends the track.
func (t *track) admit(written *series.Event) {
	v, isReading := written.Vec().Times(t.scale), true
	e := series.Event{T: written.T * t.tick, V: [4]float64{v.X, v.Y, v.Z}, Line: written.Line}
	if t.Quantity.IsOrientation() {
		e.V, isReading = t.rotation(written)
	} else if !v.Within(t.limit()) {
		t.end = cmp.Or(t.end, t.outOfRange(e.Line, t.Unit))
	}
	if !isReading || t.end != nil {
		return
	}
	if err := t.timeline.add(&e); err != nil {
		t.end = refuse(t.section.source.At(e.Line), "%w", err)
	}
}

// limit is the largest possible reading, after scaling.
func (t *track) limit() float64 {
	switch {
	case t.Quantity != header.Gyro:
		return series.MaxAcc
	case t.Unit.Known():
		return series.MaxGyro
	}
	return math.MaxFloat32
}

// checkReadings refuses surveyed readings that are impossible in their stated unit, and
// then bad rows. Whatever mangled the readings may have mangled other cells too.
func (t *track) checkReadings() error {
	for i := range t.raw {
		if e := &t.raw[i]; !e.Vec().Times(t.Unit.SI).Within(t.limit()) {
			return t.outOfRange(e.Line, t.Unit)
		}
	}
	return t.checkRows(t.section.isWhole() || t.taken == 0)
}

func (t *track) outOfRange(line int, unit header.Unit) error {
	sensor, option := "accelerometer", "Options.AccUnit"
	if t.Quantity == header.Gyro {
		sensor, option = "gyroscope", "Options.GyroUnit"
	}
	return refuse(t.section.source.At(line), "the %s reading is out of range for %s; if a spreadsheet has lost the decimal marks, "+
		"export again from the app and pass that file untouched; or delete the row if it is no sample; or state the unit with %s", sensor, unit.Symbol, option)
}

// rotation returns an orientation as a unit quaternion, unless it is a placeholder.
func (t *track) rotation(e *series.Event) (v [4]float64, ok bool) {
	q := e.Quaternion()
	if t.Quantity == header.Euler {
		q = series.FromEuler(e.Vec())
	}
	if t.conjugate {
		q = quat.Conj(q)
	}
	return series.Rotation(q)
}
