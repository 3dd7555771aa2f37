package evidence

import (
	"fmt"
	"iter"
	"os"

	"github.com/gaitkey/gaitkey/imu"
)

// File is the [Source] at a path. It holds memory and descriptors only while it is
// being read, so a caller may have thousands.
type File struct {
	Path    string
	Options imu.Options
	// Report says how it was read. It is complete once All has run to the end.
	Report imu.Report
	// AfterReading, if set, is called each time that All ends.
	AfterReading func()

	sensors *imu.Sensors // nil until it has been opened
	reader  *imu.Reader  // nil while it is closed
	failure error        // why it did not open, kept since a pipe cannot be tried again
}

// IsPipe reports whether the file can be read only once.
func (f *File) IsPipe() bool {
	info, err := os.Stat(f.Path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// Open reads the start of the file, unless it is open. Sensors and All call it.
func (f *File) Open() error {
	switch {
	case f.reader != nil || f.failure != nil:
		return f.failure
	case f.sensors != nil && f.IsPipe():
		return fmt.Errorf("%s is a pipe, and has to be read twice; save it to a file", f.Path)
	}
	f.reader, f.failure = imu.OpenReader(f.Path, f.Options)
	if f.failure != nil {
		return f.failure
	}
	if f.sensors != nil && *f.sensors != f.reader.Sensors() {
		return fmt.Errorf("%s changed while it was being read; stop the recording first", f.Path)
	}
	f.sensors = new(f.reader.Sensors())
	return nil
}

// Sensors implements [Source]. If the file does not open, All gives the error, and
// the file claims a gyroscope, so that nobody complains of a missing one first.
func (f *File) Sensors() imu.Sensors {
	if f.sensors == nil && f.Open() != nil {
		return imu.Sensors{Gyro: true}
	}
	return *f.sensors
}

// All implements [Source]. Each call reads from the start.
func (f *File) All() iter.Seq2[imu.Sample, error] {
	return func(yield func(imu.Sample, error) bool) {
		if f.AfterReading != nil {
			defer f.AfterReading()
		}
		defer f.Close()
		if err := f.Open(); err != nil {
			yield(imu.Sample{}, err)
			return
		}
		f.reader.All()(yield)
	}
}

// Close releases the recording's files, if they are open.
func (f *File) Close() {
	if f.reader != nil {
		f.Report = f.reader.Report()
		f.reader.Close()
		f.reader = nil
	}
}
