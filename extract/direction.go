package extract

import (
	_ "embed" // for the shipped model
	"math"

	"github.com/gaitkey/gaitkey/dtw"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/features/direction"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
)

//go:embed models/direction.json
var directionFile []byte

var directionModel lazyModel

// DirectionModel returns the shipped model of the [Direction] recipe.
func DirectionModel() *Model { return directionModel.load(directionFile, Direction{}) }

// Direction is a [Recipe] that ignores how hard a person walks: the directions
// of acceleration over a cycle, averaged over a segment's cycles once each is
// warped onto the aligned stride, and the log period.
type Direction struct{}

// paceWeight puts the log period on the scale of the directions, for the ridge of the LDA.
const paceWeight = 5

// Name returns "direction".
func (Direction) Name() string { return "direction" }

// Cut returns that of [Stride], which holds two or three whole cycles.
func (Direction) Cut() features.Cut { return Stride{}.Cut() }

// Start implements [Recipe].
func (Direction) Start(imu.Sensors) Describe {
	var analyser direction.Analyser
	warper := dtw.Warper{Cost: dtw.Arc, Band: 1}
	return func(w *Walking) ([]float64, []float64) {
		seg := *w.Segment
		seg.Gyro, seg.Orientation = features.Axes{}, nil // walks with and without them must be comparable
		cycles := analyser.Cycles(nil, &seg, w.Rhythm.Period)
		if len(cycles) == 0 {
			return nil, nil
		}
		ref := directionsOf(&w.Stride)
		var mean direction.Path
		var matched [direction.Points]float64
		for i := range cycles {
			cycle := cycles[i].Acc.Directions()
			cycle = cycle.AlignedTo(&ref, false)
			steps, _ := warper.Path(nil, dtw.Series{Dim: 3, Values: cycle[:]}, dtw.Series{Dim: 3, Values: ref[:]})
			for _, s := range steps {
				matched[s.J]++
				for axis := range 3 {
					mean[3*s.J+axis] += (cycle[3*s.I+axis] - mean[3*s.J+axis]) / matched[s.J]
				}
			}
		}
		mirrored := mean.Mirrored()
		pace := paceWeight * math.Log(w.Rhythm.Period)
		return append(mean[:], pace), append(mirrored[:], pace)
	}
}

func directionsOf(s *stride.Stride) direction.Path {
	var p direction.Path
	for i := range direction.Points {
		for k, axis := range [...]int{features.Forward, features.Left, features.Up} {
			p[3*i+k] = s.Acc[axis].At(2 * math.Pi * float64(i) / direction.Points)
		}
	}
	return p.Directions()
}
