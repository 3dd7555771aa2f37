package table

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// ReadColumns reads a whole table whose header has the given names, in any
// order and letter case, and returns those cells of each row that is not blank,
// without padding. Cells that a short row lacks are empty.
func ReadColumns(src io.Reader, names ...string) ([]Row, error) {
	at := make([]int, len(names))
	r, err := NewText(src).Rows(func(cells []string) bool {
		for i, name := range names {
			at[i] = slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(cell, name) })
		}
		return !slices.Contains(at, -1)
	})
	if errors.Is(err, ErrNoHeader) {
		return nil, fmt.Errorf("%w; the table needs the columns %s", err, strings.Join(names, ", "))
	} else if err != nil {
		return nil, err
	}
	var rows []Row
	for _, row := range r.Peek(math.MaxInt)[1:] {
		chosen := Row{Line: row.Line}
		for _, column := range at {
			chosen.Cells = append(chosen.Cells, At(row.Cells, column))
		}
		if !Blank(row.Cells) {
			rows = append(rows, chosen)
		}
	}
	if !errors.Is(r.err, io.EOF) {
		return nil, fmt.Errorf("line %d: %w", r.line+1, r.err)
	}
	return rows, nil
}
