package threshold

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Policy is what one model does about each kind of condition.
type Policy struct {
	// Raise is added to the inverse tanh of the threshold.
	Raise [Kinds]float64 `json:"raise"`
	// Refused marks the positions where the owner would seldom reach a safe threshold.
	Refused [Kinds]bool `json:"refused"`
	// Credit is taken off every raise. The judge gives even a usual pocket some chance
	// of each fault, and the first models' thresholds already allow for such pockets.
	Credit float64 `json:"credit,omitempty"`
	// Allowance is the usual [Condition.Novelty] of a model that was trained off the pocket.
	Allowance float64 `json:"allowance,omitempty"`
}

// Valid reports whether the policy lowers no threshold, and is in range.
func (p *Policy) Valid() bool {
	return floats.Min(p.Raise[:]) >= 0 && floats.Max(p.Raise[:]) < 10 && p.Credit >= 0 && math.Abs(p.Allowance) < 10
}

// worst returns the highest raise of any position.
func (p *Policy) worst() float64 { return floats.Max(p.Raise[:Bag+1]) }

// Welcome adapts a policy for pockets to a model that was trained in other
// positions, whose people have the given novelty. There it is pockets that are unusual.
func (p *Policy) Welcome(positions []Kind, novelty float64) {
	p.Raise[Pocket], p.Allowance = p.Raise[Hip], max(novelty, 0)
	for _, k := range positions {
		p.Raise[k], p.Refused[k] = 0, false
	}
}

// Raise returns what to add to the inverse tanh of the threshold: the policy's raise, or
// that for crowding if it is higher.
func (c *Condition) Raise() float64 { return max(c.PolicyRaise(), c.crowding()) }

// PolicyRaise returns each kind's raise, weighted by its chance. Walking of no known kind
// costs as much as the worst position.
func (c *Condition) PolicyRaise() float64 {
	chances, raises := c.Chances(), c.Policy.Raise[:]
	// A slow gyroscope that the judge has missed has lost little of the signal, and costs half.
	slowUnnoticed := c.Slow * (1 - chances[Gyro10Hz] - chances[Gyro5Hz])
	known := floats.Dot(chances[:], raises) + slowUnnoticed*raises[Gyro5Hz]/2
	return max(known-c.Policy.Credit, c.unknown()*c.Policy.worst())
}

// Raised returns the threshold for a walk in this condition, given that of a usual
// pocket. Strangers look alike only if both walks share a condition, so the
// template's own need not be known.
func (c *Condition) Raised(usual float64) float64 { return raised(usual, c.Raise()) }

// Unrepaired raises the result of [Condition.Raised] further, for a walk that is
// compared with its gyroscope as recorded. Wrong axes, a wrong unit or a long lag
// then cost as much as the worst position.
func (c *Condition) Unrepaired(threshold float64) float64 {
	faulty := min(1, math.Abs(c.Lag)/longLag+c.Reversed+c.Rewired+c.Rescaled)
	return raised(threshold, faulty*max(0, c.Policy.worst()-c.Raise()))
}

func raised(threshold, raise float64) float64 {
	if raise == 0 || math.Abs(threshold) >= 1 {
		return threshold
	}
	return math.Tanh(math.Atanh(threshold) + raise)
}

// Refusal says what was seen, if the positions that the policy refuses are together
// likelier than sure. Otherwise it returns "".
func (c *Condition) Refusal(sure float64) string {
	refused := 0.0
	for k, chance := range c.Chances() {
		if c.Policy.Refused[k] {
			refused += chance
		}
	}
	switch {
	case refused > sure:
		// The judge often takes one of these places for another, so none is singled out.
		return "the phone does not swing with the thigh, as happens in a jacket, a bag or a hand, or on a wrist"
	case c.unknown() > max(sure, sureUnknown):
		return "this is unlike any walking that the model knows"
	}
	return ""
}
