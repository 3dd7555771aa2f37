package mobile

import (
	"cmp"
	"errors"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
)

// Unlock starts a Job whose Result has the Key, if the owner walks. The record
// learns from that walk. The whole Job is one attempt, and a Result that failed
// keeps its walk for Retry and Teach. The observer may be nil.
func (k *Keeper) Unlock(options *Options, observer Observer) *Job {
	k = orZero(k)
	return k.start(options, observer, k.gyro, func(j *Job, sensors imu.Sensors, o gaitkey.Options) (task, error) {
		o.Evidence = &j.outcome.evidence
		core, err := k.core.NewUnlocker(background, sensors, o)
		return &unlockTask{job: j, core: core}, err
	})
}

// keptFor is how long Options.KeepWalk records after the first usable walking. With
// the seconds that it took to find that, it makes one attempt for `gaitkey eval`.
// Stopping at the match would count a failed day many times, and a good one never.
const keptFor = 19 * time.Second

type unlockTask struct {
	job       *Job
	core      *gaitkey.KeyUnlocker
	key       *gaitkey.Key // nil until the walk has matched
	keepUntil time.Duration
}

func (t *unlockTask) push(s imu.Sample) (err error) {
	// The core times out by the samples' clock, so the Job's time-out is only for events that stop.
	t.job.active = true
	if t.key == nil {
		if t.core.Progress().Walking == 0 {
			t.keepUntil = s.T + keptFor
		}
		t.key, err = t.core.Push(s)
		t.job.outcome.key = *orZero(t.key)
	}
	keeping := t.job.walks != nil && s.T < t.keepUntil
	if keeping {
		t.job.keep(s)
	}
	failed := err != nil && !errors.Is(err, gaitkey.ErrBadRecording)
	if failed || t.key != nil && !keeping {
		t.job.finishInPocket(err)
	}
	return err
}

func (t *unlockTask) tick() {
	p := t.core.Progress()
	t.job.show(progressOf(p.Walking, p.Limit, cmp.Or(t.job.problem, p.Problem)))
}

func (t *unlockTask) stop() (err error) {
	if t.key == nil {
		t.key, err = t.core.Finish()
	}
	t.job.outcome.key = *orZero(t.key)
	return err
}

func (t *unlockTask) close() { t.core.Close() }
