package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/imu"
)

// Monitor is a [continuous.Monitor], or something built on one.
type Monitor interface {
	Push(...imu.Sample) ([]continuous.Change, error)
	Tick(time.Duration) ([]continuous.Change, error)
	Close() error
}

// Watcher feeds a monitor and prints its changes.
type Watcher struct {
	Console *Console
	JSON    bool
	Reading imu.Options
	// Changed says whether the state ever has, and Opened whether any session has.
	Changed, Opened bool
}

// tickEvery is how often the clock of a silent standard input is run on.
const tickEvery = 250 * time.Millisecond

// Run replays the recordings at paths, or follows standard input, through the
// monitor that open returns, and closes it.
func (w *Watcher) Run(ctx context.Context, paths []string, open func(imu.Sensors) (Monitor, error)) error {
	if len(paths) > 0 && !slices.Equal(paths, []string{"-"}) {
		return w.feed(open, w.Console.Walks(paths, w.Reading), nil, nil)
	}
	if _, ok := Terminal(w.Console.In); ok {
		return errors.New("name recordings to replay, or pipe one to standard input")
	}
	w.Reading.Live = true
	r, err := imu.NewReader(w.Console.In, "standard input", w.Reading)
	if err != nil {
		return err
	}
	ctx, stop := UntilInterrupted(ctx)
	defer stop()
	return w.feed(open, []gaitkey.Source{r}, time.Tick(tickEvery), ctx.Done())
}

// feed pushes samples as they come, until done is closed. While none comes, each tick
// runs their clock on, so that a source that hangs ends the session. A replay has neither channel.
func (w *Watcher) feed(open func(imu.Sensors) (Monitor, error), walks []gaitkey.Source, ticks <-chan time.Time, done <-chan struct{}) (err error) {
	lacksGyro := func(walk gaitkey.Source) bool { return !walk.Sensors().Gyro }
	monitor, err := open(imu.Sensors{Gyro: !slices.ContainsFunc(walks, lacksGyro)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, monitor.Close()) }()

	samples, readErr := make(chan imu.Sample, 256), error(nil)
	go func() {
		readErr = sendEndToEnd(samples, walks)
		close(samples)
	}()
	var now time.Duration
	for err == nil {
		select {
		case <-done:
			return nil
		case s, ok := <-samples:
			if !ok {
				return readErr
			}
			now = s.T
			err = w.show(monitor.Push(s))
		case <-ticks:
			err = w.show(monitor.Tick(now))
			now += tickEvery
		}
	}
	return err
}

// sendEndToEnd starts the first walk at zero, and each other one step after the one before ends.
func sendEndToEnd(samples chan<- imu.Sample, walks []gaitkey.Source) error {
	const step = 20 * time.Millisecond
	var next, shift time.Duration
	for _, walk := range walks {
		first := true
		for s, err := range walk.All() {
			if err != nil {
				return err
			}
			if first {
				first, shift = false, next-s.T
			}
			s.T += shift
			next = s.T + step
			samples <- s
		}
	}
	return nil
}

func (w *Watcher) show(changes []continuous.Change, err error) error {
	for _, change := range changes {
		w.Changed, w.Opened = true, w.Opened || change.State == continuous.Owner
		line := fmt.Sprintf("%8.1f s  %-8s  %s", change.T.Seconds(), change.State, change.Cause)
		if change.State != continuous.Unknown {
			line += fmt.Sprintf(", confidence %.2f", change.Confidence)
		}
		if w.JSON {
			object, _ := change.MarshalJSON() // It cannot fail.
			line = string(object)
		}
		w.Console.Print("%s", line)
	}
	if errors.Is(err, gaitkey.ErrTooManyAttempts) {
		w.Console.Say("%v", err) // The monitor goes on by itself after the wait.
		err = nil
	}
	return cmp.Or(err, w.Console.Failed())
}
