package mobile

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
)

// background is the context of every call on the core, since gomobile cannot pass one.
var background = context.Background()

// Keeper looks after one key for its whole life, as [gaitkey.Keeper] does: it
// limits attempts, learns from each success, makes the recovery code and saves
// every change.
//
// Enroll, Unlock and Watch each start a [Job], and any number may run at once.
// While there is one, the host pushes its sensor events to the Keeper and calls
// [Keeper.Tick] every second.
//
// A parameter named opened is any Result that holds the key.
type Keeper struct {
	core    *gaitkey.Keeper
	store   hostStore
	gyro    bool
	model   atomic.Pointer[extract.Model] // nil for the default
	warning atomic.Pointer[error]         // the first, until a Result carries it

	mu   sync.Mutex
	jobs []*Job
	news []func() // for the observers, once the lock is free
}

// NewKeeper returns the Keeper of the key in a store, which may be empty. With
// gyro, the events include the gyroscope's.
func NewKeeper(g Guard, store Store, gyro bool) *Keeper {
	k := &Keeper{store: hostStore{host: store}, gyro: gyro}
	k.core = gaitkey.NewKeeper(hostGuard{g}, &k.store)
	k.core.Clock = func() time.Time { return time.UnixMilli(k.store.now().Milliseconds()) }
	k.core.Warn = k.warn
	return k
}

// UseModel takes the bytes of a file from `gaitkey train`. New enrolments then use
// that model, and records of the built-in models still open. The Keeper does not
// store it, so call this at each start of the app, before anything else.
func (k *Keeper) UseModel(file []byte) *Result {
	model, err := extract.Load(bytes.NewReader(file))
	if err == nil {
		orZero(k).model.Store(model)
	}
	return resultOf(err)
}

// Status is what a [Keeper] can tell with no walk, PIN or key.
type Status struct {
	// Code is CodeOK, or says why some of the rest is unknown, and so false or zero.
	Code    int32
	Message string
	// Warning is as in a [Result], such as that a restored blob is damaged.
	Warning string
	// Enrolled says that a walk can open the key, and Recoverable that a code can
	// which the user has confirmed. A phone that was restored from a backup is only
	// Recoverable.
	Enrolled, Recoverable bool
	// Unconfirmed says that the latest recovery code works but was never confirmed,
	// so the user may not have seen it. Ask them to type it, or make another.
	Unconfirmed bool
	// Enrolling says that an enrolment is saved, for Options.Resumable.
	Enrolling bool
	// NeedsPIN may be false for a record of version 1 that has a PIN.
	NeedsPIN bool
	// Strict is the record's level, and Taught says that it has a gait from Teach.
	Strict, Taught bool
	// Gaits is how many ways of walking open the record, from 1 to 8.
	Gaits int32
	// WaitSeconds is the time until the next attempt is allowed.
	WaitSeconds float64
}

// Status returns the Keeper's state.
func (k *Keeper) Status() *Status {
	var s gaitkey.Status
	r := k.do(nil, func(*Result, gaitkey.Options) (err error) {
		s, err = k.core.Status(background)
		return err
	})
	return &Status{
		Code: r.Code, Message: r.Message, Warning: r.Warning,
		Enrolled: s.Enrolled, Recoverable: s.Recoverable, Unconfirmed: s.Unconfirmed, Enrolling: s.Enrolling,
		NeedsPIN: s.PIN, Strict: s.Level == gaitkey.Strict, Taught: s.Taught,
		Gaits: int32(s.Gaits), WaitSeconds: s.Wait.Seconds(),
	}
}

// Retry tries the walk of a failed unlock with other options, such as the right
// PIN. It counts as an attempt. The walk is kept for ten minutes, or until its
// Result is closed.
func (k *Keeper) Retry(failed *Result, options *Options) *Result {
	return k.do(options, func(r *Result, o gaitkey.Options) (err error) {
		r.key, err = k.core.Unlock(background, orZero(failed).evidence.Walks(), o)
		return err
	})
}

// ChangePIN sets another PIN, or none if it is empty. The options carry the old
// one. If that is forgotten, enrol again with Options.UseKey. A running Watch goes on
// with the new PIN.
func (k *Keeper) ChangePIN(opened *Result, pin string, options *Options) *Result {
	return k.do(options, func(_ *Result, o gaitkey.Options) (err error) {
		err = k.core.ChangePIN(background, orZero(opened).key, gaitkey.NewPIN(pin), o)
		if err == nil {
			k.withWatch(func(w *watchTask) { k.warn(w.core.SetPIN(gaitkey.NewPIN(pin))) })
		}
		return err
	})
}

// do runs a call on the core, which fills a Result in. The Keeper may be nil, and then the call is not made.
func (k *Keeper) do(options *Options, call func(*Result, gaitkey.Options) error) *Result {
	o, err := orZero(k).prepare(options)
	r := new(Result)
	if err == nil {
		err = call(r, o)
	}
	return orZero(k).conclude(r.settle(err))
}

// conclude comes after every call on the core, and gives r any warning. It brings
// [NameRecovery] up to date, since the core keeps the blob in one item with the
// record, which must stay out of backups.
func (k *Keeper) conclude(r *Result) *Result {
	if k.core == nil {
		return r
	}
	kept, err := k.core.Export()
	if err == nil && len(kept.Recovery) > 0 {
		k.warn(k.store.set(NameRecovery, kept.Recovery))
	}
	_, r.Warning = explain(*orZero(k.warning.Swap(nil)))
	return r
}

func (k *Keeper) warn(err error) {
	if err != nil {
		k.warning.CompareAndSwap(nil, &err)
	}
}

// orZero lets a method treat a nil receiver as the zero value, which acts as closed.
// A panic in Go would end the whole app.
func orZero[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return p
}
