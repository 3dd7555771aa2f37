package rows

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/imu/internal/cell"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/internal/table"
)

// description is what the keys and objects around a list say about its items.
type description struct {
	path, sensor string
	columns      []string // the names for items that are lists
	moment       field    // the time of the nearest object that has one
	times        *list    // a time for each item
}

// describe returns a list's description, as far as it is known.
func (p *parser) describe(l *list) *description {
	if l.owner == nil {
		return &description{}
	}
	fields := l.owner.fields
	if whole, known := p.late[l.owner.number]; known {
		fields = whole
	}
	d := p.within(l.owner, fields)
	d.path += "/" + l.name
	if p.isSensor(l.name) {
		d.sensor = l.name
	}
	d.moment = cmp.Or(stampIn(fields), d.moment)
	length := 0
	for _, f := range fields {
		if f.list != nil && f.name == "columns" {
			d.columns = f.list.values
		}
		if f.list != nil && f.name == l.name {
			length = f.list.length
		}
	}
	for _, f := range fields {
		if p.positional() || f.list == nil || len(f.list.values) != length || !p.namesClock(f.name) {
			continue
		}
		// The sensor's own clock is preferred to one for all, and another sensor's is never taken.
		if sensor := header.Named(f.name); sensor == header.Named(l.name) || sensor == header.Unnamed && d.times == nil {
			d.times = f.list
		}
	}
	return &d
}

// about returns the description that a list's rows get, which is fixed by the first.
func (p *parser) about(l *list) *description {
	if l.about == nil {
		l.about = p.describe(l)
	}
	return l.about
}

// within returns what an item with the given fields passes down to the lists in it.
func (p *parser) within(it *item, fields []field) description {
	outer := p.about(it.in)
	d := description{path: outer.path, sensor: outer.sensor, moment: outer.moment}
	for _, f := range fields {
		if p.namesSensors(f.name) && p.isSensor(f.value) {
			d.path, d.sensor = d.path+"/"+f.value, f.value
		}
	}
	return d
}

// describesLate reports whether an item that has just ended says more about its
// lists than their rows were given.
func (p *parser) describesLate(it *item) bool {
	return slices.ContainsFunc(it.fields, func(f field) bool {
		if f.list == nil || f.list.about == nil {
			return false
		}
		given, whole := f.list.about, p.describe(f.list)
		return given.path != whole.path || given.times != whole.times || whole.columns != nil && !slices.Equal(given.columns, whole.columns)
	})
}

// stampIn returns the first field that is a time, or a zero one.
func stampIn(fields []field) field {
	for _, f := range fields {
		name := strings.ToLower(f.name)
		if f.list == nil && (name == "t" || name == "ts" || strings.Contains(name, "time") || strings.Contains(name, "elapsed")) {
			return f
		}
	}
	return field{}
}

// release passes on the rows of the items that wait.
func (p *parser) release() {
	for _, it := range p.waiting {
		if it.isList {
			p.emitList(it)
		} else {
			p.emitObject(it)
		}
	}
	clear(p.waiting)
	p.waiting, p.waitingCells = p.waiting[:0], 0
}

// emitList makes a row of a list. The first one without a number names the columns of the others.
func (p *parser) emitList(it *item) {
	d, cells := p.about(it.in), it.fields[0].list.values
	r := Row{Row: table.Row{Cells: cells}, Names: slices.Clip(d.columns), Sensor: d.sensor}
	switch {
	case r.Names != nil:
	case !slices.ContainsFunc(cells, cell.IsNumber):
		if len(cells) <= table.MaxColumns && slices.ContainsFunc(cells, func(text string) bool { return !cell.Absent(text) }) {
			d.columns = cells
		}
		return
	case len(cells) == 3:
		r.Names = []string{"x", "y", "z"}
	case len(cells) == 4 && d.sensor != "":
		r.Names = []string{"time", "x", "y", "z"}
	}
	if d.times != nil && len(r.Names) == len(cells) && !slices.ContainsFunc(r.Names, p.namesClock) {
		r.add(d.times.name, table.At(d.times.values, it.index))
	}
	p.emit(d.path, r)
}

// emitObject makes rows of an object's long lists, and then one of its other values.
func (p *parser) emitObject(it *item) {
	d, own := p.about(it.in), p.within(it, it.fields)
	r := Row{Row: table.Row{Cells: make([]string, 0, maxAxes)}, Names: make([]string, 0, maxAxes), Sensor: d.sensor}
	var columns []*list
	length := 0
	for _, f := range it.fields {
		switch {
		case f.list == nil:
			r.add(f.name, f.value)
		case len(f.list.values) > maxAxes:
			columns, length = append(columns, f.list), max(length, len(f.list.values))
		default:
			for i, value := range f.list.values {
				r.add(f.name+" "+string("xyzw?"[min(i, 4)]), value)
			}
		}
	}
	for i := range length {
		across := Row{Sensor: own.sensor}
		for _, column := range columns {
			across.add(column.name, table.At(column.values, i))
		}
		p.emit(own.path, across)
	}
	switch {
	case stampIn(it.fields).name != "":
	case d.times != nil:
		r.add(d.times.name, table.At(d.times.values, it.index))
	case d.moment.name != "" && own.path != d.path: // one moment's readings, listed by sensor
		r.add(d.moment.name, d.moment.value)
	}
	p.emit(d.path, r)
}

func (r *Row) add(name, value string) {
	r.Names, r.Cells = append(r.Names, name), append(r.Cells, value)
}

// emit lets a row's own cells name its sensor, and yields it.
func (p *parser) emit(path string, r Row) {
	for i, name := range r.Names {
		if !p.namesSensors(name) {
			continue
		}
		switch label := table.At(r.Cells, i); {
		case p.isSensor(label):
			r.Sensor = label
		case strings.EqualFold(label, Metadata):
			r.Sensor = Metadata
		case slices.Contains(r.Names, "values x"): // as in Android's SensorEvent
			r.Sensor = cmp.Or(header.SensorLabelled(label, true), r.Sensor)
		}
	}
	r.Section = path + "/" + header.Squash(r.Sensor)
	if p.positional() && r.Sensor != Metadata {
		r.Names = p.Columns
	}
	if len(r.Cells) > 0 && !p.stopped {
		p.stopped = !p.yield(r)
	}
}
