package rows

import (
	"slices"

	"github.com/gaitkey/gaitkey/imu/internal/cell"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/internal/table"
)

// How many rows are looked at to settle the names. It takes many to see an event
// log's sensors, but that would delay a live source.
const fewRows, manyRows = 128, 2048

// openDelimited finds where a table starts, and settles the names of its rows.
// A header, and a row of units below it, are given as rows without cells.
func (r *Reader) openDelimited(text *table.Text) error {
	layout, hasHeader := r.Layout(r.Columns, ""), false
	isHeader := func(cells []string) bool {
		layout = r.Layout(cells, "")
		hasHeader = len(layout.Sets) > 0 || r.Sensor == Metadata && layout.HasColumn("platform")
		return hasHeader
	}
	starts := []func([]string) bool{isHeader, isEventRow}
	if len(r.Columns) > 0 && r.Sensor != Metadata {
		starts = []func([]string) bool{func(cells []string) bool { return isDataRow(cells, layout) }}
	}
	rows, err := text.Rows(starts...)
	if err != nil {
		return err
	}
	enough := manyRows
	if r.Live || len(layout.Sets) > 1 { // no event log has several sets of axes
		enough = fewRows
	}
	first := rows.Peek(enough)
	if hasHeader {
		first[0].Cells = nil
		if names := layout.WithUnits(first[min(1, len(first)-1)].Cells); names != nil {
			layout, first[1].Cells = r.Layout(names, ""), nil
		}
	}
	layout.Names = withoutBlankClocks(layout, first)
	log := findEventLog(layout, first)
	if !hasHeader && len(r.Columns) == 0 {
		log = headerlessLog(first)
	}
	if r.Sensor == Metadata {
		r.Row.Sensor = Metadata
	}
	r.IsMixed, r.Row.Names = log != nil, layout.Names
	r.next = func() (err error) {
		r.Row.Row, err = rows.Read()
		if log != nil {
			log.label(&r.Row)
		}
		return err
	}
	return nil
}

// isDataRow reports whether a row has the first sensor's reading, or words such as None for one.
func isDataRow(cells []string, l header.Layout) bool {
	isNoWord := func(column int) bool { text := table.At(cells, column); return len(text) < 2 || !cell.Absent(text) }
	return len(l.Sets) > 0 && (cell.HasReading(cells, l.Sets[0].Columns) || !slices.ContainsFunc(l.Sets[0].Columns, isNoWord))
}

// withoutBlankClocks returns a table's names, less those of time columns that
// are empty beside readings, as an Xsens MTw leaves its SampleTimeFine.
func withoutBlankClocks(l header.Layout, first []table.Row) []string {
	names := slices.Clone(l.Names)
	for _, set := range l.Sets {
		hasStamp := func(r table.Row) bool { return table.At(r.Cells, set.Clock) != "" }
		hasSet := func(r table.Row) bool { return cell.HasReading(r.Cells, set.Columns) }
		if set.Clock >= 0 && !slices.ContainsFunc(first, hasStamp) && slices.ContainsFunc(first, hasSet) {
			names[set.Clock] = ""
		}
	}
	return names
}
