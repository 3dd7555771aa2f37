package sensorfile

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/gaitkey/gaitkey/imu/internal/bundle"
	"github.com/gaitkey/gaitkey/imu/internal/rows"
	"github.com/gaitkey/gaitkey/imu/internal/series"
	"github.com/gaitkey/gaitkey/internal/table"
)

var errManyHeaders = fmt.Errorf("it is %w of %d kinds of record", table.ErrLimit, maxHeaders)

// refuse returns an error about the content at a place. The message gives the
// cause, then the cure, and never a reading.
func refuse(place, format string, args ...any) error {
	return fmt.Errorf("%w: %s: %w", series.ErrBadRecording, place, fmt.Errorf(format, args...))
}

// readError explains a failure to get the files or rows at a place.
func readError(place string, err error) error {
	switch {
	case errors.Is(err, series.ErrBadRecording):
		return err
	case errors.As(err, new(bundle.IOError)):
		return fmt.Errorf("reading %s: %w", place, err)
	case errors.Is(err, table.ErrEmpty):
		return refuse(place, "%w; record again, and stop the recording before exporting", err)
	case errors.Is(err, table.ErrNoHeader):
		return refuse(place, "%w that names an accelerometer's x, y and z; export as CSV or JSON with the accelerometer on, "+
			"or name the columns with Options.Columns, as in t,ax,ay,az", err)
	case errors.Is(err, rows.ErrLate):
		return refuse(place, "%w; put those keys first, or export as CSV", err)
	case errors.Is(err, table.ErrLimit), errors.Is(err, rows.ErrSyntax):
		return refuse(place, "%w; export the recording as CSV, one sample a line", err)
	}
	return refuse(place, "%w", bundle.Damaged(err))
}

// inRows writes "1 row" or "2 rows".
func inRows(n int) string {
	if n == 1 {
		return "1 row"
	}
	return strconv.Itoa(n) + " rows"
}

// tally counts the rows that share a fault, and remembers the first.
type tally struct{ rows, firstLine int }

func (t *tally) add(line int) { t.addRun(1, line) }

// addRun counts some rows, the first of which is on a line.
func (t *tally) addRun(rows, line int) { t.rows, t.firstLine = t.rows+rows, cmp.Or(t.firstLine, line) }

// The limits on what is read; past one, reading stops with an error.
const (
	// MaxRateHz is the highest sampling rate.
	MaxRateHz = 10_000
	minRateHz = 10

	maxRows      = 100_000_000         // in one file: 69 hours at 400 Hz
	maxSpan      = 31 * 24 * time.Hour // from the first stamp to any other
	maxTracks    = 64                  // in one export
	maxHeaders   = 256                 // kinds of record in one file
	maxEmptyRows = 1 << 20             // consecutive rows without a reading; a spreadsheet has no more
	maxRestarts  = 100                 // of one clock
)
