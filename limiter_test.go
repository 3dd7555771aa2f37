package gaitkey_test

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
)

// device is a limiter's store and clock.
type device struct {
	state []byte
	now   time.Time
	full  bool
}

func (d *device) Load() ([]byte, error) { return d.state, nil }

func (d *device) Save(state []byte) error {
	if d.full {
		return errors.New("disk full")
	}
	d.state = state
	return nil
}

// options returns options with a new Limiter, as after a restart of the app.
func (d *device) options() gaitkey.Options {
	return gaitkey.Options{Limiter: gaitkey.NewLimiter(d, func() time.Time { return d.now })}
}

func (d *device) wait(t *testing.T) time.Duration {
	t.Helper()
	wait, err := d.options().Limiter.Wait()
	require.NoError(t, err)
	return wait
}

// fail makes n attempts as a stranger.
func (d *device) fail(t *testing.T, e enrolled, n int) {
	t.Helper()
	for range n {
		_, err := gaitkey.Unlock(e.secret, e.record, walks(stranger, 1, 8), d.options())
		require.ErrorIs(t, err, gaitkey.ErrNoMatch)
	}
}

func TestLimiterDelayDoublesUpToADay(t *testing.T) {
	e, d := enroll(t, gaitkey.Options{}), &device{now: time.Unix(1e9, 0)}
	d.fail(t, e, 4)
	require.Zero(t, d.wait(t))
	for _, seconds := range []int{30, 60, 120, 240, 480, 960, 1920, 3840, 7680, 15360, 30720, 61440, 86400, 86400} {
		d.fail(t, e, 1)
		d.now = d.now.Add(time.Second)
		_, err := gaitkey.Unlock(e.secret, e.record, walks(owner, 1, 20), d.options())
		var wait *gaitkey.WaitError
		require.ErrorIs(t, err, gaitkey.ErrTooManyAttempts)
		require.ErrorAs(t, err, &wait)
		require.Equal(t, time.Duration(seconds-1)*time.Second, wait.Wait)
		d.now = d.now.Add(wait.Wait)
	}
	e.open(t, e.record, d.options())
	d.fail(t, e, 4)
	require.Zero(t, d.wait(t), "success clears the count")
}

func TestLimiterChargesNothingForUntestedInput(t *testing.T) {
	e, d := enroll(t, gaitkey.Options{}), &device{}
	d.fail(t, e, 4)
	for range 3 {
		_, err := gaitkey.Unlock(e.secret, e.record, walks(owner, 1, 3), d.options())
		require.ErrorIs(t, err, gaitkey.ErrNotEnoughWalking)
		h, err := stream(t, e, d.options(), walks(owner, 1, 3)...)
		require.NoError(t, err)
		require.Nil(t, h)
	}
	require.Zero(t, d.wait(t))
	d.fail(t, e, 1)
	require.Equal(t, 30*time.Second, d.wait(t), "nor does it clear the count")
}

func TestLimiterCountsAStreamAsOneTry(t *testing.T) {
	e, d := enroll(t, gaitkey.Options{}), &device{}
	d.fail(t, e, 3)
	for _, want := range []time.Duration{0, 30 * time.Second} {
		h, err := stream(t, e, d.options(), walks(stranger, 1, 40)...)
		require.NoError(t, err)
		require.Nil(t, h)
		require.Equal(t, want, d.wait(t))
	}
	_, err := gaitkey.NewUnlocker(e.secret, e.record, bothSensors, d.options())
	require.ErrorIs(t, err, gaitkey.ErrTooManyAttempts)
}

func TestLimiterCountsACrash(t *testing.T) {
	e, d := enroll(t, gaitkey.Options{}), &device{}
	crash := guardFunc(func(ctx context.Context, input []byte) ([32]byte, error) {
		if bytes.HasPrefix(input, []byte("gaitkey/2/lock")) { // This call is the first to test the walk.
			panic("killed")
		}
		return e.secret.Derive(ctx, input)
	})
	for range 5 {
		require.Panics(t, func() { _, _ = gaitkey.Unlock(crash, e.record, walks(stranger, 1, 8), d.options()) })
	}
	require.Equal(t, 30*time.Second, d.wait(t))
}

func TestLimiterFailsClosed(t *testing.T) {
	e := enroll(t, gaitkey.Options{})
	for cause, d := range map[string]*device{"disk full": {full: true}, "damaged": {state: []byte("junk")}} {
		_, err := gaitkey.Unlock(e.secret, e.record, walks(owner, 1, 20), d.options())
		require.ErrorContains(t, err, cause)
	}
}

func TestLimiterSurvivesAClockSetBack(t *testing.T) {
	e, d := enroll(t, gaitkey.Options{}), &device{now: time.Unix(1e9, 0)}
	d.fail(t, e, 5)
	d.now = d.now.AddDate(-1, 0, 0)
	require.Equal(t, 30*time.Second, d.wait(t))
	d.now = d.now.Add(30 * time.Second)
	require.Zero(t, d.wait(t))
}

func TestLimiterChargesNothingForAGuardThatFailsLater(t *testing.T) {
	e, d, calls := enroll(t, gaitkey.Options{}), &device{}, 0
	d.fail(t, e, 4)
	flaky := guardFunc(func(ctx context.Context, input []byte) ([32]byte, error) {
		calls++
		if calls%2 == 0 {
			return [32]byte{}, errors.New("the key store is busy")
		}
		return e.secret.Derive(ctx, input)
	})
	_, err := gaitkey.Unlock(flaky, e.record, walks(stranger, 1, 8), d.options())
	require.ErrorIs(t, err, gaitkey.ErrGuardUnavailable)
	u, err := gaitkey.NewUnlocker(flaky, e.record, bothSensors, d.options())
	require.NoError(t, err)
	_, err = push(u, walks(stranger, 1, 20)...)
	require.ErrorIs(t, err, gaitkey.ErrGuardUnavailable)
	require.Zero(t, d.wait(t))
}

func TestAutomaticAttemptsHaveTheirOwnCount(t *testing.T) {
	e, d := enroll(t, gaitkey.Options{}), &device{}
	automatic := d.options()
	automatic.Automatic = true
	for i := range 6 {
		_, err := gaitkey.Unlock(e.secret, e.record, walks(stranger, 1, 8), automatic)
		require.Equal(t, i == 5, errors.Is(err, gaitkey.ErrTooManyAttempts))
	}
	d.fail(t, e, 4)
	e.open(t, e.record, d.options())
	e.open(t, e.record, automatic)
}

func TestNothingIsCountedUntilAWalkIsTried(t *testing.T) {
	e, d := enroll(t, gaitkey.Options{}), &device{}
	_, err := gaitkey.Unlock(e.secret, e.record, walks(owner, 1, 3), d.options())
	require.ErrorIs(t, err, gaitkey.ErrNotEnoughWalking)
	_, err = gaitkey.NewUnlocker(e.secret, e.record, bothSensors, d.options())
	require.NoError(t, err)
	require.Empty(t, d.state)
}

func TestAnAttemptCountsIfItIsCutShortBetweenTwoLockers(t *testing.T) {
	e, d := enroll(t, gaitkey.Options{}), &device{}
	for range 5 {
		lockers := 0
		lockedMidway := guardFunc(func(ctx context.Context, input []byte) ([32]byte, error) {
			if bytes.HasPrefix(input, []byte("gaitkey/2/lock")) {
				lockers++
			}
			if lockers > 1 {
				return unavailable(ctx, input)
			}
			return e.secret.Derive(ctx, input)
		})
		_, err := gaitkey.Unlock(lockedMidway, e.record, walks(stranger, 1, 8), d.options())
		require.ErrorIs(t, err, gaitkey.ErrGuardUnavailable)
	}
	require.Equal(t, 30*time.Second, d.wait(t))
}
