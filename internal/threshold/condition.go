package threshold

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Condition is what a model's checks found of the phone's position and sensors, in
// one window or on average over several. The zero value raises no threshold.
type Condition struct {
	// Scores are those of the judge, a classifier of the kinds. Their softmax gives the chances.
	Scores [Kinds]float64
	// Novelty says how unlike a pocket the walking is, and Misfit how badly the repaired
	// gyroscope fits the accelerometer. Each is the log of a squared Mahalanobis
	// distance, scaled so that a usual pocket has 0.
	Novelty, Misfit float64
	// Lag is how late the gyroscope was, in seconds.
	Lag float64
	// These are the shares of the walking in which the gyroscope had the wrong sign,
	// had other axes, had the wrong unit, or gave too few readings.
	Reversed, Rewired, Rescaled, Slow float64

	// Crowding is the hidden layers of some small networks, before their activation, where
	// they are still linear in the stride and so can be averaged. See [CrowdingRaise].
	Crowding [CrowdingNetworks * CrowdingUnits]float64
	// Spectrum is that of what does not repeat between strides, scaled so that attempts
	// on sound phones have mean 0 and variance 1. It is zero where it is not needed or not known.
	Spectrum [SpectrumBands]float64
	// Noise is the part of one window's variance that is left in the mean: 1 over their
	// number, if they weigh the same.
	Noise float64

	// Flat is the log of how much stronger the forward motion is than the upward and the sideways.
	// Quiet is by how much the rattle falls short of [UsualRattle], or 0 where that is not judged.
	// Both are signs of a sensor that is tight on the thigh.
	Flat, Quiet float64

	// Policy is that of the model which made the window.
	Policy Policy
}

// Blend moves c the given part of the way to other.
func (c *Condition) Blend(other *Condition, part float64) {
	blend := func(mean *float64, x float64) { *mean += part * (x - *mean) }
	blendAll := func(means, xs []float64) {
		for i, x := range xs {
			blend(&means[i], x)
		}
	}
	blendAll(c.Scores[:], other.Scores[:])
	blendAll(c.Crowding[:], other.Crowding[:])
	blendAll(c.Spectrum[:], other.Spectrum[:])
	blend(&c.Flat, other.Flat)
	blend(&c.Quiet, other.Quiet)
	blend(&c.Novelty, other.Novelty)
	blend(&c.Misfit, other.Misfit)
	blend(&c.Lag, other.Lag)
	blend(&c.Reversed, other.Reversed)
	blend(&c.Rewired, other.Rewired)
	blend(&c.Rescaled, other.Rescaled)
	blend(&c.Slow, other.Slow)
	c.Noise = (1-part)*(1-part)*c.Noise + part*part*other.Noise
	c.Policy = other.Policy
}

// Chances returns the chance of each kind.
func (c *Condition) Chances() (chances [Kinds]float64) {
	total := floats.LogSumExp(c.Scores[:])
	for k, score := range c.Scores {
		chances[k] = math.Exp(score - total)
	}
	return chances
}

// Position returns the likeliest position. A fault counts as a front pocket.
func (c *Condition) Position() Kind {
	chances := c.Chances()
	chances[Pocket] += floats.Sum(chances[Bag+1:])
	return Kind(floats.MaxIdx(chances[:Bag+1]))
}

// unknown returns the chance that the walking is of no known kind.
func (c *Condition) unknown() float64 {
	return 1 / (1 + math.Exp(unknownSteepness*(math.Log(halfUnknown)+c.Policy.Allowance-c.Novelty)))
}
