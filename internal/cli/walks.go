package cli

import (
	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
)

// Input is a recording that the user named.
type Input = evidence.File

// OpenWalks checks that each path starts as a recording does, so that a slip
// shows before any long work. With an error it returns only the recording that gave it.
func OpenWalks(paths []string, o imu.Options) ([]*Input, error) {
	walks := make([]*Input, len(paths))
	for i, path := range paths {
		walks[i] = &Input{Path: path, Options: o}
		if err := walks[i].Open(); err != nil {
			return walks[i : i+1], err
		}
		if i > 0 && !walks[i].IsPipe() { // The first is about to be read.
			walks[i].Close()
		}
	}
	return walks, nil
}

// Walks returns the recordings at paths. Each tells the user what was left out of it,
// once it has been read. If one does not open, its error comes in place of the first sample.
func (c *Console) Walks(paths []string, o imu.Options) (sources []gaitkey.Source) {
	walks, _ := OpenWalks(paths, o) // The recording gives its error again when it is read.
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
