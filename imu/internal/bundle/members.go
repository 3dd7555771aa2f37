package bundle

import (
	"archive/zip"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/internal/table"
)

var (
	tableExtensions = []string{".csv", ".tsv", ".txt"}
	excelExtensions = []string{".xlsx", ".xls"}
	allExtensions   = slices.Concat(tableExtensions, excelExtensions, []string{".json", ".jsonl", ".ndjson", ".log", ".dat", ".zip"})

	errInnerZip = refuse("a zip inside a folder or zip is not read; pass it by its own path")
)

// Folder returns the files in and below a folder, which messages call name.
func Folder(folder fs.FS, name string) ([]File, error) {
	var members []File
	entries := 0
	err := fs.WalkDir(folder, ".", func(p string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case entries > maxEntries:
			return refuse("the folder is over the limit of %d files; pass the one export's folder", maxEntries)
		case err != nil || p == ".":
			return ioError(err)
		case entry.IsDir() && (hidden(p) || strings.Count(p, "/") >= maxDepth):
			return fs.SkipDir
		case !wanted(strings.TrimSuffix(strings.ToLower(p), ".gz")):
			return nil
		}
		open := func() (io.ReadCloser, error) {
			f, err := folder.Open(p)
			if err != nil {
				return nil, ioError(err)
			}
			return unpack(f)
		}
		info, err := fs.Stat(folder, p)
		if err == nil && info.Mode().IsRegular() { // opening a named pipe would block
			members = append(members, File{Name: path.Join(name, p), Reopens: true, Open: open})
		}
		return ioError(err)
	})
	if err != nil {
		return nil, err
	}
	return new(lister).expand(members)
}

// zip returns the files in the zip or workbook f. Their stated sizes can be
// trusted, because archive/zip reads no further.
func (l *lister) zip(src *io.SectionReader, f File) ([]File, error) {
	limited := &limitedAt{src, maxZipDirectory}
	archive, err := zip.NewReader(limited, src.Size())
	if limited.left < 0 {
		return nil, refuse("the zip's list of files is over the limit of %d MB; unpack it and pass the one export's folder", maxZipDirectory>>20)
	} else if archive == nil { // odd member names are no fault: nothing is written
		return nil, Damaged(err)
	}
	limited.left = math.MaxInt64
	isWorkbook := slices.ContainsFunc(archive.File, func(member *zip.File) bool { return member.Name == workbookPart })
	var members []File
	var unpacked float64
	for _, member := range archive.File {
		p := strings.ReplaceAll(member.Name, `\`, "/")
		if !isWorkbook && !wanted(strings.ToLower(p)) {
			continue
		}
		unpacked += float64(member.UncompressedSize64)
		if isBomb(float64(member.CompressedSize64), float64(member.UncompressedSize64)) || isBomb(float64(src.Size()), unpacked) {
			return nil, errBomb
		}
		members = append(members, File{Name: f.Name + "/" + table.Printable(p), Reopens: true, Open: member.Open})
	}
	switch {
	case isWorkbook:
		return l.workbook(archive, f)
	case !f.Alone:
		return nil, errInnerZip
	}
	return l.expand(members)
}

// expand replaces each workbook among a folder's or zip's members with its
// sheets, and leaves out another format's copy of a delimited table.
func (l *lister) expand(members []File) (files []File, err error) {
	if len(members) > maxFiles {
		return nil, errManyFiles
	}
	for _, f := range members {
		stem, ext := splitName(f.Name)
		isCopy := !slices.Contains(tableExtensions, ext) && slices.ContainsFunc(members, func(other File) bool {
			otherStem, otherExt := splitName(other.Name)
			return otherStem == stem && slices.Contains(tableExtensions, otherExt)
		})
		switch {
		case isCopy:
		case ext == ".zip":
			files = append(files, unreadable(f, errInnerZip))
		case slices.Contains(excelExtensions, ext):
			files = append(files, l.sheetsOf(f)...)
		default:
			files = append(files, f)
		}
	}
	if len(files) > maxFiles {
		return nil, errManyFiles
	}
	return files, nil
}

// sheetsOf returns the sheets of a member that is named as a workbook.
func (l *lister) sheetsOf(f File) []File {
	var sheets []File
	src, err := f.Open()
	if err == nil {
		defer src.Close()
		sheets, err = l.inMemory(src, f)
	}
	if err != nil {
		return []File{unreadable(f, err)}
	}
	return sheets
}

// unreadable is a member whose fault waits for Open, since its folder or zip may be whole without it.
func unreadable(f File, err error) File {
	f.Open = func() (io.ReadCloser, error) { return nil, err }
	return f
}

func splitName(name string) (stem, ext string) {
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	ext = path.Ext(name)
	return strings.TrimSuffix(name, ext), ext
}

func wanted(lowerPath string) bool {
	return slices.Contains(allExtensions, path.Ext(lowerPath)) && !hidden(lowerPath)
}

// hidden also covers the "._" copies that macOS adds to a zip, and Excel's "~$" lock files.
func hidden(p string) bool {
	return strings.HasPrefix(path.Base(p), ".") || strings.HasPrefix(path.Base(p), "~$")
}
