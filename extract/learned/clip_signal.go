package learned

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/features"
)

// cutoffHz trades the detail of a heel strike for seeing the same walk at 20 Hz as at 100.
const cutoffHz = 10

// smoothing is a low-pass filter: a sinc under a Hann window, with a gain of 1.
var smoothing = func() []float64 {
	const reach = 6
	taps := make([]float64, 2*reach+1)
	for i := range taps {
		taps[i] = 1
		if x := 2 * math.Pi * cutoffHz / cut.RateHz * float64(i-reach); x != 0 {
			taps[i] = math.Sin(x) / x
		}
	}
	taps = window.Hann(taps)[1 : 2*reach]
	floats.Scale(1/floats.Sum(taps), taps)
	return taps
}()

// smoothSignal fills the first channels of an inputSignal clip, as many as are read. They
// are the readings along up, forward and left, smoothed and without their mean.
func smoothSignal(dst []float32, channels, read int, w *extract.Walking) {
	frame, framed, edge := features.FrameOf(w.Acc), features.NewAxes(cut.Length), len(smoothing)/2
	for sensor, signal := range []features.Axes{w.Acc, w.Gyro}[:read/3] {
		frame.Project(framed, signal)
		for axis, mean := range framed.Mean() {
			x := framed[axis]
			padded := slices.Concat(slices.Repeat(x[:1], edge), x, slices.Repeat(x[len(x)-1:], edge))
			for t := range x {
				smooth := floats.Dot(smoothing, padded[t:][:len(smoothing)])
				dst[t*channels+3*sensor+axis] = float32((smooth - mean) * scales[sensor])
			}
		}
	}
}
