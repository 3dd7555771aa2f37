package threshold

// tightness returns the raise for a sensor that is tight on the thigh, as under a strap or in
// leggings. A pocket lets the phone sit and swing in a way of its own, which helps to tell
// people apart. Without that they look alike.
//
// A sensor that is held low on the thigh swings far and cannot flap, so its motion is flat. One
// that is held higher up moves as a pocket does, but does not rattle. The clearer sign counts.
func (c *Condition) tightness() float64 {
	flat := min((c.Flat-usualFlat)*perFlat, mostForFlat)
	quiet := min(c.Quiet*perQuiet, mostForQuiet)
	return max(flat, quiet)
}
