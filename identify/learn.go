package identify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/classify/gallery"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/vec"
)

const maxPeople = 500

// Person is somebody to learn.
type Person struct {
	Name string
	// Walks must hold as much walking as an enrolment needs. If only some of a group's
	// walks have a gyroscope, all are read a second time without it. The sources of
	// [gaitkey.Files] and [gaitkey.Recordings] allow that.
	Walks []gaitkey.Source
	// Paths says where [Folder] found each of the Walks, so that you can read them
	// with sources of your own instead. Learn ignores it.
	Paths []string
}

// Options are the settings of [Learn]. The zero value is recommended.
type Options struct {
	// Extractor is nil for the default.
	Extractor extract.Extractor
	// NoGyro leaves the gyroscope out. Otherwise it is used if every walk has one that works.
	NoGyro bool
	// Progress, if set, is called after each person, one call at a time.
	Progress func(done, total int)
}

// Learn returns the group of the given people, in memory that does not grow with
// their walks. If anyone's walks could not enrol, the error names them and wraps the reasons.
func Learn(ctx context.Context, people []Person, o Options) (*Group, error) {
	g := &Group{}
	for _, p := range people {
		g.names = append(g.names, p.Name)
	}
	if err := checkNames(g.names); err != nil {
		return nil, err
	}
	if o.Extractor == nil {
		o.Extractor = extract.Default()
	}
	judge := evidence.Judge{Extractor: o.Extractor, Sensors: imu.Sensors{Gyro: !o.NoGyro}}
	members, err := enrollAll(ctx, judge, people, o.Progress)
	if errors.Is(err, gaitkey.ErrMissingSensor) && judge.Sensors.Gyro {
		judge.Sensors.Gyro = false
		members, err = enrollAll(ctx, judge, people, o.Progress)
	}
	if err != nil {
		return nil, err
	}
	g.gallery, err = gallery.Fit(judge.Extractor, judge.Sensors, members)
	if err != nil {
		return nil, err
	}
	return g, nil
}

// enrollAll returns a member for each person, or an error that names all who cannot
// enrol. A walk that cannot be read stops it at once.
func enrollAll(ctx context.Context, j evidence.Judge, people []Person, progress func(done, total int)) ([]gallery.Member, error) {
	members, refusals := make([]gallery.Member, len(people)), make([]error, len(people))
	step := parallel.Counter(len(people), progress)
	err := parallel.For(len(people), func(i int) error {
		recordings, err := readEach(ctx, j, people[i].Walks)
		defer vec.WipeAll(recordings)
		if err != nil {
			return fmt.Errorf("%s: %w", people[i].Name, err)
		}
		members[i], err = gallery.NewMember(j.Extractor, j.Sensors, recordings)
		if err != nil {
			refusals[i] = fmt.Errorf("%s: %w", people[i].Name, err)
		}
		step()
		return ctx.Err()
	})
	return members, cmp.Or(err, errors.Join(refusals...))
}

// readEach judges each walk by itself. A gyroscope that is of no use counts as missing.
func readEach(ctx context.Context, j evidence.Judge, walks []gaitkey.Source) (recordings []evidence.Recording, err error) {
	recordings, err = evidence.ReadEach(ctx, j, walks, (*evidence.Collector).Recording)
	for i, r := range recordings {
		if fault := r.Sensed.GyroFault(); err == nil && j.Sensors.Gyro && fault != "" {
			err = evidence.Numbered(fmt.Errorf("%w: %s", gaitkey.ErrMissingSensor, fault), i, len(walks))
		}
	}
	return recordings, err
}

func checkNames(names []string) error {
	if len(names) == 0 || len(names) > maxPeople {
		return fmt.Errorf("a group has 1 to %d people, and this one has %d", maxPeople, len(names))
	}
	for i, name := range names {
		if strings.TrimSpace(name) == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
			return fmt.Errorf("%q is not a name: it must be text on one line", name)
		}
		if slices.ContainsFunc(names[:i], func(other string) bool { return strings.EqualFold(other, name) }) {
			return fmt.Errorf("%q is named twice; put all of a person's walks together", name)
		}
	}
	return nil
}
