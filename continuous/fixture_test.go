package continuous_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
)

const step = 20 * time.Millisecond

var owner, thief = sim.NewWalker(1), sim.NewWalker(2)

// phone holds one person's record, under the cheapest locker.
type phone struct {
	secret  gaitkey.Secret
	key     gaitkey.Key
	record  []byte
	sensors imu.Sensors
}

func enroll(walks ...imu.Recording) (p phone, err error) {
	p.secret, p.sensors = gaitkey.NewSecret(), walks[0].Sensors
	p.key, p.record, err = gaitkey.Enroll(p.secret, walks, gaitkey.Options{InsecureLocker: true})
	return p, err
}

func enrolment() imu.Recording { return owner.Walk(sim.Options{Seed: 100, Duration: 90 * time.Second}) }

func ownersPhone(tb testing.TB) phone {
	tb.Helper()
	p, err := enroll(enrolment())
	require.NoError(tb, err)
	return p
}

func (p phone) monitor(tb testing.TB, o continuous.Options) *continuous.Monitor {
	tb.Helper()
	m, err := continuous.NewMonitor(p.secret, p.record, p.sensors, o)
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = m.Close() })
	return m
}

func push(tb testing.TB, m *continuous.Monitor, samples []imu.Sample) []continuous.Change {
	tb.Helper()
	changes, err := m.Push(samples...)
	require.NoError(tb, err)
	return changes
}

func causes(changes []continuous.Change) (c []continuous.Cause) {
	for _, change := range changes {
		c = append(c, change.Cause)
	}
	return c
}

func walk(w sim.Walker, seconds int) []imu.Sample { return carry(w, seconds, sim.Pocket) }

func carry(w sim.Walker, seconds int, at sim.Position) []imu.Sample {
	return w.Walk(sim.Options{Seed: uint64(seconds), Duration: time.Duration(seconds) * time.Second, Position: at}).Samples
}

func stand(seconds int) []imu.Sample {
	return sim.Stand(sim.Options{Duration: time.Duration(seconds) * time.Second}).Samples
}

// join lays parts end to end, from time 0.
func join(parts ...[]imu.Sample) (all []imu.Sample) {
	var next time.Duration
	for _, part := range parts {
		shift := next - part[0].T
		for _, s := range part {
			s.T += shift
			all, next = append(all, s), s.T+step
		}
	}
	return all
}

func decimate(samples []imu.Sample, rateHz float64) []imu.Sample {
	return fault.Decimate(imu.Recording{Samples: samples}, rateHz).Samples
}

func changed(samples []imu.Sample, change func(*imu.Sample)) []imu.Sample {
	samples = slices.Clone(samples)
	for i := range samples {
		change(&samples[i])
	}
	return samples
}

func sit(degrees float64) []imu.Sample { return sim.Lower(0.15, 0.5, 0.1, degrees).Samples }

func fallen() []imu.Sample { return sim.Fall().Samples }
