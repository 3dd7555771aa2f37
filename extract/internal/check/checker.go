package check

import (
	"math"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/extract/internal/packed"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

// MinRateHz lets a sensor at 20 Hz pass with a slow clock and some samples lost.
const MinRateHz = 16.5

// Checks are the learned parts of a [Checker], as a model file holds them.
type Checks struct {
	// Reference is the stride that each is aligned to before it is checked.
	Reference packed.Floats `json:"reference"`
	Predictor Predictor     `json:"predictor"`
	Acc       Judge         `json:"acc"`
	Gyro      Judge         `json:"gyro"`
}

// Valid reports whether every part has its size.
func (c *Checks) Valid() bool {
	return len(c.Reference) == stride.ReferenceLength && c.Predictor.valid() && c.Acc.fits(accFeatures) && c.Gyro.fits(gyroFeatures)
}

// JudgeFor returns the judge for a recording with or without a gyroscope.
func (c *Checks) JudgeFor(gyro bool) *Judge {
	if gyro {
		return &c.Gyro
	}
	return &c.Acc
}

// Checker checks one recording, window by window.
type Checker struct {
	checks                       *Checks
	reference, crowdingReference stride.Reference
	gyro                         bool
	policy                       threshold.Policy
	features                     []float64
	spectrum                     spectrum
	last                         time.Duration // the latest sample's stamp

	stretch
}

// stretch is what a [Checker] forgets at a gap.
type stretch struct {
	meter    meter
	repairer repairer
	recent   threshold.Condition // the fading mean over the latest windows
	weight   float64             // of the windows in recent
	end      time.Duration       // of the latest window
}

// Verdict is what a [Checker] made of one window.
type Verdict struct {
	Condition threshold.Condition
	// Repair is for the gyroscope, if there is one.
	Repair Repair
	// DeadGyro, unless empty, says why the gyroscope shows nothing of the walk.
	DeadGyro string
	// Refusal, unless empty, names the refused position that the recent walking shows.
	Refusal string
	// Slow marks an accelerometer under [MinRateHz], and Weightless one without gravity.
	Slow, Weightless bool
	// Reading is what the networks of [Crowding] read of the window. It is valid until the next.
	Reading []float64
}

// Usable reports whether the window may count towards a template or an attempt.
func (v *Verdict) Usable() bool {
	return !v.Slow && !v.Weightless && v.DeadGyro == "" && v.Refusal == ""
}

// Start begins a recording.
func (c *Checks) Start(gyro bool, p threshold.Policy) *Checker {
	return &Checker{
		checks: c, gyro: gyro, policy: p,
		reference: stride.ReferenceOf(c.Reference), crowdingReference: stride.ReferenceOf(shippedCrowding().Reference),
	}
}

// Push takes each sample as it was recorded. If the sample completes a segment,
// call [Checker.Check] with that first.
func (c *Checker) Push(s imu.Sample) {
	if step := s.T - c.last; step < 0 || step > imu.MaxGap {
		c.stretch = stretch{}
	}
	c.last = s.T
	if c.gyro {
		c.meter.push(s)
	}
}

// Check takes the next segment of walking, with its weight in a mean.
func (c *Checker) Check(w *stride.Walking, weight float64) Verdict {
	seg, s := w.Segment, w.Stride
	v := Verdict{Condition: threshold.Condition{Policy: c.policy, Noise: 1}, Slow: seg.SourceRateHz < MinRateHz, Weightless: s.Gravity < threshold.MinGravity}
	if c.gyro {
		v.DeadGyro = c.deadGyro(seg, &s)
		v.Condition.Slow = one(c.meter.rateHz() < min(MinRateHz, 0.85*seg.SourceRateHz))
	}
	if v.DeadGyro != "" {
		return v
	}
	c.checks.JudgeFor(c.gyro).Weigh(&v.Condition, c.Read(&v, &s, weight))
	c.estimateCrowding(&v, s, w)

	// One window is too little to refuse on, so the verdict is on a fading mean. A
	// longer one is steadier, and notices later that the phone has changed places.
	const fading = 6 * time.Second
	c.weight = c.weight*math.Exp(-(seg.End-c.end).Abs().Seconds()/fading.Seconds()) + weight
	c.end = seg.End
	c.recent.Blend(&v.Condition, weight/c.weight)
	v.Refusal = c.recent.Refusal(threshold.Sure)
	return v
}

// Read aligns and repairs the next stride, and notes the repair in v. It returns what
// the judge reads of the stride, which is valid until the next call.
func (c *Checker) Read(v *Verdict, s *stride.Stride, weight float64) []float64 {
	e := &v.Condition
	s.Align(&c.reference)
	if c.gyro {
		v.Repair, e.Misfit = c.repairer.next(&c.checks.Predictor, s, weight)
		v.Repair.Stride(s)
		e.Lag = v.Repair.Lag
		e.Reversed = one(v.Repair.wiring == reversed)
		e.Rewired = one(v.Repair.wiring != asRecorded) - e.Reversed
		e.Rescaled = one(v.Repair.gain != 1)
	}
	c.features = judgeDepth.appendFeatures(c.features[:0], s, c.gyro, e.Misfit)
	return c.features
}

// deadGyro says why the gyroscope shows nothing of the walk, if it does not.
func (c *Checker) deadGyro(seg *features.Segment, s *stride.Stride) string {
	const (
		// Even the slowest gyroscope that can follow a stride gives more readings than this.
		stuckHz = 2.5
		// The stride's harmonics must hold this share of the gyroscope's power. They
		// hold most of a walk's, and about a third of the power of white noise at 20 Hz.
		leastRhythm = 0.4
	)
	power := 0.0
	for _, x := range seg.Gyro {
		power += stat.PopVariance(x, nil)
	}
	switch rms := s.GyroRMS(); {
	case c.meter.rateHz() < stuckHz || rms < 1e-4:
		return "the gyroscope is stuck, frozen or reads only zeros"
	case rms*rms < leastRhythm*power:
		return "the gyroscope gives only noise"
	}
	return ""
}
