package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Limits on a table. The widest app export has about 100 columns in 2 kB.
const (
	maxLineBytes  = 64 << 10
	MaxColumns    = 1024
	maxTitleLines = 100 // above the header
	MaxTitleBytes = 16 << 10
)

// Errors of [Text.Rows] and [Reader.Read], other than the source's own.
var (
	ErrEmpty    = errors.New("the file is empty")
	ErrNoHeader = errors.New("no header found")
	ErrLimit    = errors.New("over the limit")

	errLongLine = fmt.Errorf("%w of %d kB for a line (or a quotation mark is never closed)", ErrLimit, maxLineBytes>>10)
	ErrWide     = fmt.Errorf("%w of %d columns", ErrLimit, MaxColumns)
)

// separators are tried in this order. A comma can also be a decimal mark and a
// space can be padding, so they come last.
const separators = "\t;,| "

// Row is one row of a table. It may be [Blank] or of any width, and cells keep their padding.
type Row struct {
	Line         int // on which it starts, from 1
	Cells        []string
	Unterminated bool // it ends the file without a line end
}

// Reader yields a header, and then the rows below it.
type Reader struct {
	text       *Text
	rows       *csv.Reader
	headerLine int
	ahead      []Row // read, but not yet yielded
	line       int   // of the latest row that was read
	err        error // what follows the rows ahead
}

// Rows finds the header, which is the first row that the first test accepts under
// some separator, or else that the next test does. If the first test accepts one,
// Rows reads only a line further, so the source may be a live pipe.
func (t *Text) Rows(tests ...func(cells []string) bool) (*Reader, error) {
	fault := ErrEmpty
	for _, isHeader := range tests {
		for number, offset := 1, 0; number <= maxTitleLines+1 && offset <= MaxTitleBytes; number++ {
			line, err := t.lineAt(offset)
			if err != nil && !errors.Is(err, io.EOF) {
				return nil, err
			}
			offset += len(line)
			for _, sep := range separators {
				cells := split(line, sep)
				if len(cells) > MaxColumns && sep != ' ' {
					return nil, ErrWide
				}
				if len(cells) >= 2 && len(cells) <= MaxColumns && isHeader(cells) {
					return t.rowsFrom(Row{Line: number, Cells: cells}, offset, sep), nil
				}
			}
			if Trim(line) != "" {
				fault = ErrNoHeader
			}
		}
	}
	return nil, fault
}

// rowsFrom starts with a header that ends at an offset. Some apps switch to
// semicolons below it in decimal-comma locales, and leave the header's commas alone.
func (t *Text) rowsFrom(header Row, offset int, sep rune) *Reader {
	next, _ := t.lineAt(offset) // Read meets any error again
	if sep == ',' && strings.Count(next, ";") >= len(header.Cells)-1 && strings.Contains(strings.TrimRight(next, "; \n"), ";") {
		sep = ';'
	}
	_, _ = t.Discard(offset) // it is buffered, so this cannot fail
	return &Reader{text: t, rows: newCSV(t.Reader, sep), headerLine: header.Line, ahead: []Row{header}, line: header.Line}
}

func newCSV(src io.Reader, sep rune) *csv.Reader {
	rows := csv.NewReader(src)
	rows.Comma = sep
	rows.FieldsPerRecord = -1
	rows.LazyQuotes = true
	rows.ReuseRecord = true
	rows.TrimLeadingSpace = sep == ' '
	return rows
}

func split(line string, sep rune) []string {
	cells, _ := newCSV(strings.NewReader(line), sep).Read() // with lazy quotes, only a blank line fails
	dropTerminator(cells)
	for i, cell := range cells {
		cells[i] = Trim(cell)
	}
	return cells
}

// dropTerminator removes the semicolon that some loggers end each row with.
func dropTerminator(cells []string) {
	if n := len(cells); n > 0 {
		cells[n-1] = strings.TrimRight(strings.TrimSpace(cells[n-1]), ";")
	}
}

// Trim returns a cell without its padding, and without the quotation marks that
// encoding/csv keeps when padding precedes them.
func Trim(cell string) string {
	cell = strings.TrimSpace(cell)
	if n := len(cell); n >= 2 && cell[0] == '"' && cell[n-1] == '"' {
		return strings.TrimSpace(cell[1 : n-1])
	}
	return cell
}

// At returns a cell without its padding, or "" if the row has no such column.
func At(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return Trim(cells[column])
}

// Blank reports whether no cell holds anything.
func Blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return Trim(cell) != "" })
}

// Peek returns up to n of the next rows, and leaves them for Read.
func (r *Reader) Peek(n int) []Row {
	for len(r.ahead) < n {
		row, err := r.parse()
		if err != nil {
			break
		}
		row.Cells = slices.Clone(row.Cells)
		r.ahead = append(r.ahead, row)
	}
	return r.ahead
}

// Read returns the next row, whose cells are valid until the next call, or io.EOF.
// With an error, the row has only its line.
func (r *Reader) Read() (row Row, err error) {
	if len(r.ahead) == 0 {
		return r.parse()
	}
	row, r.ahead = r.ahead[0], r.ahead[1:]
	return row, nil
}

func (r *Reader) parse() (Row, error) {
	var cells []string
	if r.err == nil {
		r.text.Allow(maxLineBytes)
		cells, r.err = r.rows.Read()
	}
	if r.err == nil && len(cells) > MaxColumns {
		r.err = ErrWide
	}
	if r.err != nil {
		return Row{Line: r.line + 1}, r.err
	}
	dropTerminator(cells)
	line, _ := r.rows.FieldPos(0)
	r.line = r.headerLine + line
	last := r.text.source.last
	return Row{Line: r.line, Cells: cells, Unterminated: r.text.Buffered() == 0 && last != '\n' && last != '\r'}, nil
}

// Printable makes a name from inside a file safe to show on a terminal or in a picture.
func Printable(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, name)
}
