package series

import (
	"math"

	"gonum.org/v1/gonum/num/quat"
)

// edgeSeconds is how far a reading stands in for a missing neighbour: at the
// ends of a sensor's signal, and beside its gaps.
const edgeSeconds = 0.05

// Follower gives a sensor's value at the accelerometer's stamps.
type Follower struct {
	IsQuaternion bool
	// Ahead holds the readings that are yet to be passed, in time order. The last
	// Held of them may still be moved, and so are not used.
	Ahead []Event
	Held  int

	behind    Event // the last reading that was passed
	hasBehind bool
}

// Ready counts the readings ahead that are not held.
func (f *Follower) Ready() int { return len(f.Ahead) - f.Held }

// Pass moves past the next reading, and returns it. It is valid until the next call.
func (f *Follower) Pass() *Event {
	f.behind, f.hasBehind, f.Ahead = f.Ahead[0], true, f.Ahead[1:]
	return &f.behind
}

// Reaches passes the readings before t, and reports whether any is left.
func (f *Follower) Reaches(t float64) bool {
	for f.Ready() > 0 && f.Ahead[0].T < t {
		f.Pass()
	}
	return f.Ready() > 0
}

// Restart forgets the readings that were passed, so that time may step back.
func (f *Follower) Restart() { f.hasBehind = false }

var silence Event

// At returns the value at t, which must not decrease, or zeros and false if the
// sensor was silent then. The value is for reading only, and valid until the next
// call. Readings that share a stamp pair off in order, as in their rows.
func (f *Follower) At(t float64) (e *Event, ok bool) {
	before, after := math.Inf(1), math.Inf(1)
	if f.Reaches(t) {
		after = f.Ahead[0].T - t
	}
	if f.hasBehind {
		before = t - f.behind.T
	}
	switch {
	case after == 0:
		f.Pass()
	case before+after <= MaxGap.Seconds():
		f.moveTowards(f.Ahead[0], before/(before+after), t)
	case before <= edgeSeconds:
	case after <= edgeSeconds:
		return &f.Ahead[0], true
	default:
		return &silence, false
	}
	return &f.behind, true
}

// moveTowards slides the reading behind a fraction of the way to the next one.
func (f *Follower) moveTowards(next Event, fraction, t float64) {
	from, to := &f.behind.V, next.V
	sign := 1.0
	if f.IsQuaternion && from[0]*to[0]+from[1]*to[1]+from[2]*to[2]+from[3]*to[3] < 0 {
		sign = -1 // q and −q are one rotation
	}
	for i := range from {
		from[i] += fraction * (sign*to[i] - from[i])
	}
	f.behind.T = t
	if f.IsQuaternion {
		f.behind.V, _ = Rotation(f.behind.Quaternion())
	}
}

// Event is one sensor's reading at one time.
type Event struct {
	T    float64
	V    [4]float64 // x, y, z, and for a quaternion w
	Line int        // where a file has it
}

// Vec returns the reading of a sensor with three axes.
func (e *Event) Vec() Vec { return Vec{e.V[0], e.V[1], e.V[2]} }

// Quaternion returns the reading of an orientation sensor.
func (e *Event) Quaternion() quat.Number {
	return quat.Number{Real: e.V[3], Imag: e.V[0], Jmag: e.V[1], Kmag: e.V[2]}
}
