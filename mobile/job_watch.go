package mobile

import (
	"cmp"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/imu"
)

// The states of a Watch. Only in StateOwner is there a session, and a key.
const (
	StateUnknown  = int32(continuous.Unknown)
	StateOwner    = int32(continuous.Owner)
	StateStranger = int32(continuous.Stranger)
	StateFallen   = int32(continuous.Fallen)
)

// sleepAfter is how long the phone lies still before it may sleep. It trades the
// battery against the pauses, as at a crossing, that a session is sure to outlast.
const sleepAfter = 30 * time.Second

// Watch starts a Job that keeps a session for as long as the owner carries the
// phone. It unlocks from the walk, and wipes the key after motion that is not shown
// to be the owner's walk, a fall, ten seconds without events, or Options.HoldSeconds
// without the owner's walk. Then the owner's next walk starts another session.
//
// The Job runs until it is cancelled. Its Progress has the State and the Cause, and
// any trouble as its Code. Only one runs at a time. The observer may be nil.
func (k *Keeper) Watch(options *Options, observer Observer) *Job {
	k = orZero(k)
	return k.start(options, observer, k.gyro, func(j *Job, sensors imu.Sensors, o gaitkey.Options) (task, error) {
		o.Timeout = 0 // A watch waits for the next walk however long that takes.
		hold := durationOf(orZero(options).HoldSeconds)
		core, err := continuous.Watch(k.core, sensors, continuous.Options{Unlock: o, Hold: hold})
		return &watchTask{job: j, core: core, wokeAt: k.store.now()}, err
	})
}

// SessionKey returns the 32 bytes of the sub-key for a label, if Watch has a
// session now, and otherwise nil. Ask at each use: the session's end cannot wipe
// the host's copy.
func (k *Keeper) SessionKey(label string) (sub []byte) {
	k.withWatch(func(w *watchTask) {
		// The app may have been suspended, and the session have lapsed since the last tick.
		w.note(w.core.Tick(k.store.now()))
		key, _ := w.core.Key()
		sub = subKey(key, label)
	})
	return sub
}

// Wake says that the phone is being carried off after NeedWaking.
func (k *Keeper) Wake() {
	k.withWatch(func(w *watchTask) { w.wokeAt = k.store.now() })
}

// withWatch calls use under the lock, if a Watch runs.
func (k *Keeper) withWatch(use func(*watchTask)) {
	k.eachJob(func(j *Job) {
		if j.watches() {
			use(j.task.(*watchTask))
		}
	})
}

func (j *Job) watches() bool {
	_, ok := j.task.(*watchTask)
	return ok
}

type watchTask struct {
	job     *Job
	core    *continuous.Monitor
	latest  Progress // as of the last change of state
	trouble error    // the monitor's last error, until a tick shows it
	wokeAt  time.Duration
}

func (t *watchTask) push(s imu.Sample) error {
	t.note(t.core.Push(s))
	return nil
}

func (t *watchTask) note(changes []continuous.Change, err error) {
	t.trouble = cmp.Or(err, t.trouble)
	for _, c := range changes {
		t.latest = Progress{State: int32(c.State), Cause: string(c.Cause), SinceSeconds: c.T.Seconds()}
		t.job.show(t.latest)
	}
}

func (t *watchTask) tick() {
	t.note(t.core.Tick(t.job.keeper.store.now()))
	progress := t.latest
	progress.Code, progress.Message = explain(cmp.Or(t.trouble, t.job.problem))
	t.trouble = nil
	t.job.show(progress)
}

func (t *watchTask) need() int32 {
	switch {
	case min(t.core.StillFor(), t.job.keeper.store.now()-t.wokeAt) < sleepAfter:
		return NeedEvents
	case t.core.State() == continuous.Owner:
		return NeedSensors
	}
	return NeedWaking
}

func (t *watchTask) close() {
	_ = t.core.Close() // Only a data log can fail, and there is none.
}
