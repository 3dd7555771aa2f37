package threshold

// Tightness holds the signs of a sensor that is tight on the thigh, as under a strap or in
// leggings. A pocket lets the phone sit and swing in a way of its own, which helps to tell
// people apart. Without that they look alike. The zero value shows neither sign.
type Tightness struct {
	// Flat is the log of how much stronger the forward motion is than the upward and the
	// sideways. It is high for a sensor that is held low on the thigh, and cannot flap.
	Flat float64
	// Quiet is by how much the rattle falls short of [UsualRattle]. It is 0 where that is not judged.
	Quiet float64
}

// raise returns what the clearer of the two signs adds to the threshold.
func (t Tightness) raise() float64 {
	flat := min((t.Flat-usualFlat)*perFlat, mostForFlat)
	quiet := min(t.Quiet*perQuiet, mostForQuiet)
	return max(flat, quiet)
}
