package rows

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gaitkey/gaitkey/imu/internal/cell"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/internal/table"
)

// Errors of JSON, other than [table.ErrLimit] and the source's own.
var (
	ErrSyntax   = errors.New("it is not valid JSON, which has no NaN, trailing commas or other text")
	ErrCutShort = errors.New("the JSON is cut short")
	ErrLate     = errors.New("a sensor's name, column names or times come too long after its readings for a pipe or a live reading")
)

const (
	maxDepth      = 32
	maxTokenBytes = 1 << 20
	maxNameBytes  = 200
	// A list of more values than this is a column, not one reading's axes.
	maxAxes = 16
	// Columns are held in memory until their object ends. This is an hour of a
	// clock and six axes at 50 Hz.
	maxColumnCells = 1_500_000
	// How many values may wait for their description. More cost memory, and on a live source
	// delay. A file that can be read again needs fewer, unless its items must be sorted.
	maxWaiting, maxWaitingInFile, maxWaitingLive = 1 << 19, 1 << 16, 1 << 10
)

// item is an object or a list that stands in a list. The keys of an object nested
// in it become its own fields, with joined names such as "accel x".
type item struct {
	in     *list
	index  int // in that list
	number int // among all the items of the file
	isList bool
	fields []field // in a fixed order
	order  float64 // for an item under a key, whose place in the file says nothing
}

// field is a key of an item, with its one value or its list.
type field struct {
	name, value string
	isText      bool
	list        *list
}

// add keeps an item's fields in order of name, with texts last so that of two clocks the number is chosen.
func (p *parser) add(it *item, f field) {
	at := slices.IndexFunc(it.fields, func(g field) bool { return g.isText && !f.isText || g.isText == f.isText && g.name > f.name })
	if at < 0 || p.positional() {
		at = len(it.fields)
	}
	it.fields = slices.Insert(it.fields, at, f)
}

// addList adds an empty list to an item's fields.
func (p *parser) addList(it *item, name string) *list {
	l := &list{name: name, owner: it}
	p.add(it, field{name: name, list: l})
	return l
}

// list is a JSON list, or an object whose keys are numbers or IDs.
type list struct {
	name   string
	owner  *item // nil for the file's top level
	length int
	values []string     // those that are not items
	about  *description // set when its first row is passed on
}

// parser turns tokens into items.
type parser struct {
	*Reader
	text    *table.Text
	tokens  *json.Decoder
	yield   func(Row) bool
	stopped bool // the caller wants no more

	namesSensors, namesClock, isSensor func(string) bool

	depth, items int
	openObjects  int // items that are objects, and have not ended
	held         int // cells in items that have not ended
	waiting      []*item
	waitingCells int
}

// openJSON flattens JSON, or JSON lines, into rows.
//
// A row is an object or list within a list, an object under a key that is a
// number or an ID, or one index of an object's long lists. The objects around a
// row may describe it: they may name its sensor or its columns, or give its time.
//
// The order of an object's keys has no effect. A description can therefore come
// after its rows, which are held back until the objects around them end. When
// there are too many to hold, they are passed on with what is known. If a
// description then follows, the text has to be read a second time.
func (r *Reader) openJSON(text *table.Text) {
	p := &parser{Reader: r, text: text, tokens: json.NewDecoder(text)}
	p.tokens.UseNumber()
	p.namesSensors = header.Remembered(header.NamesSensors)
	p.namesClock = header.Remembered(header.NamesClock)
	p.isSensor = header.Remembered(func(label string) bool { return header.SensorLabelled(label, false) != "" })
	var end error
	next, stop := iter.Pull(func(yield func(Row) bool) {
		p.yield = yield
		end = p.list(new(list)) // JSON lines are a list without brackets
		p.release()
	})
	r.closers, r.IsJSON, r.IsMixed = append(r.closers, stop), true, true
	r.next = func() error {
		row, more := next()
		row.Line = r.Row.Line + 1
		r.Row = row
		if !more {
			return end
		}
		return nil
	}
}

// positional reports whether the user names the cells from the left, so that they must stay as the file has them.
func (p *parser) positional() bool { return len(p.Columns) > 0 }

// next returns io.EOF only between whole values.
func (p *parser) next() (json.Token, error) {
	p.text.Allow(maxTokenBytes)
	token, err := p.tokens.Token()
	switch token {
	case json.Delim('{'), json.Delim('['):
		p.depth++
	case json.Delim('}'), json.Delim(']'):
		p.depth--
	}
	switch {
	case p.stopped:
		return nil, io.EOF
	case p.depth > maxDepth:
		return nil, fmt.Errorf("%w of %d levels of nesting", table.ErrLimit, maxDepth)
	case p.held > maxColumnCells:
		return nil, fmt.Errorf("%w of %d values in lists that are columns", table.ErrLimit, maxColumnCells)
	case err == nil:
	case errors.As(err, new(*json.SyntaxError)):
		return nil, ErrSyntax
	case errors.Is(err, table.ErrLimit):
		return nil, fmt.Errorf("%w of %d MB for one value", table.ErrLimit, maxTokenBytes>>20)
	case p.text.Ended() && (errors.Is(err, io.ErrUnexpectedEOF) || p.depth > 0):
		return nil, ErrCutShort
	}
	return token, err
}

// item reads the next item of a list, which starts with token and may stand under a key.
func (p *parser) item(token json.Token, in *list, key string) error {
	it := &item{in: in, index: in.length, number: p.items, isList: token == json.Delim('[')}
	in.length++
	p.items++
	held, openObjects := p.held, p.openObjects
	if !it.isList {
		p.openObjects++
	}
	if err := p.value(token, it, ""); err != nil {
		return err
	}
	p.waiting, p.waitingCells = append(p.waiting, it), p.waitingCells+max(1, len(it.fields), p.held-held)
	p.openObjects = openObjects
	switch {
	case !p.describesLate(it):
		p.held = held
	case !p.File.Reopens:
		return ErrLate
	default:
		p.late[it.number] = it.fields
	}
	if key != "" {
		it.order, _ = cell.Number(cmp.Or(stampIn(it.fields).value, key))
	}
	n := p.waitingCells
	if p.openObjects == 0 || n > maxWaiting || n > maxWaitingInFile && p.File.Reopens && key == "" || n > maxWaitingLive && p.Live {
		p.release()
	}
	return nil
}

// value reads the value that starts with token into the fields of an item.
func (p *parser) value(token json.Token, it *item, name string) error {
	if len(it.fields) > table.MaxColumns {
		return table.ErrWide
	}
	name = name[:min(len(name), maxNameBytes)]
	switch token {
	case json.Delim('{'):
		return p.object(it, name)
	case json.Delim('['):
		return p.list(p.addList(it, name))
	}
	_, isText := token.(string)
	p.add(it, field{name: name, value: p.cell(token), isText: isText})
	return nil
}

// cell returns the text of a number or a string, and counts it as held.
func (p *parser) cell(token json.Token) string {
	text, _ := token.(string)
	if number, isNumber := token.(json.Number); isNumber {
		text = number.String()
	} else if truth, isBool := token.(bool); isBool {
		text = strconv.FormatBool(truth)
	}
	p.held += 1 + len(text)/32
	return text
}

func (p *parser) list(l *list) error {
	for {
		token, err := p.next()
		if err != nil || token == json.Delim(']') {
			return err
		}
		if _, isItem := token.(json.Delim); !isItem && l.owner != nil {
			l.values = append(l.values, p.cell(token))
			l.length++
		} else if err := p.item(token, l, ""); err != nil {
			return err
		}
	}
}

// object reads an object. Its values under numbers, which is how pandas writes a
// column, and its objects under numbers or IDs make a list.
func (p *parser) object(it *item, name string) error {
	var keyed *list
	column := map[int]string{}
	for {
		token, err := p.next()
		key, isKey := token.(string)
		if isKey {
			token, err = p.next()
		} else if keyed != nil {
			p.sortKeyed(keyed, column)
		}
		if err != nil || !isKey {
			return err
		}
		_, isContainer := token.(json.Delim)
		isNumbered := !isContainer && key != "" && strings.Trim(key, "0123456789") == ""
		isItem := token == json.Delim('{') && strings.IndexAny(key, "-0123456789") == 0
		if keyed == nil && (isNumbered || isItem) {
			keyed = p.addList(it, name)
		}
		switch {
		case isNumbered:
			number, _ := strconv.Atoi(key)
			column[number] = p.cell(token)
		case isItem:
			err = p.item(token, keyed, key)
		case name != "" && (key == "t" || key == "ts"):
			err = p.value(token, it, name+" time") // "gyro t" would not be recognised as a clock
		default:
			err = p.value(token, it, strings.TrimSpace(name+" "+key))
		}
		if err != nil {
			return err
		}
	}
}

// sortKeyed puts such a list in order. A writer that sorts its keys puts "10" before "2".
func (p *parser) sortKeyed(l *list, column map[int]string) {
	for _, number := range slices.Sorted(maps.Keys(column)) {
		l.values = append(l.values, column[number])
	}
	items := p.waiting[max(0, len(p.waiting)-l.length):]
	if !slices.ContainsFunc(items, func(it *item) bool { return it.in != l }) {
		slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.order, b.order) })
	}
}
