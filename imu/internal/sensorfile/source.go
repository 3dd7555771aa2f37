package sensorfile

import (
	"cmp"
	"errors"
	"io"

	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/rows"
	"github.com/gaitkey/gaitkey/internal/table"
)

// How many rows the survey reads. More cost memory, and on a live source delay.
const (
	minSurveyRows = 2048     // of a section
	maxSurveyRows = 64 << 10 // of a section: 22 minutes at 50 Hz
	maxKept       = 1 << 20  // readings in a whole export, at 48 bytes each

	liveSurveyRows = 128
	// A live source is given longer for a sensor that its header names, and for
	// a gyroscope that an event log may yet show.
	liveRowsForNamed   = 4096
	liveRowsForUnnamed = 1024
)

// source is one pass through a file. It deals the rows out to their sections.
type source struct {
	*rows.Reader
	export   *export
	sections map[string]*section

	count   int // rows read
	headers int // lists of names parsed
	skip    int // rows of its one section that an earlier pass has taken
	done    bool
	cutLine int   // a last line that was cut short
	fault   error // why it gave no motion sensor
}

func (e *export) newSource(r *rows.Reader) *source {
	s := &source{Reader: r, export: e}
	e.sources = append(e.sources, s)
	return s
}

// survey reads the file's first rows into new tracks.
func (s *source) survey() (err error) {
	s.sections = map[string]*section{}
	for err == nil && !s.done && s.wantsMore() {
		err = s.readRow()
	}
	for _, section := range s.sections {
		err = cmp.Or(err, section.takeEarly())
	}
	return err
}

// lacksHeader reports whether the file is empty or of another kind, rather than unreadable.
func (s *source) lacksHeader() bool {
	return errors.Is(s.fault, table.ErrNoHeader) || errors.Is(s.fault, table.ErrEmpty)
}

func (s *source) wantsMore() bool {
	switch {
	case s.Live:
		return s.count < liveSurveyRows || s.count%32 != 0 || s.awaitsSensor()
	case s.IsMixed:
		return s.File.Reopens || s.count < maxKept // a sensor's rows, or the metadata, may all come last
	}
	only := s.sections[""]
	return only == nil || (len(only.tracks) > 0 || only.sensor == rows.Metadata) && !only.isFull()
}

// awaitsSensor reports whether a live source has a sensor that is yet to start.
func (s *source) awaitsSensor() bool {
	const enough = 32 // readings to judge a clock by
	var moves, hasGyro, late, zeroGyro bool
	for _, t := range s.export.tracks {
		isMotion := t.Quantity.IsMotion() || t.Quantity == header.Unnamed
		late = late || isMotion && len(t.raw) < enough
		if t.Quantity == header.Gyro {
			hasGyro = true
			zeroGyro = zeroGyro || len(t.raw)-t.leadingZeros() < enough
		} else if isMotion {
			moves = moves || !isStill(t.raw)
		}
	}
	if late || zeroGyro && moves {
		return s.count < liveRowsForNamed
	}
	return s.IsMixed && !hasGyro && !s.export.NoGyro && s.count < liveRowsForUnnamed
}

// readRow deals out one row, or sets done.
func (s *source) readRow() error {
	err := s.Next()
	s.count++
	r := &s.Row
	to := s.sections[r.Section]
	switch {
	case errors.Is(err, rows.ErrCutShort):
		s.done, s.cutLine = true, r.Line
	case errors.Is(err, io.EOF):
		s.done = true
	case err != nil:
		return err
	case s.count > maxRows:
		return refuse(s.File.Name, "the table is over the limit of %d rows; split it", maxRows)
	case len(s.sections) > maxHeaders:
		return errManyHeaders
	case !s.export.isPlanned():
		if to == nil {
			to = &section{source: s, key: r.Section, sensor: r.Sensor}
			s.sections[r.Section] = to
		}
		return to.survey(r)
	case to == nil:
	case s.skip > 0:
		s.skip--
	default:
		return to.take(r)
	}
	return nil
}
