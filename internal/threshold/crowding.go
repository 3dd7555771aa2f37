package threshold

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Crowding is estimated by the mean of CrowdingNetworks small networks, as one alone
// depends too much on its random start. Each has a hidden layer of CrowdingUnits.
const (
	CrowdingNetworks = 2
	CrowdingUnits    = 32
)

// SpectrumBands is the length of [Condition.Spectrum].
const SpectrumBands = 12

// CrowdingRaise returns how much nearer than usual strangers would come under the
// default model, if they walked with the phone that gave this network's hidden layer. The judge
// knows a few faults by name; this estimate is for any filter, resonance or bias.
//
// The first units add and the others subtract, each through a smooth ramp that is 0
// at 0. If slopes is not nil, it gets the derivative by each unit.
func CrowdingRaise(hidden, slopes []float64) (raise float64) {
	const adding, bend = 20, 0.05 // bend is the half-width of the ramp's corner
	for i, h := range hidden {
		sign, root := 1.0, math.Sqrt(h*h+bend*bend)
		if i >= adding {
			sign = -1
		}
		raise += sign * (h + root - bend) / 2
		if slopes != nil {
			slopes[i] = sign * (1 + h/root) / 2
		}
	}
	return raise
}

// crowding returns the raise for crowding. It is the same for every model, as the first
// ones were measured to need no more than the default.
func (c *Condition) crowding() float64 {
	if c.Policy.Raise[Pocket] > 0 {
		return 0 // The model was trained off the pocket, and the networks know only pockets.
	}
	mean := 0.0
	for hidden := range slices.Chunk(c.Crowding[:], CrowdingUnits) {
		mean += CrowdingRaise(hidden, nil) / CrowdingNetworks
	}
	// The networks judge only what they were shown, so an odd spectrum costs something in itself.
	// A short walk is allowed more, as its spectrum is noisier.
	oddity := floats.Norm(c.Spectrum[:], 2)/math.Sqrt(SpectrumBands) - c.Noise
	estimate := mean - crowdingIgnored + min(max(oddity-usualOddity, 0)*perOddity, mostForOddity)
	return max(estimate, c.tightness())
}
