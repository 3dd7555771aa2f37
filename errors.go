package gaitkey

import (
	"errors"
	"slices"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/guard"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
)

// Test errors against these with [errors.Is]. Each message names the cause and
// the cure, and none holds a secret, a score or a reading.
var (
	// ErrNoMatch is the answer to both a wrong walk and a wrong PIN.
	ErrNoMatch = record.ErrNoMatch
	// ErrNotEnoughWalking comes as a [*WalkingError].
	ErrNotEnoughWalking = evidence.ErrNotEnoughWalking
	// ErrInconsistentWalking means two people or two positions in one recording,
	// or more gaits than a record holds.
	ErrInconsistentWalking = evidence.ErrInconsistent
	// ErrUnsupportedPosition means motion unlike walking with a phone in a trouser pocket.
	ErrUnsupportedPosition = extract.ErrUnsupportedPosition
	// ErrUnsupportedRate means samples too far apart to tell people apart.
	ErrUnsupportedRate = extract.ErrUnsupportedRate
	// ErrMissingSensor means that the record needs a gyroscope and the walk has none.
	ErrMissingSensor = extract.ErrMissingSensor
	// ErrBadRecording means no samples, or readings that no sensor gives.
	ErrBadRecording = imu.ErrBadRecording
	// ErrBadRecord means a damaged record, or one made under another Guard.
	ErrBadRecord = record.ErrBad
	// ErrUnknownStage means that [Options] must carry the record's scheme or extractor.
	ErrUnknownStage = attempt.ErrUnknownStage
	// ErrGuardUnavailable wraps the Guard's own error.
	ErrGuardUnavailable = guard.ErrUnavailable
	// ErrTooManyAttempts comes as a [*WaitError].
	ErrTooManyAttempts = errors.New("too many attempts")
	// ErrBadRecoveryCode means a mistyped code, or one for another recovery blob.
	ErrBadRecoveryCode = errors.New("bad recovery code")
	// ErrWrongKey means a key that is not the record's.
	ErrWrongKey = record.ErrWrongKey
	// ErrWrongPIN means the record's key with another PIN. A walk never gives it.
	ErrWrongPIN = errors.New("wrong PIN")
	// ErrPINNeeded means that the record or the saved enrolment has a PIN, and none
	// was given. It comes before any walking is read, and costs no attempt.
	ErrPINNeeded = errors.New("the record has a PIN, and none was given")
	// ErrDowngrade means that an enrolment would give up something that [Options.Discard] does not name.
	ErrDowngrade = errors.New("something would be lost")
	// ErrUnchecked means that nothing can tell whether a key is the record's.
	ErrUnchecked = errors.New("the key cannot be checked against the record")
	// ErrUncertain means that a [Store] failed to save and then to load, so the
	// change may or may not have been made. Keep what both outcomes need.
	ErrUncertain = errors.New("the store has failed, and may have saved the change")
	// ErrOldRecord means a record of version 1, which the key alone cannot open.
	ErrOldRecord = attempt.ErrOldRecord
	// ErrNoEvidence means that an [Evidence] is empty, used up or too old.
	ErrNoEvidence = errors.New("no failed attempt is at hand; walk again")
	// ErrEnrolled means that a [Keeper] already has a key, and will not replace it.
	ErrEnrolled = errors.New("there is a key already; pass it as Options.Key to enrol again, or Forget it first")
	// ErrNotEnrolled means that a [Keeper] lacks the record, the recovery blob or the saved enrolment.
	ErrNotEnrolled = errors.New("not enrolled")
	// ErrChanged means that someone else changed a [Keeper]'s key, PIN or Guard meanwhile. Nothing was saved.
	ErrChanged = errors.New("the stored record has changed meanwhile; try again")
	// ErrNoGait means that the record has no gait with that ID.
	ErrNoGait = attempt.ErrNoGait
	// ErrLastGait means that a gait cannot be dropped, as it is the last that was enrolled.
	ErrLastGait = attempt.ErrLastGait
	// ErrClosed means that a [Handle], an [Enroller] or a [LiveUnlock] has done its work.
	ErrClosed = attempt.ErrClosed
)

// IsUnusable reports whether err refuses a readable walk before any test of who
// walked: too little or inconsistent walking, an unsupported position or rate,
// or a missing sensor. Its message then says what to do.
func IsUnusable(err error) bool {
	return slices.ContainsFunc(
		[]error{ErrNotEnoughWalking, ErrInconsistentWalking, ErrUnsupportedPosition, ErrUnsupportedRate, ErrMissingSensor},
		func(kind error) bool { return errors.Is(err, kind) })
}

// WalkingError says how much walking is missing. A *WalkingError matches
// [ErrNotEnoughWalking], and has these fields:
//
//	Found    time.Duration // the usable walking
//	Needed   time.Duration // the least that will do
//	Recorded time.Duration // the time that the samples cover, walking or not
//	Cause    string        // why some motion did not count, if that is known
type WalkingError = evidence.ShortError
