package mobile_test

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/mobile"
)

// gomobile lends Go the host's bytes only until the call returns.
func TestNoSliceIsKeptOrShared(t *testing.T) {
	lend := func(b []byte, use func([]byte)) {
		b = bytes.Clone(b)
		use(b)
		clear(b)
	}
	secret, key := mobile.RandomSecret(), bytes.Repeat([]byte{7}, 32)
	p, options := newPhone(), mobile.NewOptions()
	lend(secret, func(b []byte) { p.Keeper = mobile.NewKeeper(mobile.NewSecretGuard(b), p, true) })
	lend(key, options.UseKey)
	enrolled := want(t, mobile.CodeOK, p.finish(p.Enroll(options, nil), owner))
	clear(enrolled.Key())
	require.Equal(t, key, enrolled.Key())

	p.Keeper = mobile.NewKeeper(mobile.NewSecretGuard(secret), p, true)
	job := p.Unlock(nil, nil)
	iPhone(stroll(owner, 9, p.clock, time.Minute), p.Keeper)
	require.Equal(t, key, job.Result().Key())
}

func TestAnAccelerometerAloneOpensARecordWithoutAGyroscope(t *testing.T) {
	p := enrolledPhone(t)
	keeper := mobile.NewKeeper(&keystore{key: "key"}, p, false)
	job := keeper.Unlock(nil, nil)
	for _, s := range stroll(owner, 9, p.clock, 30*time.Second).Samples {
		x, y, z := apple(s.Acc)
		keeper.PushAccelerometer(s.T.Seconds(), x, y, z)
	}
	require.Equal(t, enrolment().Key(), want(t, mobile.CodeOK, job.Result()).Key())
}

// zeroGuard returns that many zeros.
type zeroGuard int

func (g zeroGuard) Derive([]byte) ([]byte, error) { return make([]byte, g), nil }

func TestAHostsMistakesGiveCodes(t *testing.T) {
	unlockUnder := func(g mobile.Guard) *mobile.Result {
		return mobile.NewKeeper(g, enrolledPhone(t), true).Unlock(nil, nil).Result()
	}
	shortKey := mobile.NewOptions()
	shortKey.UseKey([]byte("short"))
	slow := newPhone()
	slowJob := slow.Enroll(&mobile.Options{NoGyro: true}, nil)
	slow.play(fault.Decimate(stroll(owner, 2, slow.clock, 70*time.Second), 5))
	for cause, c := range map[string]struct {
		code   int32
		result *mobile.Result
	}{
		"Guard is nil":      {mobile.CodeGuardUnavailable, unlockUnder(nil)},
		"returned 20 bytes": {mobile.CodeGuardUnavailable, unlockUnder(zeroGuard(20))},
		"secret has 32":     {mobile.CodeGuardUnavailable, unlockUnder(mobile.NewSecretGuard(nil))},
		"Store is nil":      {mobile.CodeFailed, mobile.NewKeeper(nil, nil, true).Enroll(nil, nil).Result()},
		"key has 32":        {mobile.CodeFailed, newPhone().Enroll(shortKey, nil).Result()},
		"hold (+Inf)":       {mobile.CodeFailed, enrolledPhone(t).Watch(&mobile.Options{HoldSeconds: math.Inf(1)}, nil).Result()},
		"time-out (-1)":     {mobile.CodeFailed, enrolledPhone(t).Unlock(&mobile.Options{TimeoutSeconds: -1}, nil).Result()},
		"Hz":                {mobile.CodeUnsupportedRate, slowJob.Result()},
	} {
		require.Contains(t, want(t, c.code, c.result).Message, cause)
	}
}

func TestASilentGyroscopeIsNamed(t *testing.T) {
	for _, start := range []func(*phone, *observer) *mobile.Job{
		func(p *phone, o *observer) *mobile.Job { clear(p.items); return p.Enroll(nil, o) },
		func(p *phone, o *observer) *mobile.Job { return p.Unlock(nil, o) },
	} {
		p, seen := enrolledPhone(t), new(observer)
		job := start(p, seen)
		walk := stroll(owner, 2, p.clock, 10*time.Second)
		walk.Sensors.Gyro = false
		p.play(walk)
		require.Equal(t, mobile.CodeMissingSensor, seen.last().Code)
		p.sleep(5 * time.Minute)
		want(t, mobile.CodeMissingSensor, job.Result())
	}
}

func TestABadEventIsLeftOut(t *testing.T) {
	p, seen := enrolledPhone(t), new(observer)
	job := p.Unlock(nil, seen)
	require.True(t, p.PushAndroid(1, 0, float32(math.NaN()), 0, 0))
	p.Tick()
	require.Equal(t, mobile.CodeBadRecording, seen.last().Code)
	want(t, mobile.CodeOK, p.finish(job, owner))
}
