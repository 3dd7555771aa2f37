package sensorfile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/imu/internal/cell"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/rows"
	"github.com/gaitkey/gaitkey/internal/table"
)

// leftOut is the cell for a key that a JSON record lacks. It counts as absent.
const leftOut = "undefined"

// take deals out a row's cells to the tracks.
func (s *section) take(r *rows.Row) error {
	s.count++
	switch {
	case len(s.tracks) == 0, r.Cells == nil:
		return nil
	case s.source.IsJSON && !slices.Equal(r.Names, s.Names):
		r.Cells = s.inOrder(r)
	case r.Unterminated && s.cutShort(r.Cells):
		s.source.cutLine = r.Line
		return nil
	}
	if s.count <= 64 {
		s.learnShape(r.Cells)
	}
	for _, c := range s.clocks {
		// Some writers of JSON leave zeros out, and so the first stamp.
		text := table.At(r.Cells, c.column)
		c.ok = c.column < 0 || s.source.IsJSON && text == leftOut && c.stamp == 0
		if !c.ok {
			c.stamp, c.ok = c.Read(text)
		}
	}
	anyRead, startsSample := false, false
	for _, t := range s.tracks {
		t.isRead = t.stamps.ok && !s.isTooWide(r) && t.read(r)
		anyRead = anyRead || t.isRead
		startsSample = startsSample || t.isRead && t.sample == s.sample
	}
	if startsSample { // without stamps, a sample starts when a sensor has its next reading
		s.sample++
	}
	x := s.tracks[0].Columns[0]
	switch {
	case anyRead:
		s.lastTaken = s.count
	case s.count-s.lastTaken > maxEmptyRows:
		return refuse(s.source.At(r.Line), "it is over the limit of %d consecutive rows without a reading; export the file again", maxEmptyRows)
	case table.Blank(r.Cells):
		return nil
	case header.Squash(table.At(r.Cells, x)) == header.Squash(s.Names[x]):
		s.headers.add(r.Line)
		return nil
	case slices.ContainsFunc(s.tracks, func(t *track) bool { return !t.isAbsent(r, false) }):
		s.sample++ // an unreadable row still took up one step of time
	}
	for _, t := range s.tracks {
		switch {
		case t.isRead:
			t.take()
		case t.isAbsent(r, anyRead):
			t.empty.add(r.Line)
		default:
			t.blame(r)
		}
	}
	return nil
}

func (s *section) isTooWide(r *rows.Row) bool {
	return len(r.Cells) > s.width && !table.Blank(r.Cells[s.width:])
}

// inOrder returns a JSON record's cells in the order of the section's names.
func (s *section) inOrder(r *rows.Row) []string {
	cells := slices.Repeat([]string{leftOut}, len(s.Names))
	for i, name := range r.Names {
		if column := slices.Index(s.Names, name); column >= 0 {
			cells[column] = table.At(r.Cells, i)
		}
	}
	return cells
}

// read sets the track's reading from a row, and reports whether it is whole.
// Loggers that treat each axis as a sensor of its own spread a reading over rows.
func (t *track) read(r *rows.Row) bool {
	s, all := t.section, cell.All(t.Columns)
	var v [4]float64
	found := cell.Reading(&v, r.Cells, t.Columns)
	areZeros := s.source.IsJSON && !s.keepsZeros
	for axis, column := range t.Columns {
		if found&(1<<axis) == 0 {
			text := table.At(r.Cells, column)
			if found == 0 || !cell.Absent(text) {
				return false
			}
			areZeros = areZeros && text == leftOut
		}
	}
	if t.found&found == 0 && t.isContinued() {
		return t.addAxes(v, found)
	}
	t.reading.T, t.reading.V, t.reading.Line = t.stamps.stamp, v, r.Line
	t.found, t.takenBefore, t.badBefore = found, t.taken, t.bad
	switch {
	case !areZeros:
	case found == all: // writers that leave zeros out may keep −0
		s.keepsZeros = slices.ContainsFunc(v[:3], func(x float64) bool { return math.Float64bits(x) == 0 })
	default:
		t.filled.add(r.Line)
	}
	return found == all || areZeros
}

// isContinued reports whether the current row lies nearer to the latest reading than
// half the time between readings. Until that time is known, any row does.
func (t *track) isContinued() bool {
	return t.found != 0 && t.Clock >= 0 && 2*float64(t.takenBefore)*(t.stamps.stamp-t.reading.T) <= math.Abs(t.reading.T-t.firstStamp)
}

// addAxes adds a row's axes to the reading, and reports whether that makes it whole.
// Its earlier rows then no longer count as bad.
func (t *track) addAxes(v [4]float64, found cell.Axes) bool {
	if n := len(t.raw); n > 0 && t.raw[n-1].Line == t.reading.Line { // it was mistaken for a reading with zeros
		t.raw, t.taken = t.raw[:n-1], t.taken-1
		t.filled, t.section.keepsZeros = tally{}, true
	}
	for axis, x := range v {
		t.reading.V[axis] += x
	}
	t.found |= found
	if t.found != cell.All(t.Columns) {
		return false
	}
	t.bad = t.badBefore
	return true
}

// isAbsent reports whether a row only lacks the sensor's reading. Its cells may be
// empty. They may hold a word such as None before the sensor starts, or when the
// row is another sensor's.
func (t *track) isAbsent(r *rows.Row, othersRead bool) bool {
	for _, column := range t.Columns {
		text := table.At(r.Cells, column)
		isEmpty := text == "" && column < len(r.Cells) || text == leftOut
		if isWord := cell.Absent(text) && (othersRead || t.taken == 0); !isEmpty && !isWord {
			return false
		}
	}
	return !t.section.isTooWide(r)
}

// blame counts a row that should have given a reading. Too many end the track.
func (t *track) blame(r *rows.Row) {
	switch {
	case t.bad.rows > 0:
	case t.section.isTooWide(r):
		t.fault = "more cells than the header has (a decimal comma needs another separator)"
	case !t.stamps.ok:
		t.fault = "a time stamp that is missing, or is not a plain number, date or time"
	default:
		t.fault = "a reading that is missing, NaN or not a plain number such as -1.5"
	}
	t.bad.add(r.Line)
	t.sample = t.section.sample
	if t.section.source.export.isPlanned() && t.end == nil {
		t.end = t.checkRows(false)
	}
}

// learnShape notes what whole rows look like. Some loggers write more columns
// than they name, which a decimal point tells from numbers split at commas.
func (s *section) learnShape(cells []string) {
	if t := s.tracks[0]; t.taken+t.bad.rows == 0 && len(cells) > s.width && strings.Contains(cells[t.Columns[0]], ".") {
		s.width = len(cells)
	}
	if n := decimalsIn(table.At(cells, len(cells)-1)); s.decimals == 0 {
		s.decimals = cmp.Or(n, -1)
	} else if n != s.decimals {
		s.decimals = -1
	}
}

func decimalsIn(number string) int {
	if i := strings.IndexAny(number, ".,"); i >= 0 {
		return len(strings.Replace(number[i+1:], "-", "", 1))
	}
	return 0
}

// cutShort reports whether a last line without a line end lacks cells, or
// digits that every other line has.
func (s *section) cutShort(cells []string) bool {
	last := table.At(cells, len(cells)-1)
	return !table.Blank(cells) && (len(cells) < len(s.Names) || last == "-" || s.count > 8 && decimalsIn(last) < s.decimals)
}
