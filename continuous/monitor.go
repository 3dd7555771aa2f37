package continuous

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous/internal/fall"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/secret"
)

var errClosed = fmt.Errorf("the monitor is %w", gaitkey.ErrClosed)

var errAhead = fmt.Errorf("%w: the events are stamped ahead of the time given to Tick; take both from one clock", imu.ErrBadRecording)

type redacted = secret.Redacted

// Monitor follows one device's sensor events, in constant memory. It starts in
// [Unknown], prints as "[redacted]", and is safe for concurrent use.
type Monitor struct {
	redacted
	mu      sync.Mutex
	options Options
	sensors imu.Sensors

	attempts    attempts
	ownLimiter  bool // whether the attempts' Limiter is the monitor's own
	askedForPIN bool // whether NeedsPIN was reported after the PIN was last given

	session *session // nil unless the state is Owner
	falls   fall.Detector
	motion  motionMeter
	clock   clock
	ahead   bool // whether the last tick found the events in its future

	latest Change
	// These are what the call under way will return.
	changes []Change
	err     error
}

// NewMonitor returns a monitor that opens record, on a device with the given
// sensors. It fails as [gaitkey.NewUnlocker] does, but waits out a Limiter's delay.
// Given no Limiter it keeps one in memory, whose waits it does not report. The caller
// closes the monitor.
func NewMonitor(g gaitkey.Guard, record []byte, sensors imu.Sensors, o Options) (*Monitor, error) {
	record = slices.Clone(record)
	m := &Monitor{sensors: sensors, ownLimiter: o.Unlock.Limiter == nil}
	if m.ownLimiter {
		o.Unlock.Limiter = gaitkey.NewLimiter(new(countInMemory), func() time.Time { return time.Unix(0, 0).Add(m.clock.now()) })
	}
	m.attempts.info = func() (gaitkey.Info, error) { return gaitkey.Info{}, nil } // the record never changes
	m.attempts.start = func(unlock gaitkey.Options) (*gaitkey.Unlocker, error) {
		return gaitkey.NewUnlocker(g, record, sensors, unlock)
	}
	return m.open(o)
}

// Watch is [NewMonitor] for a Keeper's record. The Keeper limits its attempts, and the
// record learns from the walk that opens each session. If the record's PIN changes,
// the monitor asks for the new one: see [Monitor.SetPIN].
func Watch(keeper *gaitkey.Keeper, sensors imu.Sensors, o Options) (*Monitor, error) {
	m := &Monitor{sensors: sensors}
	m.attempts.info = func() (gaitkey.Info, error) {
		status, err := keeper.Status(context.Background())
		return status.Info, err
	}
	m.attempts.start = func(unlock gaitkey.Options) (*gaitkey.Unlocker, error) {
		return attempt.Behind(keeper)(sensors, unlock)
	}
	return m.open(o)
}

func (m *Monitor) open(o Options) (*Monitor, error) {
	if o.Hold < 0 || o.MaxGap < 0 {
		return nil, fmt.Errorf("the hold (%v) and the longest gap (%v) cannot be negative", o.Hold, o.MaxGap)
	}
	o.Hold, o.MaxGap = cmp.Or(o.Hold, DefaultHold), cmp.Or(o.MaxGap, DefaultMaxGap)
	if o.Verifier == nil {
		o.Verifier = Stride{}
	}
	o.Unlock.Automatic = true
	m.options, m.attempts.options = o, o.Unlock
	if err := m.SetPIN(o.Unlock.PIN); err != nil {
		return nil, err
	}
	return m, nil
}

// SetPIN gives the monitor the record's present PIN, and leaves any session open.
//
// A Keeper does not tell whether it was the PIN, the key or the Guard that changed. After
// any of these, a monitor on a record with a PIN makes no attempt until SetPIN is
// called. It reports [NeedsPIN], and Push returns [gaitkey.ErrPINNeeded] every 30 s.
// Nothing but an unlock tests a PIN, so a wrong one makes the owner look like a stranger.
func (m *Monitor) SetPIN(pin gaitkey.PIN) error {
	_, err := m.report(func() {
		m.askedForPIN = false
		m.note(m.attempts.setPIN(pin))
	})
	return err
}

// Push takes events in time order, and returns the changes that they bring. How
// the events are batched makes no difference.
//
// It takes all of them even after an error, and returns the first error with the changes.
// A bad sample gives [imu.ErrBadRecording] and is left out. After an error from the Guard or
// the Limiter, the monitor tries again later. Any other error ends the session.
//
// Outside a session, every few seconds of walking run a locker, which takes some
// tenths of a second on a phone, so do not call Push on an app's main thread.
func (m *Monitor) Push(samples ...imu.Sample) ([]Change, error) {
	return m.report(func() {
		for _, s := range samples {
			m.take(s)
		}
	})
}

// Tick says that the events' clock has reached t. Call it every second or so: a
// monitor cannot see that the events have stopped until the next one comes.
//
// A t more than MaxGap before the latest event means that one of the clocks is wrong.
// That is an error and ends the session, and none opens until a Tick agrees with the events.
func (m *Monitor) Tick(t time.Duration) ([]Change, error) {
	return m.report(func() {
		m.ahead = m.clock.started && since(t, m.clock.latest) > m.options.MaxGap
		if m.ahead {
			m.note(errAhead)
			m.interrupt(Change{T: m.clock.latest, Cause: Gap})
		} else if m.clock.started {
			m.pass(t)
		}
	})
}

// StillFor returns how long the phone has lain still, as of the last Push or Tick, in
// any state. It is 0 while the phone moves. A time without events counts as still.
func (m *Monitor) StillFor() (still time.Duration) {
	_, _ = m.report(func() { still = later(m.motion.still, m.clock.silence) })
	return still
}

// State returns the state as of the last Push or Tick.
func (m *Monitor) State() (state State) {
	_, _ = m.report(func() { state = m.latest.State })
	return state
}

// Key returns the session's key, if the state is [Owner]. The end of the session
// wipes it, but not what the caller has derived or copied from it.
func (m *Monitor) Key() (key gaitkey.Key, ok bool) {
	m.inSession(func(s *session) { key, ok = s.key, true })
	return key, ok
}

// Lease returns when the owner's walk last renewed the session and when Hold will end
// it, on the events' clock, if the state is [Owner].
func (m *Monitor) Lease() (renewed, expires time.Duration, ok bool) {
	m.inSession(func(s *session) { renewed, expires, ok = s.renewed, s.expires, true })
	return renewed, expires, ok
}

// Extend keeps Hold from ending the present session before until. It is for an app
// that has other proof of the owner. A stranger, a fall, a gap or unverified walking
// still ends the session.
func (m *Monitor) Extend(until time.Duration) {
	m.inSession(func(s *session) { s.expires = max(s.expires, until) })
}

// Close ends any session and wipes its key. The error is the data log's. Closing
// again does nothing.
func (m *Monitor) Close() (err error) {
	_, _ = m.report(func() {
		m.interrupt(Change{})
		m.attempts.start, err = nil, m.err
	})
	return err
}

func (m *Monitor) inSession(f func(*session)) {
	_, _ = m.report(func() {
		if m.session != nil {
			f(m.session)
		}
	})
}

// report runs f under the lock, unless the monitor is closed. It returns the changes that
// f made, and the first error that it noted.
func (m *Monitor) report(f func()) ([]Change, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.attempts.start == nil {
		return nil, errClosed
	}
	m.changes, m.err = nil, nil
	f()
	return m.changes, m.err
}

func (m *Monitor) note(err error) { m.err = cmp.Or(m.err, err) }
