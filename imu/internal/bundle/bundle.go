package bundle

import (
	"bufio"
	"bytes"
	"io"
	"strings"
)

// File is one text file, not yet opened.
type File struct {
	Name    string // as messages show it
	Alone   bool   // the user gave this file, not a folder, zip or workbook that holds it
	Reopens bool   // Open may be called again, to read from the start
	Open    func() (io.ReadCloser, error)
}

// The bytes that each kind of file starts with.
const (
	zipMagic      = "PK\x03\x04"
	gzipMagic     = "\x1f\x8b"
	oldExcelMagic = "\xd0\xcf\x11\xe0"
)

// lister lists one bundle.
type lister struct {
	workbookBytes float64 // what its workbooks unpack to, so far
	sheetBytes    int     // the text that their sheets have given, so far
}

// Stream returns the files in src: itself, or those of a zip or workbook. A
// live source is read once, from front to back, even if it could seek.
func Stream(src io.Reader, name string, live bool) ([]File, error) {
	f := File{Name: name, Alone: true}
	if !live {
		if whole := seekable(src); whole != nil {
			return new(lister).sized(whole, f)
		}
	}
	buffered, start, err := peek(src)
	if start == zipMagic {
		return new(lister).inMemory(buffered, f)
	}
	f.Open = func() (io.ReadCloser, error) { return unpack(io.NopCloser(buffered)) }
	return []File{f}, err
}

// seekable returns what is left of src, if it can be read at any place.
func seekable(src io.Reader) *io.SectionReader {
	f, ok := src.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	from, fromErr := f.Seek(0, io.SeekCurrent)
	to, toErr := f.Seek(0, io.SeekEnd)
	if fromErr != nil || toErr != nil || to <= from { // a device may seek, and have no size
		return nil
	}
	return io.NewSectionReader(f, from, to-from)
}

// sized returns the files in src, which has the name of f.
func (l *lister) sized(src *io.SectionReader, f File) ([]File, error) {
	_, start, err := peek(src)
	if start == zipMagic {
		return l.zip(src, f)
	}
	f.Reopens = true
	f.Open = func() (io.ReadCloser, error) { return unpack(io.NopCloser(io.NewSectionReader(src, 0, src.Size()))) }
	return []File{f}, err
}

// inMemory is [lister.sized] for a source that cannot seek.
func (l *lister) inMemory(src io.Reader, f File) ([]File, error) {
	data, err := io.ReadAll(io.LimitReader(src, maxPipedZip+1))
	if err != nil {
		return nil, Damaged(err)
	}
	if len(data) > maxPipedZip {
		return nil, refuse("a zip or workbook that is piped or packed is over the limit of %d MB; pass it as a file", maxPipedZip>>20)
	}
	return l.sized(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), f)
}

// peek returns a reader of all of src, and the first bytes, which tell its kind.
func peek(src io.Reader) (*bufio.Reader, string, error) {
	buffered := bufio.NewReaderSize(ioReader{src}, 16<<10)
	start, err := buffered.Peek(len(zipMagic))
	if err == io.EOF {
		err = nil
	}
	return buffered, string(start), err
}

// unpack takes over src, and returns the text in it, which may be gzipped.
func unpack(src io.ReadCloser) (io.ReadCloser, error) {
	buffered, start, err := peek(src)
	text := io.Reader(buffered)
	switch {
	case start == oldExcelMagic:
		err = refuse("it is in Excel's old binary format (.xls), or has a password; export as CSV, or save it as CSV or .xlsx")
	case strings.HasPrefix(start, gzipMagic) && err == nil:
		text, err = newGunzip(buffered)
	}
	if err != nil {
		src.Close()
		return nil, Damaged(err)
	}
	return readCloser{text, src}, nil
}

type readCloser struct {
	io.Reader
	io.Closer
}
