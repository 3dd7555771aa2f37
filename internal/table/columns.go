package table

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// ReadColumns reads a whole table whose header has the needed names, in any order
// and letter case. It returns those names, followed by the optional ones that the header
// has, and their cells of each row that is not blank, without padding. Cells that a short
// row lacks are empty.
func ReadColumns(src io.Reader, needed []string, optional ...string) (names []string, rows []Row, err error) {
	var header []string
	column := func(name string) int {
		return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, name) })
	}
	isMissing := func(name string) bool { return column(name) < 0 }
	r, err := NewText(src).Rows(func(cells []string) bool {
		header = cells
		return !slices.ContainsFunc(needed, isMissing)
	})
	if errors.Is(err, ErrNoHeader) {
		return nil, nil, fmt.Errorf("%w; the table needs the columns %s", err, strings.Join(needed, ", "))
	} else if err != nil {
		return nil, nil, err
	}
	names = slices.DeleteFunc(slices.Concat(needed, optional), isMissing)
	for _, row := range r.Peek(math.MaxInt)[1:] {
		chosen := Row{Line: row.Line}
		for _, name := range names {
			chosen.Cells = append(chosen.Cells, At(row.Cells, column(name)))
		}
		if !Blank(row.Cells) {
			rows = append(rows, chosen)
		}
	}
	if !errors.Is(r.err, io.EOF) {
		return nil, nil, fmt.Errorf("line %d: %w", r.line+1, r.err)
	}
	return names, rows, nil
}
