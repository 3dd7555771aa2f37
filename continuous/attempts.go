package continuous

import (
	"errors"
	"fmt"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
)

// retryAfter is the pause after an attempt that failed or could not start. The longer
// waits that slow a thief down are the Limiter's.
const retryAfter = 30 * time.Second

var errStalePIN = fmt.Errorf("%w since its PIN, key or Guard changed; give the monitor the present PIN with SetPIN", gaitkey.ErrPINNeeded)

// attempts makes one live unlock after another.
type attempts struct {
	start   func(gaitkey.Options) (*gaitkey.Unlocker, error)
	info    func() (gaitkey.Info, error) // describes the record as it is now
	options gaitkey.Options
	stamp   string // the record's at the first attempt with the PIN in options

	unlocker *gaitkey.Unlocker // nil between attempts
	wait     time.Duration     // until the next attempt
}

// setPIN takes pin to be that of the record as it is now, and starts an attempt with it.
func (a *attempts) setPIN(pin gaitkey.PIN) error {
	a.abandon()
	a.options.PIN, a.stamp, a.wait = pin, "", 0
	err := a.begin()
	if errors.Is(err, gaitkey.ErrTooManyAttempts) {
		return nil // push starts the attempt after the Limiter's wait
	}
	return err
}

// begin starts an attempt, unless the PIN may be out of date. An attempt with the wrong
// PIN would count as a failure, and make the owner look like a stranger.
func (a *attempts) begin() error {
	info, err := a.info()
	changed := a.stamp != "" && a.stamp != info.Stamp
	switch {
	case err != nil:
		return err
	case changed && info.PIN:
		return errStalePIN
	case changed:
		a.options.PIN = gaitkey.PIN{}
	}
	a.stamp = info.Stamp
	a.unlocker, err = a.start(a.options)
	return err
}

// push takes a sample, elapsed after the last. It returns a handle, or an error that
// ended an attempt, or neither.
func (a *attempts) push(s imu.Sample, elapsed time.Duration) (h *gaitkey.Handle, err error) {
	if a.unlocker == nil {
		a.wait -= min(elapsed, a.wait)
		if a.wait > 0 {
			return nil, nil
		}
		err = a.begin()
	}
	if err == nil {
		h, err = a.unlocker.Push(s)
	}
	if h == nil && err == nil {
		return nil, nil
	}
	a.abandon()
	if errors.Is(err, gaitkey.ErrChanged) {
		return nil, nil // The next sample begins again, on the new record.
	}
	return h, err
}

// abandon ends any attempt under way. If it has had a try, the Limiter has counted it.
func (a *attempts) abandon() {
	if a.unlocker != nil {
		a.unlocker.Close()
		a.unlocker = nil
	}
}

// countInMemory is the [gaitkey.LimiterStore] of a monitor that was given no Limiter.
type countInMemory struct{ state []byte }

func (c *countInMemory) Load() ([]byte, error) { return c.state, nil }

func (c *countInMemory) Save(state []byte) error {
	c.state = state
	return nil
}
