package stride

import (
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/imu"
)

// Walking is a segment of walking, and what is known of it already. It is valid
// during one call, and must not be changed.
type Walking struct {
	*features.Segment
	Rhythm features.Rhythm
	// Stride is aligned to the model's mean.
	Stride Stride
}

// CutWalking returns a function that takes samples and calls emit with each
// segment of walking.
func CutWalking(s imu.Sensors, cut features.Cut, emit func(*Walking)) (push func(imu.Sample)) {
	var analyser Analyser
	var w Walking
	return features.NewCutter(s, cut, func(seg *features.Segment) {
		if w.Rhythm = features.RhythmOf(seg.Acc, seg.RateHz); w.Rhythm.Walking() {
			w.Segment, w.Stride = seg, analyser.Analyse(seg, w.Rhythm.Period)
			if w.Rhythm.Slow(seg.RateHz) {
				w.Stride.quicken()
			}
			emit(&w)
		}
	}).Push
}
