package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/cli"
	"github.com/gaitkey/gaitkey/kiosk/device"
	"github.com/gaitkey/gaitkey/kiosk/protocol"
)

// phoneFlags name a phone's files and the walk that it senses.
type phoneFlags struct {
	cli.RecordFlags
	cli.SensorFlags
	Registration string        `placeholder:"FILE" help:"The device's registration (default: the record's name with .kiosk added, or the file kiosk in a Keeper's folder)."`
	PasswordFile string        `placeholder:"FILE" help:"Read the kiosk password from a file of one line (default: ask)."`
	Hold         time.Duration `placeholder:"TIME" help:"How long the owner stays recognised without walking (default: 5m). At a kiosk a phone at rest gets 30m, unless this is shorter than 5m."`
	Paths        []string      `arg:"" optional:"" name:"path" help:"Recordings to replay. None, or -, follows standard input."`
}

// registration returns where the registration is stored. In an app's folder it lies beside the key.
func (f phoneFlags) registration() (store gaitkey.Store, path string) {
	if dir, ok := cli.FolderOf(f.Record); ok && f.Registration == "" {
		return dir, filepath.Join(string(dir), "kiosk")
	}
	path = cmp.Or(f.Registration, f.Record+".kiosk")
	return device.File(path), path
}

func (f phoneFlags) file() string {
	_, path := f.registration()
	return path
}

func (f phoneFlags) live() bool { return len(f.Paths) == 0 || slices.Equal(f.Paths, []string{"-"}) }

// keyboard is the console to ask on: the terminal, when standard input has the walk.
func (f phoneFlags) keyboard(c *cli.Console) *cli.Console {
	if !f.live() {
		return c
	}
	tty, _ := os.Open("/dev/tty") // without one, asking fails and names the flag to pass
	return &cli.Console{In: tty, Err: c.Err}
}

// signedIn is carry, with the password entered.
func (f phoneFlags) signedIn(ctx context.Context, c *cli.Console, act func(context.Context, *phone) error) error {
	if _, err := os.Stat(f.file()); err != nil {
		return fmt.Errorf("%w; \"gaitkey-kiosk device register\" makes that file", err)
	}
	password, err := f.keyboard(c).Password("password", f.PasswordFile, false)
	if err != nil {
		return err
	}
	return f.carry(ctx, c, func(ctx context.Context, p *phone) error {
		if err := p.EnterPassword(ctx, password); err != nil {
			return err
		}
		return act(ctx, p)
	})
}

// carry acts at the end of the first recording or, on standard input, as soon as
// the owner is recognised.
func (f phoneFlags) carry(ctx context.Context, c *cli.Console, act func(context.Context, *phone) error) error {
	p := &phone{Console: c, flags: f, keyboard: f.keyboard(c), recognised: make(chan struct{})}
	k, err := f.Load(p.keyboard, "")
	if err != nil {
		return err
	}
	if status, _ := k.Status(ctx); status.Unconfirmed { // any error comes again from the monitor
		c.Say("This key's latest recovery code was never confirmed, so you may not have it. \"gaitkey new-code\" makes another.")
	}
	ctx, stop := cli.UntilInterrupted(ctx)
	defer stop()
	p.fed = p.feed(ctx, f.Paths[:min(1, len(f.Paths))], func(sensors imu.Sensors) (_ cli.Monitor, err error) {
		p.sensors = sensors
		if p.monitor, err = continuous.Watch(k.Keeper, sensors, continuous.Options{Unlock: k.Options, Hold: f.Hold}); err != nil {
			return nil, err
		}
		store, _ := f.registration()
		p.Device = device.New(p.monitor, store)
		return &leg{phone: p, ctx: ctx}, nil
	})
	var early <-chan struct{}
	if f.live() {
		early = p.recognised
	}
	select {
	case <-early:
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-p.fed.done:
		if p.fed.err != nil {
			return p.fed.err
		}
	}
	defer p.monitor.Close()
	defer p.Close()
	err = act(ctx, p)
	if errors.Is(err, device.ErrNotOwner) || errors.Is(err, protocol.ErrRefused) {
		return refusedError{err}
	}
	return err
}

// refusedError gives a refusal the exit status of no match.
type refusedError struct{ error }

func (refusedError) Is(target error) bool { return target == gaitkey.ErrNoMatch }

// phone is a device with recordings for its sensors.
type phone struct {
	*device.Device
	*cli.Console
	flags    phoneFlags
	keyboard *cli.Console
	monitor  *continuous.Monitor
	sensors  imu.Sensors

	fed        *feeding
	clock      atomic.Int64 // the last stamp pushed
	gravity    imu.Vec      // a running mean of the acceleration pushed
	recognised chan struct{}
	recognise  sync.Once
}

// feeding is recordings being played. Its err is set when done is closed.
type feeding struct {
	done chan struct{}
	err  error
}

// feed plays recordings or standard input in the background. After that, and until
// the context ends, time stands still for the phone.
func (p *phone) feed(ctx context.Context, paths []string, open func(imu.Sensors) (cli.Monitor, error)) *feeding {
	f := &feeding{done: make(chan struct{})}
	w := &cli.Watcher{Console: &cli.Console{In: p.In, Out: p.Out, Err: p.Err}, Reading: p.flags.ReadOptions()}
	go func() {
		f.err = w.Run(ctx, paths, open)
		close(f.done)
		for f.err == nil && ctx.Err() == nil {
			_, _ = p.Tick(time.Duration(p.clock.Load())) // no time passes, so nothing changes
			time.Sleep(time.Second)
		}
	}()
	return f
}

// goOn waits for the end of a session, of standard input, or of the remaining
// recordings and the stay after them.
func (p *phone) goOn(ctx context.Context, session *device.Session, stay time.Duration) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() { <-session.Done(); cancel() }()
	if p.flags.live() {
		select {
		case <-p.fed.done:
			return p.fed.err
		case <-ctx.Done():
			return nil
		}
	}
	if rest := p.flags.Paths[1:]; len(rest) > 0 {
		p.fed = p.feed(ctx, rest, func(sensors imu.Sensors) (cli.Monitor, error) {
			if p.sensors.Gyro && !sensors.Gyro {
				return nil, fmt.Errorf("%w: the first recording has a gyroscope and a later one has none", gaitkey.ErrMissingSensor)
			}
			return p.inRealTime(ctx), nil
		})
	}
	<-p.fed.done
	err := p.fed.err
	if err == nil {
		err = p.lieStill(ctx, stay)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// lieStill leaves the phone as it lies, for a time or, if that is zero, for good.
func (p *phone) lieStill(ctx context.Context, stay time.Duration) error {
	const step = 20 * time.Millisecond
	rest, gravity := p.inRealTime(ctx), p.gravity
	for t := time.Duration(0); stay == 0 || t < stay; t += step {
		if _, err := rest.Push(imu.Sample{T: t, Acc: gravity}); err != nil {
			return err
		}
	}
	return nil
}

// inRealTime returns a leg that starts now, just after the last sample.
func (p *phone) inRealTime(ctx context.Context) *leg {
	return &leg{phone: p, ctx: ctx, origin: time.Duration(p.clock.Load()) + time.Millisecond, started: time.Now()}
}

// done reports an action's outcome.
func (p *phone) done(err error, what string) error {
	if errors.Is(err, device.ErrUnconfirmed) {
		p.Say("This is saved, but %v. The next sign-in completes it.", err)
	} else if err != nil {
		return err
	}
	p.Print("%s", what)
	return nil
}

// leg is the monitor for one stretch of the phone's recordings. If it has a start,
// it plays in real time.
type leg struct {
	phone   *phone
	ctx     context.Context
	origin  time.Duration
	started time.Time
}

func (l *leg) Push(samples ...imu.Sample) ([]continuous.Change, error) {
	for i := range samples {
		if !l.started.IsZero() {
			select {
			case <-time.After(samples[i].T - time.Since(l.started)):
			case <-l.ctx.Done():
			}
		}
		samples[i].T += l.origin
		l.phone.clock.Store(int64(samples[i].T))
		for axis, acc := range samples[i].Acc {
			l.phone.gravity[axis] += (acc - l.phone.gravity[axis]) / 100
		}
	}
	if err := l.ctx.Err(); err != nil {
		return nil, err
	}
	changes, err := l.phone.Push(samples...)
	if l.phone.monitor.State() == continuous.Owner {
		l.phone.recognise.Do(func() { close(l.phone.recognised) })
	}
	return changes, err
}

func (l *leg) Tick(t time.Duration) ([]continuous.Change, error) { return l.phone.Tick(l.origin + t) }

// Close leaves the phone on for the next leg.
func (*leg) Close() error { return nil }
