package learned

import (
	"fmt"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/extract/learned/internal/neural"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
)

// What a network may read, as the Input of its neural.Architecture.
const (
	// inputSignal is the readings themselves, as in the paper, along up, forward and left.
	inputSignal = "signal"
	// inputStride is the mean stride of those readings, repeated at its own pace.
	// It has less noise, and shows less of the phone that recorded it.
	inputStride = "stride"
)

// A network's weights are of use only with these.
const (
	// segmentSamples of a clip's 200, one in step, span 3.4 s and leave room to vary the pace.
	segmentSamples = 100
	step           = 1.7
	// The scales bring m/s² and rad/s to a spread near 1.
	accScale, gyroScale = 0.3, 1
)

var scales = [...]float64{accScale, gyroScale}

// cut is 4 s of walking every second.
var cut = features.Cut{RateHz: 50, Length: 200, Hop: 50}

// clipOf returns a segment of walking as a network of the given shape reads it.
// Without a gyroscope among the sensors, any channels for one are zero.
func clipOf(a neural.Architecture, s imu.Sensors, w *extract.Walking) neural.Clip {
	clip, read := neural.Clip{Samples: make([]float32, cut.Length*a.Channels)}, a.Channels
	if !s.Gyro {
		read = 3
	}
	if a.Input == inputStride {
		repeatStride(clip.Samples, a.Channels, read, w)
	} else {
		smoothSignal(clip.Samples, a.Channels, read, w)
	}
	return clip
}

// eachWalking calls emit with each segment of walking in every nth sample of r.
func eachWalking(r imu.Recording, nth int, emit func(*extract.Walking)) error {
	push := stride.CutWalking(r.Sensors, cut, emit)
	for i := 0; i < len(r.Samples); i += nth {
		if err := r.Samples[i].Check(r.Sensors); err != nil {
			return fmt.Errorf("sample %d: %w", i+1, err)
		}
		push(r.Samples[i])
	}
	return nil
}
