package main

import (
	"iter"
	"time"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/cli"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// maxLengths bounds the memory for the median, which is exact for 11 minutes at 100 Hz.
const maxLengths = 1 << 16

// sampleStats sums up the samples of several recordings, in constant memory.
type sampleStats struct {
	tap func(imu.Sample) // also gets each sample

	samples, steps, gaps int
	last, covered        time.Duration       // covered is the sum of the steps, which leave out gaps
	lengths              vec.Sample[float64] // of the acceleration
}

// tappedWalk adds a recording's samples to the statistics as they are read.
type tappedWalk struct {
	*cli.Input
	stats *sampleStats
}

// All moves the samples to follow the recording before, so that one plot holds all.
func (w tappedWalk) All() iter.Seq2[imu.Sample, error] {
	return func(yield func(imu.Sample, error) bool) {
		st, before := w.stats, w.stats.samples
		var shift time.Duration
		w.Input.All()(func(s imu.Sample, err error) bool {
			if err != nil {
				return yield(s, err)
			}
			switch step := s.T + shift - st.last; {
			case st.samples == 0:
			case st.samples == before:
				shift = time.Second - step
			case step > imu.MaxGap:
				st.gaps++
			default:
				st.steps, st.covered = st.steps+1, st.covered+step
			}
			s.T += shift
			st.samples, st.last = st.samples+1, s.T
			st.lengths.Add(s.Acc.Length(), maxLengths, nil)
			st.tap(s)
			return yield(s, nil)
		})
	}
}
