package neural

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// Clip is a stretch of one person's walking, longer than a segment. Training
// cuts segments from anywhere in it, so they overlap by any amount.
type Clip struct {
	// Person counts from 0.
	Person int
	// Samples holds a row of Channels values for each instant: acceleration
	// along up, forward and left, and then any rates of turn about those axes.
	Samples []float32
}

// Middle fills segment from the middle of the clip, whose rows have so many
// channels, taking one sample in step. This is how a trained network expects
// its input. Mirror gives the walk's mirror image instead.
func (c Clip) Middle(segment []float32, channels int, step float64, mirror bool) {
	v := plain(len(c.Samples)/channels, len(segment)/channels, step)
	if mirror {
		v.mirror()
	}
	v.cut(segment, c.Samples, channels)
}

// Augmentation says how far training varies each segment at random. The zero
// value varies nothing.
type Augmentation struct {
	// Tilt and Heading are the largest turns, in radians, about each level axis
	// and about the vertical.
	Tilt, Heading float64
	// Pace and Gain are the largest relative changes of speed and of each axis's size.
	Pace, Gain float64
	// Damping is the largest fraction by which the highest frequency of each axis
	// is weakened or strengthened, as by other clothes and shoes.
	Damping float64
	// Lever moves the sensors along the leg, as in a deeper pocket, and a third
	// as far across it. That adds dω/dt × r to the acceleration, so it needs a
	// gyroscope. It is the longest r, in the clips' units with a segment's sample
	// as the unit of time.
	Lever float64
	// NoGyro is the fraction of segments whose gyroscope is set to zero, so that
	// one network serves devices with and without.
	NoGyro float64
	// Twins adds three people for each real one, who walk mirrored, backwards in
	// time, and both.
	Twins bool
}

// The bits of a twin's number.
const (
	mirrored = 1 << iota
	reversed
	twins
)

var axes = [3]r3.Vec{{X: 1}, {Y: 1}, {Z: 1}}

// variation is one way to cut a segment from a clip.
type variation struct {
	start, step float64 // in the clip's samples
	turn        [3]r3.Vec
	sense       float64 // of the gyroscope: 1 or −1
	lever       r3.Vec
	gain        [6]float32
	damping     [3]float32
}

// plain returns the variation that takes every step-th sample from the middle
// of a clip of that length, and changes nothing else.
func plain(length, samples int, step float64) variation {
	return variation{
		start: math.Floor((float64(length-1) - step*float64(samples-1)) / 2), step: step,
		turn: axes, sense: 1, gain: [6]float32{1, 1, 1, 1, 1, 1},
	}
}

// vary draws a variation of the given twin.
func (a Augmentation) vary(r *rand.Rand, twin, length, samples int, step float64) variation {
	upTo := func(limit float64) float64 { return limit * (2*r.Float64() - 1) }
	v := plain(length, samples, step*(1+upTo(a.Pace)))
	span := v.step * float64(samples-1)
	v.start = r.Float64() * (float64(length-1) - span)

	heading, pitch, roll := r3.NewRotation(upTo(a.Heading), axes[0]), r3.NewRotation(upTo(a.Tilt), axes[1]), r3.NewRotation(upTo(a.Tilt), axes[2])
	for i, axis := range axes {
		v.turn[i] = roll.Rotate(pitch.Rotate(heading.Rotate(axis)))
	}
	v.lever = r3.Vec{X: upTo(a.Lever), Y: upTo(a.Lever / 3), Z: upTo(a.Lever / 3)}

	gyro := float32(1)
	if r.Float64() < a.NoGyro {
		gyro = 0
	}
	for axis := range 3 {
		v.gain[axis], v.gain[3+axis] = float32(1+upTo(a.Gain)), gyro*float32(1+upTo(a.Gain))
		v.damping[axis] = float32(upTo(a.Damping) / 4)
	}
	if twin&reversed != 0 {
		v.start, v.step, v.sense = v.start+span, -v.step, -v.sense
	}
	if twin&mirrored != 0 {
		v.mirror()
	}
	return v
}

// mirror flips left, and the sense of every turn.
func (v *variation) mirror() { v.turn[2], v.sense = r3.Scale(-1, v.turn[2]), -v.sense }

func vector(xyz []float32) r3.Vec {
	return r3.Vec{X: float64(xyz[0]), Y: float64(xyz[1]), Z: float64(xyz[2])}
}

func store(xyz []float32, v r3.Vec) {
	xyz[0], xyz[1], xyz[2] = float32(v.X), float32(v.Y), float32(v.Z)
}

// cut fills segment from clip, both with so many channels.
func (v variation) cut(segment, clip []float32, channels int) {
	out, in := kernel.Dense(segment, channels), kernel.Dense(clip, channels)
	for t := range out.Rows {
		at := v.start + float64(t)*v.step
		i := min(max(int(at), 0), in.Rows-2)
		for sensor, sense := range []float64{1, v.sense}[:channels/3] {
			a, b := vector(in.Row(i)[3*sensor:]), vector(in.Row(i + 1)[3*sensor:])
			x := r3.Scale(sense, r3.Add(a, r3.Scale(at-float64(i), r3.Sub(b, a))))
			store(out.Row(t)[3*sensor:], r3.Vec{X: r3.Dot(v.turn[0], x), Y: r3.Dot(v.turn[1], x), Z: r3.Dot(v.turn[2], x)})
		}
	}
	for t := 1; channels == 6 && t+1 < out.Rows; t++ {
		slope := r3.Scale(0.5, r3.Sub(vector(out.Row(t + 1)[3:]), vector(out.Row(t - 1)[3:])))
		store(out.Row(t), r3.Add(vector(out.Row(t)), r3.Cross(slope, v.lever)))
	}
	// Adding d times the second difference scales the highest frequency by 1 − 4d.
	for channel := range channels {
		d, before := v.damping[channel%3], segment[channel]
		for i := channel + channels; i+channels < len(segment); i += channels {
			segment[i], before = segment[i]+d*(before-2*segment[i]+segment[i+channels]), segment[i]
		}
	}
	kernel.Mul(out, out, kernel.Repeat(v.gain[:channels], out.Rows))
}
