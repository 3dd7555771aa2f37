package sensorfile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/imu/internal/cell"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/rows"
	"github.com/gaitkey/gaitkey/internal/table"
)

// section is the rows of a file that share their column names.
type section struct {
	header.Layout
	source      *source
	key, sensor string // as in its rows
	tracks      []*track
	clocks      []*clockColumn
	early       []rows.Row // the first records of JSON, until their names are known

	count      int  // rows taken
	overflowed bool // the survey passed over its later rows

	width      int  // cells in a whole row
	decimals   int  // characters after the mark in each early row's last cell; -1 if they vary
	keepsZeros bool // a key that JSON leaves out is not a reading of zero
	lastTaken  int  // the latest row with a reading
	sample     int  // the number of the latest, where rows have no stamps
	headers    tally
}

// clockColumn is a time column, and its stamp in the current row.
type clockColumn struct {
	cell.Clock
	column int
	stamp  float64
	ok     bool
}

func (s *section) name() string { return s.source.File.Name }

// isWhole reports whether the survey holds all of the section's rows.
func (s *section) isWhole() bool { return s.source.done && !s.overflowed }

// isFull reports whether the survey holds as many of the section's rows as it may.
func (s *section) isFull() bool {
	return s.count >= maxSurveyRows || s.count >= minSurveyRows && s.source.export.kept() >= maxKept
}

// survey takes a row, and any names that it adds.
func (s *section) survey(r *rows.Row) error {
	const earlyRecords = 32 // a record may leave out keys, so its names alone do not tell the columns
	if s.sensor == rows.Metadata {
		s.source.export.takeMetadata(r)
	}
	switch {
	case s.source.IsJSON && s.count == 0:
		s.early = append(s.early, *r)
		if len(s.early) < earlyRecords {
			return nil
		}
		return s.takeEarly()
	case s.source.IsJSON || s.count == 0:
		if err := s.addNames(*r); err != nil {
			return err
		}
	}
	s.overflowed = s.source.IsMixed && s.source.File.Reopens && len(s.tracks) > 0 && s.isFull()
	if s.overflowed {
		return nil
	}
	return s.take(r)
}

func (s *section) takeEarly() error {
	err := s.addNames(s.early...)
	for i := 0; i < len(s.early) && err == nil; i++ {
		err = s.take(&s.early[i])
	}
	s.early = nil
	return err
}

// addNames adds the rows' new names to the columns, and makes a track for each
// set of axes that has none yet. JSON may lack the keys of a sensor that starts later.
func (s *section) addNames(from ...rows.Row) error {
	names := slices.Clip(s.Names)
	for _, r := range from {
		if old := names; !slices.Equal(r.Names, old) && len(old) <= table.MaxColumns {
			names = append(names, slices.DeleteFunc(slices.Clone(r.Names), func(name string) bool { return slices.Contains(old, name) })...)
		}
	}
	if len(names) == len(s.Names) {
		return nil
	}
	s.source.headers++
	if s.source.headers > maxHeaders || len(names) > table.MaxColumns {
		return errManyHeaders
	}
	s.Layout, s.width = s.source.Layout(names, s.sensor), len(names)
	e := s.source.export
	for _, set := range s.Sets {
		isOld := slices.ContainsFunc(s.tracks, func(t *track) bool { return t.Columns[0] == set.Columns[0] })
		if isOld || set.Quantity == header.Gyro && e.NoGyro {
			continue
		}
		if set.Quantity == header.Gyro {
			set.Unit = cmp.Or(e.GyroUnit, set.Unit)
		} else if !set.Quantity.IsOrientation() {
			set.Unit = cmp.Or(e.AccUnit, set.Unit)
		}
		set.ClockUnit = cmp.Or(e.TimeUnit, set.ClockUnit)
		t := &track{Set: set, section: s, stamps: s.clockAt(set.Clock), sample: -1}
		s.tracks, e.tracks = append(s.tracks, t), append(e.tracks, t)
	}
	if len(e.tracks) > maxTracks {
		return refuse(e.name, "it is over the limit of %d sensors; pass one device's recording", maxTracks)
	}
	return nil
}

func (s *section) clockAt(column int) *clockColumn {
	if i := slices.IndexFunc(s.clocks, func(c *clockColumn) bool { return c.column == column }); i >= 0 {
		return s.clocks[i]
	}
	c := &clockColumn{Clock: cell.Clock{Period: s.App.ClockPeriod}, column: column}
	s.clocks = append(s.clocks, c)
	return c
}

// place names a track's columns, and its section among the others of the export.
func (t *track) place() string {
	var names []string
	for _, column := range t.Columns {
		names = append(names, t.section.Names[column])
	}
	place := strings.Join(names, ", ") + " of "
	if t.section.sensor != "" {
		place += t.section.sensor + " in "
	}
	return table.Printable(place) + path.Base(t.section.name())
}
