package sensorfile

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/imu/internal/bundle"
	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/rows"
	"github.com/gaitkey/gaitkey/internal/table"
)

// Options are those of package imu, checked, with counts as one more unit.
type Options struct {
	RateHz                      float64
	AccUnit, GyroUnit, TimeUnit header.Unit
	Columns                     []string
	Sign                        header.Sign
	NoGyro, Live                bool
}

// export is the files of one recording.
type export struct {
	Options
	plan
	name    string
	sources []*source
	tracks  []*track
	stated  header.Sign // by the app's metadata
}

// Open surveys the files of the recording that messages call name, and plans how to read them.
func Open(list func() ([]bundle.File, error), name string, o Options) (*Reader, error) {
	r := &Reader{export: export{Options: o, name: name}}
	err := r.surveyAll(list)
	if err == nil {
		err = r.choose()
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	r.start()
	return r, nil
}

func (e *export) surveyAll(list func() ([]bundle.File, error)) error {
	files, err := list()
	if err != nil {
		return readError(e.name, err)
	}
	for _, f := range files {
		if err := e.survey(f); err != nil {
			return err
		}
	}
	if len(e.tracks) > 0 {
		return nil
	}
	for _, s := range e.sources {
		if len(files) == 1 || !s.lacksHeader() {
			return readError(s.File.Name, s.fault)
		}
	}
	return readError(e.name, table.ErrNoHeader)
}

// survey adds one file's tracks to the export. A file without any is no fault
// yet, whatever is wrong with it: exports hold all kinds.
func (e *export) survey(f bundle.File) error {
	before := len(e.tracks)
	s := e.newSource(rows.NewReader(f, e.Columns, e.Live))
	err := s.survey()
	if s.Misread() {
		s.Close()
		e.tracks, *s = e.tracks[:before], source{Reader: s.Again(), export: e}
		err = s.survey()
	}
	// Among equals, the choice must not depend on the order of JSON's keys.
	slices.SortStableFunc(e.tracks[before:], func(a, b *track) int { return cmp.Compare(a.section.key, b.section.key) })
	if len(e.tracks) == before {
		s.fault = cmp.Or(err, table.ErrNoHeader)
	}
	mayHoldSign := s.Sensor == rows.Metadata && !s.IsJSON && !s.lacksHeader() && !errors.Is(err, table.ErrLimit)
	if err != nil && (s.fault == nil || mayHoldSign || errors.As(err, new(bundle.IOError))) {
		return readError(s.At(s.Row.Line), err)
	}
	return nil
}

// kept counts the readings that the survey holds.
func (e *export) kept() (n int) {
	for _, t := range e.tracks {
		n += len(t.raw)
	}
	return n
}

// takeMetadata takes Sensor Logger's metadata. Versions before 1.29 have no standardisation.
func (e *export) takeMetadata(r *rows.Row) {
	value := func(name string) string {
		return table.At(r.Cells, slices.IndexFunc(r.Names, func(n string) bool { return header.Squash(n) == name }))
	}
	e.stated = cmp.Or(header.SignOf(value("platform")), e.stated)
	if strings.EqualFold(value("standardisation"), "true") {
		e.stated = header.Android
	}
}

var notesFileName = regexp.MustCompile(`readme|notes?$|licen[cs]e|label|annotation|^meta|^sheet\d$`)

// noteSkipped names the unread files that the user may have meant as part of the
// recording, and notes why each was not read. Beside a file named for its sensor,
// only the motion sensors' files count, because such apps write one for every
// sensor and more.
func (e *export) noteSkipped(dropped *notes) (names []string) {
	chosen := e.acc.section.name()
	for _, s := range e.sources {
		label := header.SensorOfFile(s.File.Name, false)
		sensor := header.Named(label)
		isStray := sensor == header.Unnamed && header.Named(header.SensorOfFile(chosen, false)) == header.Unnamed && !notesFileName.MatchString(label)
		isWanted := isStray || sensor.IsMotion() && (sensor != header.Gyro || !e.NoGyro)
		if s.fault != nil && isWanted && path.Dir(s.File.Name) == path.Dir(chosen) {
			names = append(names, s.File.Name)
			why := s.fault.Error()
			if errors.Is(s.fault, table.ErrNoHeader) {
				why = "no header names a motion sensor"
			}
			dropped.add("%s: %s", path.Base(s.File.Name), why)
		}
	}
	return names
}
