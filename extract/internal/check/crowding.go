package check

import (
	_ "embed" // for the shipped network
	"math"
	"sync"

	"github.com/gaitkey/gaitkey/extract/internal/packed"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
)

// Crowding is the hidden layer of the networks behind [threshold.CrowdingRaise]. It is
// no part of a model's file, so that it also protects records on earlier models.
type Crowding struct {
	// Reference is the stride that each is aligned to first.
	Reference packed.Floats `json:"reference"`
	// Acc and Gyro have a row of weights for each unit.
	Acc  packed.Floats `json:"acc"`
	Gyro packed.Floats `json:"gyro"`
	// Spectrum takes [ShapeIn] of sound phones to mean 0 and variance 1, row by row.
	Spectrum packed.Floats `json:"spectrum"`
}

// crowdingFile is made by extract's TestTheCorpusRebuildsTheCrowding.
//
//go:embed crowding.json
var crowdingFile []byte

var shippedCrowding = sync.OnceValue(func() *Crowding { return packed.MustParse[*Crowding](crowdingFile) })

// estimateCrowding fills in the crowding of some walking, whose repaired stride is s. The
// networks read all its harmonics, the size of gravity, which shows a bias, and the
// spectrum of the remainder, which shows a filter.
func (c *Checker) estimateCrowding(v *Verdict, s stride.Stride, w *stride.Walking) {
	if c.reference != c.crowdingReference {
		s.Align(&c.crowdingReference)
	}
	const all = stride.Harmonics
	c.features = depth{all, all, all, all}.appendFeatures(c.features[:0], &s, c.gyro, v.Condition.Misfit)
	c.features = append(c.features, s.Gravity, math.Abs(s.Gravity-imu.Gravity))
	c.features = c.spectrum.appendFeatures(c.features, w)
	v.Reading = c.features

	weights := shippedCrowding().Acc
	if c.gyro {
		weights = shippedCrowding().Gyro
	}
	apply(v.Condition.Crowding[:], weights, v.Reading)
	v.Condition.Flat = flatness(&s)
	// A gyroscope keeps strangers far enough away, and the usual spectrum of slow strides is not known.
	if !c.gyro && !w.Rhythm.Slow(w.RateHz) {
		apply(v.Condition.Spectrum[:], shippedCrowding().Spectrum, ShapeIn(v.Reading))
		v.Condition.Quiet = quietIn(v.Reading)
	}
}

// flatness returns [threshold.Condition.Flat] of an aligned stride. It leaves out the
// first harmonic, in which the swing of a low sensor and the tilt of gravity cancel.
func flatness(s *stride.Stride) (flat float64) {
	const first, last = 2, 5
	for k := first - 1; k < last; k++ {
		size := func(axis int) float64 { return logSize(s.Acc[axis][k], accNoise) }
		flat += size(features.Forward) - (size(features.Up)+size(features.Left))/2
	}
	return flat / (last - first + 1)
}
