package training

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/gaitkey/gaitkey/extract/internal/check"
	"github.com/gaitkey/gaitkey/extract/internal/packed"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

// FitCrowding learns the networks behind [threshold.CrowdingRaise], for strides that
// are aligned to reference, and the usual shape of the spectrum. The first sites teach
// the networks for an accelerometer alone, and the second those with a gyroscope.
func FitCrowding(reference packed.Floats, sites [2][]Site) (*check.Crowding, error) {
	c := &check.Crowding{Reference: reference}
	// With a gyroscope there are nearly twice the features, so a network would sooner learn its people by heart.
	weights, ridges := []*packed.Floats{&c.Acc, &c.Gyro}, []float64{0.005, 0.03}
	return c, parallel.For(len(weights), func(i int) error {
		gyro, rng := i == 1, rand.New(rand.NewPCG(1, 2))
		lessons, err := drawLessons(sites[i], gyro, rng)
		if err == nil && !gyro {
			c.Spectrum, err = fitSpectrum(lessons)
		}
		if err != nil {
			return err
		}
		for range threshold.CrowdingNetworks {
			network, err := fitNetwork(lessons, ridges[i], rng)
			if err != nil {
				return err
			}
			*weights[i] = append(*weights[i], network...)
		}
		return nil
	})
}

// fitSpectrum returns the whitening of the spectra of sound phones in pockets.
func fitSpectrum(lessons []lesson) ([]float64, error) {
	var shapes [][]float64
	for _, l := range lessons {
		if l.sound && !l.strapped {
			shapes = append(shapes, check.ShapeIn(l.features))
		}
	}
	return whiteningOf(shapes, 0.001)
}

// fitNetwork returns the hidden layer's weights. Its loss stands for false accepts, which
// grow exponentially as the raise falls short, plus a price on a raise that is too high:
// steep on a sound phone, where it turns owners away, and slight on a distorted one.
func fitNetwork(lessons []lesson, ridge float64, rng *rand.Rand) ([]float64, error) {
	const (
		// A raise that is short by scale multiplies the false accepts by e. Past steepest
		// such steps the loss grows only linearly, so that no single lesson rules the fit.
		scale, steepest = 0.1, 2
		// A strapped sensor lies in between, since some sound pockets look like one.
		soundPrice, strappedPrice, price = 5.0, 1.0, 0.3
		// A lesson that clearly needs a raise may have this much more for free.
		free = 0.2
		// Beyond this raise hardly an owner gets in either.
		highestNeed = 1.2
		bend        = 0.03 // smooths the corner where the price begins
		steps       = 400
	)
	loss := func(i int, hidden []float64) float64 {
		need, raise := min(lessons[i].need, highestNeed), threshold.CrowdingRaise(hidden, hidden)
		short := (need - raise) / scale
		accepts := math.Exp(min(short, steepest))
		over, perUnit := raise-max(need, 0), price
		if lessons[i].sound {
			over, perUnit = raise, soundPrice
		} else if need > scale {
			over -= free
		}
		if lessons[i].strapped {
			perUnit = strappedPrice
		}
		root := math.Hypot(over, bend)
		floats.Scale(perUnit*(1+over/root)/2-accepts, hidden)
		return perUnit*(over+root)/2 + scale*accepts*(1+max(short-steepest, 0))
	}
	var rows [][]float64
	for _, l := range lessons {
		rows = append(rows, l.features)
	}
	start := make([]float64, threshold.CrowdingUnits*len(rows[0]))
	for i := range start {
		start[i] = 0.01 * rng.NormFloat64()
	}
	weights, err := minimise(stack(rows), start, ridge*float64(len(rows)), &optimize.Settings{MajorIterations: steps}, loss)
	if err != nil {
		return nil, err
	}
	// Rounding moves a raise by about 0.01, and makes the compressed file less than half as large.
	rounded := weights.RawMatrix().Data
	for i, w := range rounded {
		rounded[i] = math.Round(1024*w) / 1024
	}
	return rounded, nil
}
