package cli

import (
	"iter"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
)

// Input is a recording that the user named.
type Input = evidence.File

// OpenWalks checks that each path starts as a recording does, so that a slip
// shows before any long work.
func OpenWalks(paths []string, o imu.Options) ([]*Input, error) {
	walks := make([]*Input, len(paths))
	for i, path := range paths {
		walks[i] = &Input{Path: path, Options: o}
		if err := walks[i].Open(); err != nil {
			return nil, err
		}
		if i > 0 && !walks[i].IsPipe() { // The first is about to be read.
			walks[i].Close()
		}
	}
	return walks, nil
}

// Walks returns the recordings at paths. Each tells the user what was left out of it,
// once it has been read. If [OpenWalks] fails, its error comes in place of the first sample.
func (c *Console) Walks(paths []string, o imu.Options) (sources []gaitkey.Source) {
	walks, err := OpenWalks(paths, o)
	if err != nil {
		return []gaitkey.Source{unreadable{err}}
	}
	for _, w := range walks {
		w.AfterReading = func() {
			for _, dropped := range w.Report.Dropped {
				c.Say("%s: left out %s", w.Path, dropped)
			}
		}
		sources = append(sources, w)
	}
	return sources
}

// unreadable is a source that gives only an error. It claims a gyroscope, so that
// nobody complains of a missing one first.
type unreadable struct{ err error }

func (unreadable) Sensors() imu.Sensors { return imu.Sensors{Gyro: true} }

func (u unreadable) All() iter.Seq2[imu.Sample, error] {
	return func(yield func(imu.Sample, error) bool) { yield(imu.Sample{}, u.err) }
}
