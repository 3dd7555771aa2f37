package rows

import (
	"math"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/imu/internal/cell"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/internal/table"
)

// eventLog is a table with one row for each event, and the sensor's name in a
// column. All its sensors share the columns for time, x, y and z.
type eventLog struct {
	column   int      // of the sensor's name
	names    []string // with bare x, y and z
	sensorOf func(label string) string
	// otherNames are for the rows that name no known sensor. Without any, those are left unread.
	otherNames []string
	headerless bool
}

// maxLabels is how many different cells a column of sensors' names may have.
const maxLabels = 64

func sensorsByLabel(terse bool) func(string) string {
	return header.Remembered(func(label string) string { return header.SensorLabelled(label, terse) })
}

func namesMotion(label string) bool { return motionSensors([]string{label}, false) > 0 }

func isComment(cells []string) bool { return strings.IndexAny(table.At(cells, 0), "#%/") == 0 }

// label puts a row in its sensor's section.
func (l *eventLog) label(r *Row) {
	if l.headerless {
		r.Cells = withListsOpened(r.Cells)
		r.Cells = r.Cells[:min(len(r.Cells), len(l.names))] // some sensors add further cells, such as their accuracy
	}
	r.Sensor, r.Names = l.sensorOf(table.At(r.Cells, l.column)), l.names
	if r.Sensor == "" || isComment(r.Cells) {
		r.Sensor, r.Names = "", l.otherNames
	}
	r.Section = header.Squash(r.Sensor)
}

// findEventLog returns nil unless a table with this header is an event log.
func findEventLog(l header.Layout, first []table.Row) *eventLog {
	if len(l.Sets) != 1 {
		return nil
	}
	names := slices.Clone(l.Names)
	for axis, column := range l.Sets[0].Columns {
		names[column] = "xyzw"[axis : axis+1]
	}
	var possible *eventLog
	for column, name := range l.Names {
		labels := labelsIn(first, column)
		plain, terse := motionSensors(labels, false), motionSensors(labels, true)
		isNamed := header.NamesSensors(name)
		// Labels such as 1 and 4, or A and G, could also number activities or devices.
		// Such a numbering would include 3, a sensor type that Android no longer uses.
		isTerse := isNamed && plain == 0 && (header.Squash(name) == "sensortype" && terse > 0 || terse > 1 && !slices.Contains(labels, "3"))
		log := &eventLog{column: column, names: names, sensorOf: sensorsByLabel(isTerse)}
		if isTerse || plain > 1 || plain == 1 && isNamed {
			return log
		}
		if isNamed && labels != nil && possible == nil { // the motion sensors' rows may come further down
			possible, log.otherNames = log, l.Names
		}
	}
	return possible
}

// labelsIn returns a column's distinct cells, unless they are too many for sensors' names.
func labelsIn(rows []table.Row, column int) (labels []string) {
	for _, r := range rows {
		if label := table.At(r.Cells, column); !slices.Contains(labels, label) && !isComment(r.Cells) {
			labels = append(labels, label)
		}
		if len(labels) > maxLabels {
			return nil
		}
	}
	return labels
}

// motionSensors counts the kinds of motion sensor that labels name.
func motionSensors(labels []string, terse bool) int {
	kinds := map[header.Quantity]bool{}
	for _, label := range labels {
		if q := header.Named(header.SensorLabelled(label, terse)); q.IsMotion() {
			kinds[q] = true
		}
	}
	return len(kinds)
}

// withListsOpened gives a cell to each value of a list such as [0.1, 9.8, 0.3],
// which is how Java prints a SensorEvent's values.
func withListsOpened(cells []string) (opened []string) {
	for _, text := range cells {
		if values := strings.Trim(table.Trim(text), "[]"); values != table.Trim(text) {
			opened = append(opened, strings.Split(values, ",")...)
		} else {
			opened = append(opened, text)
		}
	}
	return opened
}

// isEventRow reports whether a row has a motion sensor's name, and after it three numbers.
func isEventRow(cells []string) bool {
	cells = withListsOpened(cells)
	label := slices.IndexFunc(cells, namesMotion)
	for x := label + 1; label >= 0 && x < len(cells) && !isComment(cells); x++ {
		if cell.HasReading(cells, []int{x, x + 1, x + 2}) {
			return true
		}
	}
	return false
}

// headerlessLog tells the columns by how they run in the rows of the first row's
// sensor. A clock only rises, and the readings are the first three neighbouring
// numbers after the name that are not a clock.
func headerlessLog(first []table.Row) *eventLog {
	for i := range first {
		first[i].Cells = withListsOpened(first[i].Cells)
	}
	start := first[0].Cells
	log := &eventLog{column: slices.IndexFunc(start, namesMotion), headerless: true, sensorOf: sensorsByLabel(false)}
	sensor := header.Squash(table.At(start, log.column))
	own := slices.DeleteFunc(slices.Clone(first), func(r table.Row) bool { return header.Squash(table.At(r.Cells, log.column)) != sensor })
	clock, mostTicks := -1, 0
	couldBeAxis := make([]bool, len(start))
	for column, text := range start {
		ticks, isCounter := ticksIn(own, column)
		_, countsAllRows := ticksIn(first, column)
		if ticks > mostTicks && !isCounter && !countsAllRows {
			clock, mostTicks = column, ticks
		}
		couldBeAxis[column] = cell.IsNumber(text) && ticks == 0
	}
	startsAxes := func(x int) bool { return x+3 <= len(start) && !slices.Contains(couldBeAxis[x:x+3], false) }
	for x := log.column + 1; x < len(start); x++ {
		// A whole number that never changes is more likely an ID or an accuracy than an axis.
		isID := !strings.ContainsAny(start[x], ".,") && len(labelsIn(own, x)) == 1
		if startsAxes(x) && (!isID || !startsAxes(x+1)) {
			log.names = make([]string, max(clock+1, x+3))
			copy(log.names[x:], []string{"x", "y", "z"})
			if clock >= 0 {
				log.names[clock] = "time"
			}
			return log
		}
	}
	return nil
}

// ticksIn counts how often a column rises, or returns zero if it is no clock
// because it often falls. It also reports whether every step is exactly one.
func ticksIn(rows []table.Row, column int) (ticks int, isCounter bool) {
	var clock cell.Clock
	falls, isCounter := 0, true
	previous := math.NaN()
	for _, r := range rows {
		t, ok := clock.Read(table.At(r.Cells, column))
		switch {
		case !ok:
			continue
		case t > previous:
			ticks++
		case t < previous:
			falls++
		}
		isCounter, previous = isCounter && (t == previous+1 || math.IsNaN(previous)), t
	}
	if falls > ticks/10 {
		return 0, false
	}
	return ticks, isCounter
}
