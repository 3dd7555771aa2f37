package imu

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gaitkey/gaitkey/imu/internal/bundle"
	"github.com/gaitkey/gaitkey/imu/internal/sensorfile"
	"github.com/gaitkey/gaitkey/imu/internal/series"
)

// Reader yields a recording's samples in time order, in constant memory. It
// gives the other sensors' values at the accelerometer's stamps. Where the
// orientation alone is missing, a sample's is zero.
//
// Some faults, such as a clipped sensor, show only at the end: act on the
// samples once Read has returned io.EOF. A Reader is for one goroutine.
type Reader struct {
	samples   *sensorfile.Reader
	closeFile func() error // acts only once
}

// Report says in plain words how a recording was read. It holds no sensor reading.
type Report struct {
	// Format names the app whose layout was recognised, or is "plain table".
	Format string
	// Span is the accelerometer's last stamp minus its first, dropped samples included.
	Span time.Duration
	// Recognised says where each quantity came from, and in which unit.
	Recognised []string
	// Assumed lists what the file did not state, and what was repaired.
	Assumed []string
	// Dropped lists what was left out, and why.
	Dropped []string
	// Skipped names the files of a folder or zip that could not be read, and are
	// not an app's metadata or other sensors. Dropped says why.
	Skipped []string
}

// Sensors says which fields of each sample hold readings.
func (r *Reader) Sensors() (s Sensors) {
	s.Gyro, s.Orientation = r.samples.Sensors()
	return s
}

// Read returns the next sample, or io.EOF after the last. Any error is final.
func (r *Reader) Read() (Sample, error) {
	s, err := r.samples.Read()
	if err != nil {
		return Sample{}, err
	}
	return Sample{T: series.Duration(s.T), Acc: s.Acc.Axes(), Gyro: s.Gyro.Axes(), Orientation: s.Orientation}, nil
}

// All iterates over the remaining samples. An error, never io.EOF, ends it.
func (r *Reader) All() iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		for {
			s, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			more := yield(s, err)
			if !more || err != nil {
				return
			}
		}
	}
}

// ReadAll returns the remaining samples as a recording, which takes 88 bytes for each.
func (r *Reader) ReadAll() (Recording, error) {
	rec := Recording{Sensors: r.Sensors(), Samples: make([]Sample, 0, r.samples.Buffered())}
	for s, err := range r.All() {
		if err != nil {
			return Recording{}, err
		}
		if len(rec.Samples) == cap(rec.Samples) { // append's own growth, by a quarter, would take a third of the time
			rec.Samples = slices.Grow(rec.Samples, len(rec.Samples))
		}
		rec.Samples = append(rec.Samples, s)
	}
	return rec, nil
}

// Report describes the reading so far. It is complete once Read has returned io.EOF.
func (r *Reader) Report() Report { return Report(r.samples.Report()) }

// Close releases the files that the Reader opened. Read then fails.
func (r *Reader) Close() error {
	r.samples.Close()
	return r.closeFile()
}

// Open reads the whole recording at path: a table, event log or JSON file,
// which may be gzipped, an Excel workbook, or an app's export as a folder or zip.
func Open(path string) (Recording, error) {
	r, err := OpenReader(path, Options{})
	if err != nil {
		return Recording{}, err
	}
	defer r.Close()
	return r.ReadAll()
}

// OpenReader starts reading what [Open] reads. The caller closes the Reader.
func OpenReader(path string, o Options) (*Reader, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return openFile(f, os.DirFS(path), filepath.ToSlash(path), o)
}

// OpenFS is [OpenReader] for a name in fsys.
func OpenFS(fsys fs.FS, name string, o Options) (*Reader, error) {
	folder, err := fs.Sub(fsys, name)
	if err != nil {
		return nil, err
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	return openFile(f, folder, name, o)
}

// NewReader starts reading a file, gzip stream or zip from src, which it does
// not close. Messages call it name. For a live pipe, set [Options.Live].
func NewReader(src io.Reader, name string, o Options) (*Reader, error) {
	return newReader(io.NopCloser(nil), name, o, func() ([]bundle.File, error) { return bundle.Stream(src, name, o.Live) })
}

// openFile takes over f. If that is a folder, its files are in contents.
func openFile(f fs.File, contents fs.FS, name string, o Options) (*Reader, error) {
	return newReader(f, name, o, func() ([]bundle.File, error) {
		if info, err := f.Stat(); err == nil && info.IsDir() {
			return bundle.Folder(contents, name)
		}
		return bundle.Stream(f, name, o.Live)
	})
}

// newReader takes over file, and reads the recording in the files that list finds there.
func newReader(file io.Closer, name string, o Options, list func() ([]bundle.File, error)) (*Reader, error) {
	r := &Reader{closeFile: sync.OnceValue(file.Close)}
	options, err := o.checked()
	if err == nil {
		r.samples, err = sensorfile.Open(list, name, options)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return r, nil
}
