package rows

import (
	"cmp"
	"fmt"
	"regexp"

	"github.com/gaitkey/gaitkey/imu/internal/bundle"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/internal/table"
)

// Row is one line of a table, or one record of JSON. Nested keys are joined with
// spaces, and a short list's values are named x, y, z and w.
type Row struct {
	table.Row
	// Names is nil if nothing names the cells.
	Names []string
	// Sensor is what the row, or a key or object around it, calls its sensor, if
	// anything. It is [Metadata] for the row that describes a recording.
	Sensor string
	// Section is the same for all the rows that one sensor has under the same keys.
	Section string
}

// Metadata stands for a sensor's name in Sensor Logger's row about the phone.
const Metadata = "metadata"

// Reader reads a file from its start.
type Reader struct {
	File    bundle.File
	Columns []string // the user's names for the cells from the left, if any
	Live    bool     // the file is still being written
	Sensor  string   // what the file's name says that it holds, if anything

	Row     Row // the latest
	IsJSON  bool
	IsMixed bool // the rows may belong to several sections

	next    func() error
	closers []func()
	// late holds the fields of JSON objects that described their rows too late, by the objects' numbers.
	late map[int][]field
}

// NewReader returns a reader that opens the file at its first row. The caller closes it.
func NewReader(f bundle.File, columns []string, live bool) *Reader {
	return &Reader{File: f, Columns: columns, Live: live, Sensor: header.SensorOfFile(f.Name, f.Alone), late: map[int][]field{}}
}

// Again returns a new reader of the file, which must be one that reopens.
func (r *Reader) Again() *Reader {
	return &Reader{File: r.File, Columns: r.Columns, Live: r.Live, Sensor: r.Sensor, late: r.late}
}

// Misread reports whether rows were given without a description that came later.
// The reader from [Reader.Again] knows it in time.
func (r *Reader) Misread() bool { return len(r.late) > 0 }

// Close releases the file.
func (r *Reader) Close() {
	for _, release := range r.closers {
		release()
	}
	r.closers = nil
}

// Next moves to the next row, or gives io.EOF.
func (r *Reader) Next() error {
	if r.next == nil {
		if err := r.open(); err != nil {
			return err
		}
	}
	return r.next()
}

var (
	// jsonStart matches any comment lines, and then the start of a list or an object.
	jsonStart = regexp.MustCompile("^((?:\\s*[#/`].*\\n)*)" + `\s*(?:\[\s*[][{]|\{\s*["}])`)
	// tableBelow suggests that such a start is only a table's title. It matches a line that starts with
	// a word or a number where JSON would need a comma first, unless JSON goes on in the next line.
	tableBelow = regexp.MustCompile(`[^\s,:[{]\s*\n\s*[^\s,:[\]{}].*\n[^[{]`)
)

func (r *Reader) open() error {
	src, err := r.File.Open()
	if err != nil {
		return err
	}
	r.closers = append(r.closers, func() { src.Close() })
	text := table.NewText(src)
	size := table.MaxTitleBytes
	if r.Live {
		size = 1 << 10 // less than the rows that are waited for anyway
	}
	head, _ := text.Peek(size) // reading meets any error again
	start := jsonStart.FindSubmatch(head)
	if start == nil || tableBelow.Match(head[len(start[1]):]) {
		// Where no table is found nothing has been read, and the JSON's own fault says more.
		if err := r.openDelimited(text); start == nil || err == nil {
			return err
		}
	}
	_, _ = text.Discard(len(start[1])) // it is buffered, so this cannot fail
	r.openJSON(text)
	return nil
}

// Layout says what names mean in this file's rows of a sensor, which may be "".
func (r *Reader) Layout(names []string, sensor string) header.Layout {
	return header.Parse(names, cmp.Or(sensor, r.Sensor), r.File.Alone)
}

// At names a row's place for a message.
func (r *Reader) At(line int) string {
	switch {
	case line == 0:
		return r.File.Name
	case r.IsJSON:
		return fmt.Sprintf("%s, record %d", r.File.Name, line)
	}
	return fmt.Sprintf("%s, line %d", r.File.Name, line)
}
