package chart

import (
	"math"
	"math/cmplx"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/imu"
)

func TestLongRecordingKeepsItsPeakAndStrideInBoundedMemory(t *testing.T) {
	const period, length = 1.1, 10 * time.Minute
	w := NewSignal()
	for at := time.Duration(0); at < length; at += 20 * time.Millisecond {
		phase := 2 * math.Pi * at.Seconds() / period
		s := imu.Sample{T: at, Acc: imu.Vec{2 * math.Sin(phase), 0, imu.Gravity + 3*math.Cos(2*phase)}}
		if at == length/2 {
			s.Acc = imu.Vec{0, 0, 50}
		}
		w.Add(s)
	}
	assert.Less(t, len(w.columns), maxColumns)
	assert.Less(t, len(w.strides.Items), maxStrides)
	peak := 0.0
	for _, c := range w.columns {
		peak = max(peak, c.high)
	}
	assert.Equal(t, 50.0, peak)

	require.Empty(t, w.strideFigure().Series, "nothing is marked as walking yet")
	w.Mark(0, length, true)
	up := w.strideFigure().Series[features.Up].Points
	assert.InDelta(t, period, up[len(up)-1].X, 0.01)
	var second complex128 // the harmonic of the steps
	for i, at := range up[1:] {
		second += cmplx.Rect(at.Y/float64(len(up)-1), 4*math.Pi*float64(i)/float64(len(up)-1))
	}
	assert.InDelta(t, 3, 2*cmplx.Abs(second), 0.15)
}
