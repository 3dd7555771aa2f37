package mobile

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
)

// saveEvery is the walking that a resumable enrolment can lose in a crash.
const saveEvery = 10 * time.Second

// Enroll starts a Job whose Result has a new Key and its RecoveryCode. Show the
// code, and pass it to ConfirmCode. With a key in place it gives CodeEnrolled,
// unless Options.UseKey has that key. Then the old code stays good, and the Result
// has none.
//
// Its Progress guides the user through four walks, with the phone pocketed afresh
// for each. One long walk enrols too. If the walking stops short of what is asked
// for, but is enough, the time-out enrols that. The observer may be nil.
func (k *Keeper) Enroll(options *Options, observer Observer) *Job {
	k, options = orZero(k), orZero(options)
	return k.start(options, observer, k.gyro && !options.NoGyro, func(j *Job, sensors imu.Sensors, o gaitkey.Options) (task, error) {
		begin := k.core.NewEnroller
		if options.Resumable && k.Status().Enrolling {
			begin = k.core.ResumeEnroller
		}
		core, err := begin(background, sensors, o)
		return &enrolTask{job: j, core: core, resumable: options.Resumable}, err
	})
}

// DropEnrolment deletes the walking that a Resumable enrolment has saved.
func (k *Keeper) DropEnrolment() *Result {
	return k.do(nil, func(*Result, gaitkey.Options) error {
		return k.core.SaveEnroller(background, nil)
	})
}

type enrolTask struct {
	job       *Job
	core      *gaitkey.Enroller
	resumable bool
	saved     time.Duration   // the walking at the last save
	latest    gaitkey.Quality // as of the last tick
}

func (t *enrolTask) push(s imu.Sample) error {
	t.job.keep(s)
	return t.core.Push(s)
}

func (t *enrolTask) tick() {
	q := t.core.Quality()
	progress := progressOf(q.Walking, q.Recommended, cmp.Or(t.job.problem, q.Problem))
	progress.Walk, progress.Walks, progress.WalkLeftSeconds = int32(q.Walk), int32(q.Walks), q.WalkLeft.Seconds()
	progress.Next, progress.Advice = string(q.Next), q.Advice
	progress.Gyro, progress.Notes = q.Gyro, strings.Join(q.Notes, "\n")
	progress.Cue = q.Next == gaitkey.Repocket && t.latest.Next != gaitkey.Repocket
	t.job.show(progress)
	t.job.active = q.Walking > t.latest.Walking
	if walks := t.job.walks; walks != nil && t.latest.Walk > 0 && q.Walk > t.latest.Walk {
		t.job.walks = append(walks, imu.Recording{Sensors: walks[0].Sensors})
	}
	t.latest = q
	t.save(saveEvery)

	// A user who never takes the phone out has one long walk.
	oneLongWalk := q.More() == 0 && q.Problem == nil && q.Recordings[len(q.Recordings)-1].Walking > q.Recommended/2
	hopeless := q.Walking > 2*q.Recommended
	if q.Next == gaitkey.Done || oneLongWalk || hopeless {
		t.job.finishInPocket(t.stop())
	}
}

func (t *enrolTask) stop() (err error) {
	k, r, q := t.job.keeper, &t.job.outcome, t.core.Quality()
	r.Gyro, r.Notes = q.Gyro, strings.Join(q.Notes, "\n")
	r.key, r.recoveryCode, err = k.core.Finish(background, t.core)
	if errors.Is(err, gaitkey.ErrInconsistentWalking) && t.resumable {
		// Resuming this walking could only fail again.
		k.warn(k.core.SaveEnroller(background, nil))
		t.resumable = false
	}
	return err
}

// save keeps a resumable enrolment, if it has gained more than so much walking.
func (t *enrolTask) save(gain time.Duration) {
	if t.resumable && t.core.Walking() > t.saved+gain {
		t.saved = t.core.Walking()
		t.job.keeper.warn(t.job.keeper.core.SaveEnroller(background, t.core))
	}
}

func (t *enrolTask) close() {
	t.save(0)
	t.core.Close()
}
