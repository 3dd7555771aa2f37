package mobile_test

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/mobile"
)

func TestAKeeperLivesAWholeLife(t *testing.T) {
	p := newPhone()
	seen := new(observer)
	enrolled := want(t, mobile.CodeOK, p.finish(p.Enroll(withPIN("2468"), seen), owner))
	require.Len(t, enrolled.RecoveryCode(), 39)
	require.True(t, enrolled.Gyro)
	require.Equal(t, 1, seen.finished)
	require.InDelta(t, 120, seen.last().WalkingSeconds, 5)
	require.Equal(t, &mobile.Status{Enrolled: true, Unconfirmed: true, NeedsPIN: true, Gaits: 1}, p.Status())
	want(t, mobile.CodeEnrolled, p.Enroll(nil, nil).Result())
	want(t, mobile.CodePINNeeded, p.Unlock(nil, nil).Result())
	want(t, mobile.CodePINNeeded, p.Watch(nil, nil).Result())

	// The wrong PIN costs no second walk.
	mistyped := want(t, mobile.CodeNoMatch, p.giveUp(p.Unlock(withPIN("2469"), nil), owner))
	before := p.items["key"]
	require.Equal(t, enrolled.Key(), want(t, mobile.CodeOK, p.Retry(mistyped, withPIN("2468"))).Key())
	require.NotEqual(t, before, p.items["key"], "the record learns")

	// To the record, the owner in other trousers is a stranger.
	failed := want(t, mobile.CodeNoMatch, p.giveUp(p.Unlock(withPIN("2468"), nil), stranger))
	recovered := want(t, mobile.CodeOK, p.Recover(enrolled.RecoveryCode()))
	want(t, mobile.CodeWrongPIN, p.Teach(recovered, failed, withPIN("2469")))
	want(t, mobile.CodeWrongKey, p.Teach(enrolment(), failed, withPIN("2468")))
	want(t, mobile.CodeOK, p.Teach(recovered, failed, withPIN("2468")))
	want(t, mobile.CodeOK, p.ChangePIN(recovered, "", withPIN("2468")))
	unlocked := want(t, mobile.CodeOK, p.finish(p.Unlock(nil, nil), stranger))
	require.Equal(t, enrolled.Key(), unlocked.Key())
	require.EqualValues(t, 2, p.Status().Gaits)
	want(t, mobile.CodeOK, p.DropLearned(unlocked, nil))
	require.EqualValues(t, 1, p.Status().Gaits)

	want(t, mobile.CodeOK, p.AllowFallback(unlocked, &keystore{key: "screen lock"}))
	p.full = "key"
	want(t, mobile.CodeFailed, p.Forget())
	require.False(t, p.forgot, "the record that is left needs its Guard")
	p.full = ""
	want(t, mobile.CodeOK, p.Forget())
	require.True(t, p.forgot)
	require.Empty(t, p.items)
	want(t, mobile.CodeNotEnrolled, p.Unlock(nil, nil).Result())
}

func TestAFailedWalkIsKeptForTenMinutesOrUntilClose(t *testing.T) {
	p := enrolledPhone(t)
	closed := p.giveUp(p.Unlock(nil, nil), stranger)
	closed.Close()
	want(t, mobile.CodeExpired, p.Teach(enrolment(), closed, nil))

	old := p.giveUp(p.Unlock(nil, nil), stranger)
	p.clock += 11 * time.Minute
	want(t, mobile.CodeExpired, p.Teach(enrolment(), old, nil))
}

type vector struct{ record, secret, key []byte }

// firstRelease returns a record that the first release made.
func firstRelease(t *testing.T) vector {
	text, err := os.ReadFile("../testdata/vectors/stride.json")
	require.NoError(t, err)
	var fields struct{ Record, Secret, Key string }
	require.NoError(t, json.Unmarshal(text, &fields))
	unhex := func(s string) []byte {
		b, err := hex.DecodeString(s)
		require.NoError(t, err)
		return b
	}
	return vector{unhex(fields.Record), unhex(fields.Secret), unhex(fields.Key)}
}

// The code that the first release's manual gave to paste kept a bare record, and a count of attempts.
func TestAKeeperTakesOverWhatTheFirstReleaseStored(t *testing.T) {
	old := firstRelease(t)
	walk, err := imu.Open("../testdata/vectors/walk.csv.gz")
	require.NoError(t, err)

	p := newPhone()
	p.Keeper = mobile.NewKeeper(mobile.NewSecretGuard(old.secret), p, true)
	p.items["record"], p.items[mobile.NameRecovery] = old.record, []byte("cut short")
	p.items[mobile.NameAttempts] = binary.BigEndian.AppendUint64([]byte{1, 0, 0, 0, 5}, uint64(p.ClockMillis()))
	require.Equal(t, 30.0, want(t, mobile.CodeTooManyAttempts, p.Unlock(nil, nil).Result()).WaitSeconds)

	p.sleep(31 * time.Second)
	job := p.Unlock(nil, nil)
	android(walk, p.Keeper)
	require.Equal(t, old.key, want(t, mobile.CodeOK, job.Result()).Key())
	require.NotContains(t, p.items, "record", "it would outlive a change of PIN")
}

func TestTheFallbackNeedsItsGuard(t *testing.T) {
	p, screenLock := enrolledPhone(t), &keystore{key: "screen lock"}
	want(t, mobile.CodeNotEnrolled, p.FallBack(screenLock))
	another := newPhone()
	other := another.finish(another.Enroll(nil, nil), stranger)
	want(t, mobile.CodeWrongKey, p.AllowFallback(other, screenLock))
	require.Contains(t, want(t, mobile.CodeGuardUnavailable, p.AllowFallback(enrolment(), zeroGuard(32))).Message, "only zeros")
	want(t, mobile.CodeOK, p.AllowFallback(enrolment(), screenLock))

	failed := p.giveUp(p.Unlock(nil, nil), stranger)
	for range 4 {
		want(t, mobile.CodeNoMatch, p.Retry(failed, nil))
	}
	want(t, mobile.CodeTooManyAttempts, p.Unlock(nil, nil).Result())
	want(t, mobile.CodeBadRecord, p.FallBack(&keystore{key: "key"}))
	want(t, mobile.CodeGuardUnavailable, p.FallBack(&keystore{key: "screen lock", locked: true}))
	require.Positive(t, p.Status().WaitSeconds)

	require.Equal(t, enrolment().Key(), want(t, mobile.CodeOK, p.FallBack(screenLock)).Key())
	require.Zero(t, p.Status().WaitSeconds)
	want(t, mobile.CodeOK, p.ForbidFallback())
	want(t, mobile.CodeNotEnrolled, p.FallBack(screenLock))
}

func TestSomeoneWhoNeverWalksTimesOut(t *testing.T) {
	enrolling, unlocking := newPhone(), enrolledPhone(t)
	for _, c := range []struct {
		phone *phone
		start func(*mobile.Options, mobile.Observer) *mobile.Job
	}{{enrolling, enrolling.Enroll}, {unlocking, unlocking.Unlock}} {
		job := c.start(nil, nil)
		require.Equal(t, mobile.NeedEvents, c.phone.lie(59*time.Second))
		require.Equal(t, mobile.NeedNothing, c.phone.lie(2*time.Second))
		want(t, mobile.CodeTimedOut, job.Result())

		job = c.start(&mobile.Options{TimeoutSeconds: 5}, nil)
		require.Equal(t, mobile.NeedNothing, c.phone.sleep(5*time.Second), "no events come at all")
		want(t, mobile.CodeTimedOut, job.Result())
	}
	require.Zero(t, unlocking.Status().WaitSeconds)
}

func TestWatchSleepsWhileThePhoneLiesStill(t *testing.T) {
	p, seen := enrolledPhone(t), new(observer)
	p.Watch(nil, seen)
	require.Contains(t, want(t, mobile.CodeFailed, p.Watch(nil, nil).Result()).Message, "already")
	require.Equal(t, mobile.NeedEvents, p.walk(owner, 40*time.Second))
	require.Equal(t, enrolment().SubKey("notes"), p.SessionKey("notes"))

	require.Equal(t, mobile.NeedEvents, p.lie(25*time.Second))
	require.Equal(t, mobile.NeedSensors, p.lie(10*time.Second))
	require.NotNil(t, p.SessionKey("notes"))
	p.clock += 11 * time.Second // A sleeping phone sends no events, and does not tick.
	require.Nil(t, p.SessionKey("notes"), "nothing saw whether someone picked the phone up")
	require.Equal(t, mobile.NeedWaking, p.Tick())
	p.Wake()
	require.Equal(t, mobile.NeedEvents, p.Tick())

	p.walk(owner, 40*time.Second)
	require.Equal(t, mobile.NeedWaking, p.lie(5*time.Minute+time.Second))

	var causes []string
	for _, progress := range seen.all {
		causes = append(causes, progress.Cause)
	}
	require.Equal(t, []string{"unlocked", "gap", "unlocked", "expired"}, slices.Compact(causes))

	unlock := p.Unlock(nil, nil)
	require.Equal(t, mobile.NeedEvents, p.Tick(), "an unlock never sleeps")
	unlock.Cancel()
	require.Equal(t, mobile.NeedWaking, p.Tick())
}

func TestAKeeperServesSeveralThreads(t *testing.T) {
	p := enrolledPhone(t)
	watch, unlock := p.Watch(nil, nil), p.Unlock(nil, nil)
	var screen sync.WaitGroup
	screen.Go(func() {
		for watch.Result().Code == mobile.CodePending {
			p.SessionKey("notes")
			p.Status()
			p.Unlock(nil, nil).Cancel()
			time.Sleep(time.Millisecond)
		}
	})
	p.walk(owner, 30*time.Second)
	require.NotNil(t, p.SessionKey("notes"))
	watch.Cancel()
	screen.Wait()
	want(t, mobile.CodeOK, unlock.Result())
	require.Nil(t, p.SessionKey("notes"))
}

func TestAWatchGoesOnAfterThePINIsChanged(t *testing.T) {
	p, seen := enrolledPhone(t), new(observer)
	p.Watch(nil, seen)
	want(t, mobile.CodeOK, p.ChangePIN(enrolment(), "2468", nil))
	p.walk(owner, 40*time.Second)
	require.Equal(t, enrolment().SubKey("notes"), p.SessionKey("notes"))

	// Another Keeper's change cannot be followed, but the owner is not called a stranger.
	other := mobile.NewKeeper(&keystore{key: "key"}, p, true)
	want(t, mobile.CodeOK, other.ChangePIN(enrolment(), "1357", withPIN("2468")))
	p.sleep(time.Minute)
	p.walk(owner, 40*time.Second)
	require.Equal(t, "needs-pin", seen.last().Cause)
	require.Equal(t, mobile.StateUnknown, seen.last().State)
}

// slowKeystore calls wait before each use.
type slowKeystore struct {
	keystore
	wait func()
}

func (k *slowKeystore) Derive(input []byte) ([]byte, error) {
	k.wait()
	return k.keystore.Derive(input)
}

// whileTheGuardWaits fails if other waits for the Guard that slow calls.
func (k *slowKeystore) whileTheGuardWaits(t *testing.T, slow, other func()) {
	t.Helper()
	var threads sync.WaitGroup
	defer threads.Wait()
	k.wait = sync.OnceFunc(func() {
		done := make(chan struct{})
		threads.Go(func() {
			other()
			close(done)
		})
		select {
		case <-done:
		case <-time.After(time.Minute):
			t.Error("a call waited for another thread's Guard")
		}
	})
	slow()
}

func TestASlowGuardHoldsUpOnlyWhatItMust(t *testing.T) {
	p, guard := enrolledPhone(t), &slowKeystore{keystore{key: "key"}, func() {}}
	p.Keeper = mobile.NewKeeper(guard, p, true)
	watch := p.Watch(nil, nil)
	var unlock *mobile.Job
	guard.whileTheGuardWaits(t, func() { unlock = p.Unlock(nil, nil) }, func() {
		p.Tick()
		p.SessionKey("notes")
		watch.Cancel()
	})
	want(t, mobile.CodeClosed, watch.Result())

	// The libraries cancel each Job that has ended, before they return its Result.
	guard.whileTheGuardWaits(t, func() { p.walk(owner, 30*time.Second) }, watch.Cancel)
	want(t, mobile.CodeOK, unlock.Result())
}

func TestAWatchWaitsForTheOwnerHoweverLongThePhoneLies(t *testing.T) {
	p, seen := enrolledPhone(t), new(observer)
	p.Watch(nil, seen)
	p.lie(62 * time.Second)
	p.walk(owner, 15*time.Second)
	require.NotNil(t, p.SessionKey("notes"))
	for _, progress := range seen.all {
		require.Equal(t, mobile.CodeOK, progress.Code, progress.Message)
	}
}
