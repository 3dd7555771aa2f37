package sensorfile

import (
	"math"

	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/series"
)

// A thigh turns at 1 to 5 rad/s (root mean square) in walking and running, which
// is 60 to 290 deg/s. A shaken phone lies between the two, in rad/s, so only walking decides.
const (
	maxWalkingRadians = 7
	minWalkingDegrees = 30
	// sureLead is the majority of walking windows that settles the unit for good.
	sureLead = 8

	// Without walking, only size is left. Few movements pass briskRadians, and
	// phones measure no more than maxPhoneRadians.
	briskRadians    = 15
	maxPhoneRadians = 40

	// A window is long enough for three strides. Its swing is the standard deviation
	// of its acceleration, in m/s². A phone at rest turns at far less than maxRestRadians.
	windowSeconds   = 4
	minWalkingSwing = 0.7
	maxRestSwing    = 0.3
	maxRestRadians  = 0.5
	// A window's rhythm is sought in the means of bins, which are too long for a vehicle's vibration.
	binsPerSecond = 20
	windowBins    = windowSeconds * binsPerSecond
)

// gyroJudge tells rad/s from deg/s by how large the readings are in walking.
type gyroJudge struct {
	acc, gyro     moments             // of the current window
	bins          [windowBins]moments // of its acceleration
	start, latest float64
	// lead is the number of walking windows that look like deg/s, less those like rad/s.
	lead int
	// restless is the number of windows at rest that turn too fast for rad/s, less the others.
	restless int

	readings, brisk int
	run             int  // consecutive readings that are too large for rad/s
	ranOver         bool // there were too many of them to be a glitch
}

// newGyroJudge returns a judge that has seen the survey. It goes on judging the
// later samples until it is sure.
func newGyroJudge(accelerations []series.Event, gyro series.Follower) *gyroJudge {
	j := &gyroJudge{latest: math.Inf(-1)}
	gyro.Held = 0
	for i := 0; i < len(accelerations) && !j.sure(); i++ {
		a := &accelerations[i]
		if w, ok := gyro.At(a.T); ok {
			j.add(a.T, a.Vec(), w.Vec())
		}
	}
	return j
}

func (j *gyroJudge) add(t float64, acc, gyro series.Vec) {
	if j.sure() || t <= j.latest {
		return
	}
	if j.readings == 0 || t >= j.start+windowSeconds {
		// A window counts unless much of it was a gap.
		if j.acc.n >= windowSeconds*minRateHz*3/4 && t < j.start+windowSeconds+series.MaxGap.Seconds() {
			j.vote()
		}
		j.acc, j.gyro, j.bins, j.start = moments{}, moments{}, [windowBins]moments{}, t
	}
	j.acc.add(acc)
	j.gyro.add(gyro)
	j.bins[min(int((t-j.start)*binsPerSecond), windowBins-1)].add(acc)

	j.latest = t
	j.readings++
	j.brisk += oneIf(gyro.Length() > briskRadians)
	j.run++
	if gyro.Within(maxPhoneRadians) {
		j.run = 0
	}
	j.ranOver = j.ranOver || j.run >= 3
}

func (j *gyroJudge) vote() {
	swing := math.Sqrt(max(0, j.acc.rms()*j.acc.rms()-j.acc.steady()*j.acc.steady()))
	switch rate := j.gyro.rms(); {
	case swing < maxRestSwing && rate > maxRestRadians:
		j.restless++
	case swing < maxRestSwing:
		j.restless--
	case !j.hasRhythm() || rate == 0:
	case rate < maxWalkingRadians:
		j.lead--
	case rate > minWalkingDegrees:
		j.lead++
	}
}

// hasRhythm reports whether the window's acceleration swings and repeats within a
// stride: its autocorrelation falls away, and comes back within 1.8 s. Without this
// test a rough ride, which turns at a few deg/s, would pass for walking in rad/s.
func (j *gyroJudge) hasRhythm() bool {
	const longestLag = 1.8 * binsPerSecond
	var signal [windowBins]series.Vec
	for i, bin := range j.bins {
		if bin.n == 0 { // never the first
			signal[i] = signal[i-1]
		} else {
			signal[i] = bin.mean().Minus(j.acc.mean())
		}
	}
	covariance := func(lag int) (sum float64) {
		for i := lag; i < windowBins; i++ {
			sum += signal[i].Dot(signal[i-lag])
		}
		return sum / float64(windowBins-lag)
	}
	variance, fell := covariance(0), false
	for lag := 1; lag <= longestLag && variance > minWalkingSwing*minWalkingSwing; lag++ {
		correlation := covariance(lag) / variance
		if fell && correlation > 0.4 {
			return true
		}
		fell = fell || correlation < 0.1
	}
	return false
}

func (j *gyroJudge) sure() bool { return j.lead >= sureLead || j.lead <= -sureLead }

// unit returns the likelier unit so far, and the largest reading in rad/s that agrees with it.
func (j *gyroJudge) unit() (u *header.Unit, limit float64) {
	switch {
	case j.lead < 0:
		return &header.RadiansPerSecond, series.MaxGyro
	case j.lead > 0, j.ranOver, j.restless > 0, j.brisk > j.readings/20:
		return &header.DegreesPerSecond, series.MaxGyro
	}
	return &header.RadiansPerSecond, maxPhoneRadians
}
