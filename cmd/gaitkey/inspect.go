package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/cli"
	"github.com/gaitkey/gaitkey/internal/vec"
)

type inspectCommand struct {
	JSON bool   `help:"Print the result as one JSON object."`
	Plot string `placeholder:"FILE" help:"Draw the readings, the parts that count as walking, and the average stride to a .png or .svg file."`
	extractorFlags
	cli.SensorFlags
	Paths []string `arg:"" name:"path" help:"Recordings of one person: CSV, JSON or .xlsx files, or the folders or zips that an app exports."`
}

func (*inspectCommand) Help() string {
	return `Lists the sensors that were found, what had to be assumed, and which rows were left out. Then it says whether the walking is enough to enrol, and if not, why. Several recordings are judged together, as enroll would use them.

The exit status is 0 if the recordings can be read, even if they cannot be enrolled. A plot shows how the person walks, so keep it as private as the recording.

Examples:

	gaitkey inspect monday.zip tuesday.zip
	gaitkey inspect --plot walk.png --rate 256 untimed.csv`
}

// inspection is the result of inspect.
type inspection struct {
	Format         string   `json:"format"`
	Samples        int      `json:"samples"`
	Seconds        float64  `json:"seconds"`
	RateHz         float64  `json:"rate_hz"`
	Gaps           int      `json:"gaps"`
	Gyro           bool     `json:"gyro"`
	Orientation    bool     `json:"orientation"`
	MedianAcc      float64  `json:"median_acc"`
	WalkingSeconds float64  `json:"walking_seconds"`
	CanEnroll      bool     `json:"can_enroll"`
	Verdict        string   `json:"verdict"`
	Recognised     []string `json:"recognised"`
	Assumed        []string `json:"assumed"`
	Dropped        []string `json:"dropped"`
	// EnrollsGyro is whether a record would use the gyroscope, and Checks are [gaitkey.Quality.Notes].
	EnrollsGyro bool     `json:"enrolls_gyro"`
	Checks      []string `json:"checks"`
}

func (cmd *inspectCommand) Run(c *cli.Console) error {
	e, err := cmd.extractor()
	if err != nil {
		return err
	}
	plot, err := newWalkPlot(cmd.Plot, e)
	if err != nil {
		return err
	}
	walks, err := cli.OpenWalks(cmd.Paths, cmd.ReadOptions())
	if err != nil {
		return err
	}
	stats := sampleStats{tap: func(imu.Sample) {}}
	var sources []gaitkey.Source
	for _, walk := range walks {
		defer walk.Close()
		sources = append(sources, tappedWalk{walk, &stats})
	}
	o := gaitkey.Options{Extractor: e}
	if plot != nil {
		stats.tap, o.Extractor = plot.chart.Add, plot
	}
	quality, err := gaitkey.Assess(sources, o)
	if err == nil && plot != nil {
		err = plot.save()
	}
	if err != nil {
		return err
	}
	result := newInspection(walks, &stats, quality)
	if cmd.JSON {
		return c.JSON(result)
	}
	result.print(c)
	return nil
}

func newInspection(walks []*cli.Input, stats *sampleStats, quality gaitkey.Quality) inspection {
	round := func(x float64) float64 { return math.Round(1000*x) / 1000 }
	in := inspection{
		Samples:        stats.samples,
		RateHz:         round(float64(stats.steps) / max(stats.covered, 1).Seconds()),
		Gaps:           stats.gaps,
		Gyro:           true,
		Orientation:    true,
		MedianAcc:      math.Round(100*vec.Quantile(0.5, stats.lengths.Items)) / 100,
		WalkingSeconds: round(quality.Walking.Seconds()),
		CanEnroll:      quality.Problem == nil,
		Verdict:        cli.InFlags(verdict(quality)),
		Assumed:        []string{}, // [] in JSON, not null
		Dropped:        []string{},
		EnrollsGyro:    quality.Gyro,
		Checks:         append([]string{}, quality.Notes...),
	}
	var formats []string
	for _, walk := range walks {
		report := walk.Report
		if !slices.Contains(formats, report.Format) {
			formats = append(formats, report.Format)
		}
		in.Seconds = round(in.Seconds + report.Span.Seconds())
		in.Gyro = in.Gyro && walk.Sensors().Gyro
		in.Orientation = in.Orientation && walk.Sensors().Orientation
		add := func(list *[]string, notes []string) {
			for _, note := range notes {
				note = cli.InFlags(note)
				if len(walks) > 1 {
					note = walk.Path + ": " + note
				}
				*list = append(*list, note)
			}
		}
		add(&in.Recognised, report.Recognised)
		add(&in.Assumed, report.Assumed)
		add(&in.Dropped, report.Dropped)
	}
	in.Format = strings.Join(formats, ", ")
	return in
}

func verdict(q gaitkey.Quality) string {
	switch {
	case q.Problem != nil:
		return fmt.Sprintf("Cannot be enrolled: %v.", q.Problem)
	case q.Walking < q.Recommended-time.Second:
		return fmt.Sprintf("Enough to enrol. With %.0f s of walking, the record would refuse its owner less often.", q.Recommended.Seconds())
	}
	return "Enough to enrol."
}

func (in inspection) print(c *cli.Console) {
	sensors := "accelerometer"
	if in.Gyro {
		sensors += ", gyroscope"
	}
	if in.Orientation {
		sensors += ", orientation"
	}
	field := func(name string, lines ...string) {
		for _, line := range lines {
			c.Print("%-11s %s", name, line)
			name = ""
		}
	}
	field("Format", in.Format)
	field("Sensors", sensors)
	field("Samples", fmt.Sprintf("%d in %.1f s, at %.1f Hz", in.Samples, in.Seconds, in.RateHz))
	if in.Gaps > 0 {
		field("Gaps", fmt.Sprintf("%d longer than %.1f s", in.Gaps, imu.MaxGap.Seconds()))
	}
	field("Median", fmt.Sprintf("%.2f m/s² of acceleration, with gravity", in.MedianAcc))
	field("Recognised", in.Recognised...)
	field("Assumed", in.Assumed...)
	field("Dropped", in.Dropped...)
	field("Checks", in.Checks...)
	field("Walking", fmt.Sprintf("%.0f s", in.WalkingSeconds))
	c.Print("\n%s", in.Verdict)
}
