package bundle

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gaitkey/gaitkey/internal/table"
)

// A workbook is a zip of XML parts, which ECMA-376 describes. This part lists its sheets.
const workbookPart = "xl/workbook.xml"

const (
	// maxWorkbookBytes of XML are about an hour of two sensors at 100 Hz.
	maxWorkbookBytes = 160 << 20
	// Shared strings are held in memory. No more cells than this fit in so much XML.
	maxSharedStrings = 3_000_000
	// A spreadsheet has no more rows and columns than these.
	maxSheetRows, maxSheetColumns = 1 << 20, 1 << 14
)

var errLargeWorkbook = refuse("unpacked, the workbook is over the limit of %d MB, %d shared strings, %d rows or %d columns; export as CSV",
	maxWorkbookBytes>>20, maxSharedStrings, maxSheetRows, maxSheetColumns)

// workbook returns the sheets of f. A single one takes the workbook's own name,
// which says more than "Sheet1".
func (l *lister) workbook(archive *zip.Reader, f File) ([]File, error) {
	// A part counts each time that it is found, because many sheets may name the same one.
	find := func(name string) *zip.File {
		i := slices.IndexFunc(archive.File, func(m *zip.File) bool { return strings.EqualFold(strings.ReplaceAll(m.Name, `\`, "/"), name) })
		if i < 0 {
			return nil
		}
		l.workbookBytes += float64(archive.File[i].UncompressedSize64)
		return archive.File[i]
	}
	listed, sheetsErr := elementsIn(find(workbookPart), "sheet")
	links, linksErr := elementsIn(find("xl/_rels/workbook.xml.rels"), "Relationship")
	if err := cmp.Or(sheetsErr, linksErr); err != nil {
		return nil, err
	}
	if len(listed) > maxFiles {
		return nil, errManyFiles
	}
	targets, stringsPart := map[string]string{}, "xl/sharedStrings.xml"
	for _, link := range links {
		target, isAbsolute := strings.CutPrefix(strings.ReplaceAll(attribute(link, "Target"), `\`, "/"), "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		targets[attribute(link, "Id")] = target
		if strings.HasSuffix(attribute(link, "Type"), "/sharedStrings") {
			stringsPart = target
		}
	}

	var sheets []File
	var shared []string
	for _, sheet := range listed {
		member := find(targets[attribute(sheet, "id")])
		open := func() (io.ReadCloser, error) {
			p, err := openPart(member)
			return &sheetText{part: p, lister: l, shared: shared}, err
		}
		sheets = append(sheets, File{Name: f.Name + "/" + table.Printable(attribute(sheet, "name")), Reopens: true, Open: open})
	}
	if len(sheets) == 1 {
		sheets[0].Name, sheets[0].Alone = f.Name, f.Alone
	}
	stringsMember := find(stringsPart)
	if l.workbookBytes > maxWorkbookBytes {
		return nil, errLargeWorkbook
	}
	shared, err := sharedStrings(stringsMember)
	return sheets, err
}

// sharedStrings returns the texts that cells refer to by number. A workbook may have none.
func sharedStrings(member *zip.File) (shared []string, err error) {
	if member == nil {
		return nil, nil
	}
	p, err := openPart(member)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	for len(shared) <= maxSharedStrings {
		text, err := p.textThrough("si", func(xml.StartElement) {})
		if err != nil {
			return shared, unlessEOF(err)
		}
		shared = append(shared, text)
	}
	return nil, errLargeWorkbook
}

// sheetText gives a sheet's rows as tab-separated lines. Cells have their stored
// value, not the one shown, which may be rounded; a date is a count of days.
// Nothing is quoted, so a CSV file that Excel put whole into column A comes out
// as it went in.
type sheetText struct {
	*part
	lister *lister
	shared []string

	row, column    int  // the place of the latest cell, from 1
	isShared       bool // that cell holds the number of a shared string
	lineEnds, tabs int  // written so far: in all, and in the latest line
	text           bytes.Buffer
	end            error
}

func (s *sheetText) Read(p []byte) (int, error) {
	for s.end == nil && s.text.Len() < len(p) {
		s.end = s.readCell()
	}
	if s.text.Len() == 0 {
		return 0, s.end
	}
	return s.text.Read(p)
}

// A file writes some control characters as _x000D_ and the like.
var oneLine = strings.NewReplacer("\t", " ", "\r", " ", "\n", " ", "_x0009_", " ", "_x000D_", " ", "_x000A_", " ")

func (s *sheetText) readCell() error {
	value, err := s.textThrough("c", s.locate)
	if errors.Is(err, io.EOF) {
		s.text.WriteByte('\n')
	}
	// A few bytes of XML can stand for a long string or many empty cells. A long sheet may be read several times.
	if s.row > maxSheetRows || s.column > maxSheetColumns || s.lister.sheetBytes > 2*maxWorkbookBytes {
		return errLargeWorkbook
	}
	if err != nil || value == "" {
		return err
	}
	if s.isShared {
		i, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || i < 0 || i >= len(s.shared) {
			return errors.New("a cell refers to a shared string that is missing")
		}
		value = s.shared[i]
	}
	before := s.text.Len()
	for ; s.lineEnds < s.row-1; s.lineEnds++ {
		s.text.WriteByte('\n')
		s.tabs = 0
	}
	for ; s.tabs < s.column-1; s.tabs++ {
		s.text.WriteByte('\t')
	}
	s.text.WriteString(oneLine.Replace(value))
	s.lister.sheetBytes += s.text.Len() - before
	return nil
}

// locate follows the rows and cells. Each may state its place, as "7" or "C7",
// and otherwise comes next.
func (s *sheetText) locate(e xml.StartElement) {
	switch e.Name.Local {
	case "row":
		stated, _ := strconv.Atoi(attribute(e, "r"))
		s.row, s.column = max(s.row+1, min(stated, maxSheetRows+1)), 0
	case "c":
		stated := 0
		for _, letter := range strings.ToUpper(strings.Trim(attribute(e, "r"), "0123456789")) {
			stated = min(26*stated+int(letter-'A')+1, maxSheetColumns+1)
		}
		s.column, s.isShared = max(s.column+1, stated), attribute(e, "t") == "s"
	}
}
