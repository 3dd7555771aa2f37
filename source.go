package gaitkey

import (
	"iter"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
)

// Source is a recording that is read sample by sample, so that its length costs
// no memory. An [*imu.Reader] is one.
//
// Sources are read one after another. Each gets one call of Sensors and then one
// range over All, so it may open a file in the first and close it in the second.
type Source interface {
	Sensors() imu.Sensors
	All() iter.Seq2[imu.Sample, error]
}

// Walks are recordings in memory, or any sources.
type Walks interface{ []imu.Recording | []Source }

func sourcesOf[W Walks](walks W) []Source {
	if recordings, ok := any(walks).([]imu.Recording); ok {
		return Recordings(recordings...)
	}
	return any(walks).([]Source)
}

// Files returns the recordings at some paths, in any layout that [imu.Open]
// reads. Each is open only while it is read.
func Files(paths ...string) []Source {
	sources := make([]Source, len(paths))
	for i, path := range paths {
		sources[i] = &evidence.File{Path: path}
	}
	return sources
}

// Recordings returns recordings in memory as sources.
func Recordings(walks ...imu.Recording) []Source {
	sources := make([]Source, len(walks))
	for i, walk := range walks {
		sources[i] = inMemory{walk}
	}
	return sources
}

type inMemory struct{ imu.Recording }

func (m inMemory) Sensors() imu.Sensors { return m.Recording.Sensors }
