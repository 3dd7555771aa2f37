package header

import (
	"cmp"
	"slices"
	"strings"
)

// maxAxisSets is how many names in one header could be a sensor's.
const maxAxisSets = 128

// Layout is what a header says.
type Layout struct {
	App   *App
	Names []string
	Sets  []Set

	headings   []heading
	clockRanks []int // of the headings
}

// Set is the columns of one quantity.
type Set struct {
	Quantity     Quantity
	Uncalibrated bool
	Stem         string // the columns' squashed name, less the axis
	Name         string // the stem or, if there is none, the sensor's squashed name
	Columns      []int  // x, y, z, and for a quaternion w
	Unit         Unit
	ForeignUnit  bool // the header gives one that is not known
	Counts       bool // the header says that the readings are raw counts
	Clock        int  // the time column, or -1
	ClockUnit    Unit
}

// Parse finds the motion sensors among a table's column names. Sensor is what
// the name of its file, sheet or event says that the table holds, if anything.
// Alone is whether there is no other table whose clock must agree with its own.
func Parse(names []string, sensor string, alone bool) Layout {
	l := Layout{App: appWithHeader(names), Names: names}
	if l.App == SensorLogger && Named(sensor) == Other && !strings.HasPrefix(Squash(sensor), "orientation") {
		return l // a watch's or headphones' readings, whose columns have plain names
	}
	for _, name := range names {
		h := parseHeading(name)
		if l.App == Xsens {
			h.name = cmp.Or(xsensNames[h.name], h.name)
		}
		l.headings, l.clockRanks = append(l.headings, h), append(l.clockRanks, clockRank(h.name))
	}
	for _, set := range groupAxes(l.headings) {
		set.Clock = l.clockFor(set, alone)
		l.identify(&set, Squash(sensor))
		if set.Quantity == Other || (set.Quantity == Euler || set.Quantity == Free) && l.App != Xsens {
			continue
		}
		l.settleUnits(&set)
		l.Sets = append(l.Sets, set)
	}
	return l
}

// groupAxes returns the sets of columns that differ only in their axis.
func groupAxes(headings []heading) []Set {
	var sets []Set
	for column, h := range headings {
		stem, axis, ok := h.axis()
		if !ok {
			continue
		}
		i := slices.IndexFunc(sets, func(s Set) bool { return s.Stem == stem && s.Columns[axis] < 0 })
		if i < 0 && len(sets) == maxAxisSets {
			continue
		} else if i < 0 {
			i, sets = len(sets), append(sets, Set{Stem: stem, Columns: []int{-1, -1, -1, -1}})
		}
		sets[i].Columns[axis] = column
	}
	return slices.DeleteFunc(sets, func(s Set) bool { return slices.Contains(s.Columns[:3], -1) })
}

// identify settles the quantity from the columns' name. Bare x, y and z go by
// their unit, the time column's name and the sensor's.
func (l Layout) identify(s *Set, sensor string) {
	s.Name = s.Stem
	if s.Name == "" && s.Clock >= 0 && Named(l.headings[s.Clock].name) != Unnamed {
		s.Name = l.headings[s.Clock].name
	} else if s.Name == "" || s.Name == "acceleration" && sensor == "gravity" {
		s.Name = sensor
	}
	spelling := l.headings[s.Columns[0]].unit
	s.Quantity, s.Uncalibrated = Named(s.Name), strings.Contains(s.Name, "uncal")
	s.Unit = UnitSpelled(spelling, Acceleration, Rotation)
	s.Counts = slices.Contains(countSpellings, spelling)
	s.ForeignUnit = !s.Unit.Known() && spelling != ""
	hasW := s.Columns[3] >= 0
	switch {
	case hasW && (s.Stem == "" && !s.Quantity.IsMotion() || s.Quantity == Quaternion || s.Stem == "orientation"):
		s.Quantity, s.Unit = Quaternion, Unit{}
		return
	case s.Quantity == Other:
	case s.Quantity == Quaternion, s.Quantity == Unnamed && !s.Unit.Known() && (s.Stem != "" || s.ForeignUnit && !s.Counts):
		s.Quantity = Other
	case s.Stem == "a" && l.HasColumn("gfx"): // Physics Toolbox, whose gF is the total
		s.Quantity = Linear
	case s.Unit.Of == Rotation && s.Quantity != Euler:
		s.Quantity = Gyro
	case s.Unit.Of == Acceleration && (s.Quantity == Gyro || s.Quantity == Unnamed):
		s.Quantity = Acc
	}
	s.Columns = s.Columns[:3]
}

// settleUnits adds the units that go without saying for the app or the name.
func (l Layout) settleUnits(s *Set) {
	switch {
	case s.Quantity == Quaternion, s.Quantity == Euler:
	case s.Quantity == Gyro:
		s.Unit = cmp.Or(s.Unit, l.App.gyroUnit)
	case s.Stem == "gf":
		s.Unit = cmp.Or(s.Unit, G)
	case l.App == SensorLogger && !s.Uncalibrated && s.Quantity != Unnamed:
		s.Unit = cmp.Or(s.Unit, MetersPerSecond2)
	default:
		s.Unit = cmp.Or(s.Unit, l.App.accUnit)
	}
	if s.Clock >= 0 {
		h := l.headings[s.Clock]
		s.ClockUnit = cmp.Or(UnitSpelled(h.unit, Time), UnitSpelled(h.name, Time))
		if strings.HasPrefix(h.name, "seconds") {
			s.ClockUnit = cmp.Or(s.ClockUnit, Seconds)
		}
	}
}

// clockFor returns a set's time column: its sensor's own, or else the most
// trustworthy, and among equals the nearest on its left.
func (l Layout) clockFor(s Set, alone bool) int {
	best, bestRank := -1, len(clockNames)
	for column, h := range l.headings {
		rank := l.clockRanks[column]
		if rank < 0 {
			continue
		}
		sensor, _, isTime := strings.Cut(h.name, "time")
		ownClock := isTime && len(sensor) > 2 && strings.HasPrefix(s.Stem, sensor)
		sharedClock := !alone && strings.HasPrefix(h.name, "epoc") // elapsed time may start anew in each file
		if ownClock || sharedClock {
			rank = -1
		}
		if rank < bestRank || rank == bestRank && column < s.Columns[0] && h == l.headings[best] {
			best, bestRank = column, rank
		}
	}
	return best
}

// HasColumn reports whether a column has this squashed name, with any unit.
func (l Layout) HasColumn(name string) bool {
	return slices.ContainsFunc(l.headings, func(h heading) bool { return h.name == name })
}

// NamesGyro reports whether any column looks like a gyroscope's.
func (l Layout) NamesGyro() bool {
	return slices.ContainsFunc(l.headings, func(h heading) bool {
		stem, _, ok := h.axis()
		return ok && Named(stem) == Gyro
	})
}

// WithUnits returns the names with the units that the row below them holds, or
// nil if that row holds none.
func (l Layout) WithUnits(row []string) []string {
	holdsUnit := func(s Set) bool {
		x := s.Columns[0]
		return x < len(row) && isUnit(Squash(row[x]), Acceleration, Rotation)
	}
	if !slices.ContainsFunc(l.Sets, holdsUnit) {
		return nil
	}
	names := slices.Clone(l.Names)
	for i := range min(len(names), len(row)) {
		if l.headings[i].unit == "" && Squash(row[i]) != "" {
			names[i] += " (" + strings.Trim(row[i], ` "`) + ")"
		}
	}
	return names
}
