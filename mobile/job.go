package mobile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
)

// Observer hears of a [Job], on the thread that brought the news. It may call the
// Job and its Keeper.
type Observer interface {
	// Progressed comes with each change, and about once a second at most.
	Progressed(progress *Progress)
	// Finished comes once, when the Job has its Result.
	Finished()
}

// task is what differs between an enrolment, an unlock and a watch. Its methods
// run under the Keeper's lock, and may call the Job's show and finish.
type task interface {
	// push takes a sample, or says why it was left out.
	push(imu.Sample) error
	// tick runs about once a second.
	tick()
	// close wipes what the task holds.
	close()
}

// walkTask is an enrolment or an unlock, which ends when the walking does.
type walkTask interface {
	// stop fills the Job's outcome in from the walking so far.
	stop() error
}

// Job is a [Keeper]'s enrolment, unlock or watch, from live events.
type Job struct {
	keeper   *Keeper
	observer Observer // may be nil
	ended    atomic.Bool
	outcome  Result // under the Keeper's lock until the Job has ended, and then the host's

	// The rest is under the Keeper's lock.
	task    task // nil once the Job has ended
	merger  *imu.Merger
	walks   []imu.Recording // nil unless Options.KeepWalk is set
	problem error           // why the events since the last sample came to nothing
	shown   Progress
	// A task sets active to put the time-out off. The next tick moves activeAt to then.
	active            bool
	activeAt, timeout time.Duration
}

// Result gives CodePending until the Job ends.
func (j *Job) Result() *Result {
	if j == nil || j.keeper == nil {
		return resultOf(gaitkey.ErrClosed)
	}
	if !j.ended.Load() {
		return resultOf(errPending)
	}
	return &j.outcome
}

// Cancel ends the Job with CodeClosed, unless it has ended already. It first waits for
// any event or tick that the Keeper is taking.
func (j *Job) Cancel() {
	if j.Result().Code != CodePending {
		return
	}
	j.keeper.eachJob(func(running *Job) {
		if running == j {
			j.finish(errCancelled)
		}
	})
}

// start runs the task that begin makes, or ends its Job with the reason why it cannot.
func (k *Keeper) start(options *Options, observer Observer, gyro bool, begin func(*Job, imu.Sensors, gaitkey.Options) (task, error)) *Job {
	j, sensors := &Job{keeper: k, observer: observer}, imu.Sensors{Gyro: gyro}
	j.merger = imu.NewMerger(sensors, j.take)
	if orZero(options).KeepWalk {
		j.walks = []imu.Recording{{Sensors: sensors}}
	}
	// Beginning calls the Guard, for which the other Jobs must not wait, so the lock comes after it.
	o, err := k.prepare(options)
	var t task
	if err == nil {
		t, err = begin(j, sensors, o)
	}
	k.mu.Lock()
	defer k.unlockAndTell()
	if err == nil {
		j.task, j.activeAt, j.timeout = t, k.store.now(), o.Timeout
	}
	if j.watches() && slices.ContainsFunc(k.jobs, (*Job).watches) { // Its attempts would count twice.
		err = errors.New("the Keeper is watching already; cancel that Job first")
	}
	k.jobs = append(k.jobs, j)
	if err != nil {
		j.finish(err)
	}
	return j
}

// eachJob runs a step on every Job that has not ended, under the lock. The Keeper may be nil.
func (k *Keeper) eachJob(step func(*Job)) {
	k = orZero(k)
	k.mu.Lock()
	defer k.unlockAndTell()
	for _, j := range k.jobs {
		step(j)
	}
}

// unlockAndTell frees the lock first, so that an observer may call the Keeper.
func (k *Keeper) unlockAndTell() {
	news := k.news
	k.news = nil
	k.mu.Unlock()
	for _, tell := range news {
		tell()
	}
}

// take passes a sample on. One event can bring several, and the first may end the Job.
func (j *Job) take(s imu.Sample) {
	if j.task != nil {
		j.problem = j.task.push(s)
	}
}

// keep adds a sample to the last of the walks, if they are being kept.
func (j *Job) keep(s imu.Sample) {
	if last := len(j.walks) - 1; last >= 0 {
		j.walks[last].Samples = append(j.walks[last].Samples, s)
	}
}

func (j *Job) tick() {
	if j.merger.GyroSilent() {
		j.problem = fmt.Errorf("%w: the gyroscope sends no events; listen to it too, or start without it", gaitkey.ErrMissingSensor)
	}
	j.task.tick()
	now := j.keeper.store.now()
	if j.active || now < j.activeAt {
		j.active, j.activeAt = false, now
	}
	if t, ok := j.task.(walkTask); ok && now-j.activeAt >= j.timeout {
		j.finishInPocket(t.stop())
	}
}

// show tells the observer of the progress, if it has changed.
func (j *Job) show(progress Progress) {
	if progress != j.shown && j.observer != nil {
		j.shown = progress
		j.keeper.news = append(j.keeper.news, func() { j.observer.Progressed(&progress) })
	}
}

// finishInPocket ends an enrolment or an unlock that the user has not ended, and
// cues them. Too little walking then means that the time ran out.
func (j *Job) finishInPocket(err error) {
	if errors.Is(err, gaitkey.ErrNotEnoughWalking) {
		err = cmp.Or(j.problem, fmt.Errorf("%w for %v: %w", errTimedOut, j.timeout, err))
	}
	last := j.shown
	last.Cue = true
	j.show(last)
	j.finish(err)
}

// FinishWalk ends any enrolment or unlock now, with the walking so far. Call it when
// the user says that they have stopped.
func (k *Keeper) FinishWalk() {
	k.eachJob(func(j *Job) {
		if t, ok := j.task.(walkTask); ok {
			j.finish(t.stop())
		}
	})
}

// finish ends the Job with an error, or nil.
func (j *Job) finish(err error) {
	if j.task != nil {
		j.task.close()
		j.task = nil
	}
	kept := slices.DeleteFunc(j.walks, func(w imu.Recording) bool { return len(w.Samples) == 0 })
	j.outcome.walks.Store(&kept)
	j.walks = nil
	k := j.keeper
	k.conclude(j.outcome.settle(err))
	j.ended.Store(true)
	// A loop over the Jobs may be under way, so it keeps its slice.
	k.jobs = slices.DeleteFunc(slices.Clone(k.jobs), func(other *Job) bool { return other == j })
	if j.observer != nil {
		k.news = append(k.news, j.observer.Finished)
	}
}
