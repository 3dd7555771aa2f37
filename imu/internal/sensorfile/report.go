package sensorfile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey/imu/internal/series"
	"github.com/gaitkey/gaitkey/internal/table"
)

// Report is that of package imu, which documents it.
type Report struct {
	Format                                string
	Span                                  time.Duration
	Recognised, Assumed, Dropped, Skipped []string
}

// notes is a list of sentences without repeats: sensors that share a table
// share its faults.
type notes []string

func (n *notes) add(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// addRows notes the rows of a section that had a fault, if any did.
func (n *notes) addRows(t tally, s *section, fault string) {
	if t.rows > 0 {
		n.add("%s %s (first: %s)", inRows(t.rows), fault, path.Base(s.source.At(t.firstLine)))
	}
}

// Report describes the reading so far.
func (r *Reader) Report() Report {
	var recognised notes
	assumed, dropped := slices.Clone(r.assumed), slices.Clone(r.dropped)
	accRole := "accelerometer"
	if r.gravity != nil {
		accRole = "acceleration without gravity"
	} else if r.restoresGravity {
		accRole = "acceleration without gravity, restored by the orientation"
	}
	roles := map[*track]string{r.acc: accRole, r.gravity: "gravity, added to it", r.gyro: "gyroscope", r.orientation: "orientation"}
	for _, t := range r.chosen() {
		unit := &t.Unit
		if t == r.gyro && r.judge != nil {
			unit, _ = r.judge.unit()
			assumed.add("the gyroscope is in %s, going by the size of its readings (Options.GyroUnit overrules)", unit.Symbol)
		}
		if unit.Known() {
			roles[t] += ", in " + unit.Symbol
		}
		recognised.add("%s: %s", roles[t], t.place())
		t.describeRepairs(&assumed, &dropped)
	}
	lead := r.acc.section
	if r.acc.scale < 0 {
		recognised.add("sign: Apple's, turned into Android's")
	}
	if r.acc.Clock >= 0 {
		recognised.add("time: %s", table.Printable(lead.Names[r.acc.Clock]))
	}

	r.health.describe(lead, &assumed)

	if r.gyro == nil || r.gyro.section != lead || r.gyro.empty.rows == 0 {
		dropped.addRows(r.acc.empty, lead, "without an accelerometer reading")
	}
	if r.gravity != nil || r.restoresGravity {
		dropped.addRows(r.unpaired, lead, "from a time when another sensor was silent")
	} else {
		dropped.addRows(r.unpaired, lead, "from a time when the gyroscope was silent, which Options.NoGyro keeps")
	}
	dropped.addRows(r.tooLarge, lead, "with a gyroscope reading that is out of range")
	skipped := r.noteSkipped(&dropped)

	return Report{
		Format: cmp.Or(r.acc.device, lead.App.Name), Span: series.Duration(r.acc.timeline.newest) - series.Duration(r.acc.timeline.first),
		Recognised: recognised, Assumed: assumed, Dropped: dropped, Skipped: skipped,
	}
}

func (t *track) describeRepairs(assumed, dropped *notes) {
	for _, note := range t.assumptions {
		assumed.add("%s", note)
	}
	s := t.section
	assumed.addRows(t.timeline.reordered, s, "sorted into time order")
	assumed.addRows(t.timeline.resets, s, "taken to follow a gap, because the clock starts again")
	assumed.addRows(t.filled, s, "with a key left out, which was taken as zero")
	dropped.addRows(t.bad, s, "with "+t.fault)
	dropped.addRows(t.timeline.dropped, s, "with a stray or late time stamp")
	dropped.addRows(t.idle, s, "of zeros from before the sensor started")
	dropped.addRows(s.headers, s, "repeating the header")
	if s.source.cutLine > 0 {
		dropped.add("the last line, which is cut short (%s)", path.Base(s.source.At(s.source.cutLine)))
	}
}
