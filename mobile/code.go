package mobile

import (
	"errors"
	"fmt"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
)

// The codes of a [Result] or a [Progress]. Their values never change.
const (
	CodeOK int32 = 0
	// CodeFailed is any other failure, such as a nil argument or a store's error.
	CodeFailed int32 = 1
	// CodePending means that a Job needs more walking.
	CodePending int32 = 2
	// CodeNoMatch is the answer to both a wrong walk and a wrong PIN.
	CodeNoMatch int32 = 3
	// CodeNotEnoughWalking comes with WalkingSeconds and NeededSeconds.
	CodeNotEnoughWalking int32 = 4
	// CodeInconsistentWalking means an enrolment of two people, or of two positions.
	CodeInconsistentWalking int32 = 5
	// CodeUnsupportedPosition means that the phone is not in a front trouser pocket.
	CodeUnsupportedPosition int32 = 6
	// CodeUnsupportedRate means that the events are too far apart.
	CodeUnsupportedRate int32 = 7
	// CodeMissingSensor means that the gyroscope is needed, and absent or silent.
	CodeMissingSensor int32 = 8
	// CodeBadRecording means no events, or readings that no sensor gives.
	CodeBadRecording int32 = 9
	// CodeBadRecord means a damaged record or recovery blob, or a record of another Guard.
	CodeBadRecord int32 = 10
	// CodeUnknownStage means a record whose scheme or model this build lacks.
	CodeUnknownStage int32 = 11
	// CodeGuardUnavailable means that the Guard failed. A later try may work.
	CodeGuardUnavailable int32 = 12
	// CodeTooManyAttempts comes with WaitSeconds.
	CodeTooManyAttempts int32 = 13
	// CodeBadRecoveryCode means a mistyped code, or one for another blob.
	CodeBadRecoveryCode int32 = 15
	// CodeClosed means that the object was closed, or the Job cancelled.
	CodeClosed int32 = 16
	// CodeTimedOut means that nobody walked.
	CodeTimedOut int32 = 17
	// CodeEnrolled means that there is a key already. To enrol again, recover it and pass it in.
	CodeEnrolled int32 = 18
	// CodeNotEnrolled means that there is no record, recovery blob or fallback.
	CodeNotEnrolled int32 = 19
	// CodeWrongKey means a key that is not the record's.
	CodeWrongKey int32 = 20
	// CodeWrongPIN means the right key with the wrong PIN, or a PIN for a record that has none.
	CodeWrongPIN int32 = 21
	// CodeOldRecord means a record of version 1, which needs a walk that matches, or a new enrolment.
	CodeOldRecord int32 = 22
	// CodeExpired means a failed or recorded walk that is gone or too old. Walk again.
	CodeExpired int32 = 23
	// CodeNotPermitted means that the user has refused the app their motion data.
	CodeNotPermitted int32 = 24
	// CodeBadModel means a file that is not a whole model.
	CodeBadModel int32 = 25
	// CodePINNeeded means that the record, or the saved enrolment, has a PIN and the Options have none.
	CodePINNeeded int32 = 26
	// CodeDowngrade means that an enrolment would lose something. See Options.DiscardPIN.
	CodeDowngrade int32 = 27
	// CodeUnchecked comes with a recovered key that the record could not vouch for,
	// as when its Guard is lost. Try the key on the app's data before trusting it.
	CodeUnchecked int32 = 28
	// CodeChanged means that the PIN or the key was changed during the call. Start again.
	CodeChanged int32 = 29
)

var (
	errCancelled = fmt.Errorf("the Job was cancelled, and is %w", gaitkey.ErrClosed)
	errPending   = errors.New("there is no result yet; keep walking")
	errTimedOut  = errors.New("there was no more walking")
	errExpired   = errors.New("the walk is not fresh")
	errRefused   = errors.New("the app may not read motion; allow it in Settings, under Motion & Fitness")
)

// explain returns the code and the message of an error, which may be nil.
func explain(err error) (code int32, message string) {
	if err == nil {
		return CodeOK, ""
	}
	for _, known := range []struct {
		err  error
		code int32
	}{
		{errPending, CodePending},
		{errTimedOut, CodeTimedOut},
		{errExpired, CodeExpired},
		{errRefused, CodeNotPermitted},
		{extract.ErrBadModel, CodeBadModel},
		{gaitkey.ErrUnchecked, CodeUnchecked},
		{gaitkey.ErrPINNeeded, CodePINNeeded},
		{gaitkey.ErrDowngrade, CodeDowngrade},
		{gaitkey.ErrChanged, CodeChanged},
		{gaitkey.ErrNoEvidence, CodeExpired},
		{gaitkey.ErrEnrolled, CodeEnrolled},
		{gaitkey.ErrNotEnrolled, CodeNotEnrolled},
		{gaitkey.ErrWrongKey, CodeWrongKey},
		{gaitkey.ErrWrongPIN, CodeWrongPIN},
		{gaitkey.ErrOldRecord, CodeOldRecord},
		{gaitkey.ErrNoMatch, CodeNoMatch},
		{gaitkey.ErrNotEnoughWalking, CodeNotEnoughWalking},
		{gaitkey.ErrInconsistentWalking, CodeInconsistentWalking},
		{gaitkey.ErrUnsupportedPosition, CodeUnsupportedPosition},
		{gaitkey.ErrUnsupportedRate, CodeUnsupportedRate},
		{gaitkey.ErrMissingSensor, CodeMissingSensor},
		{gaitkey.ErrBadRecording, CodeBadRecording},
		{gaitkey.ErrBadRecord, CodeBadRecord},
		{gaitkey.ErrUnknownStage, CodeUnknownStage},
		{gaitkey.ErrGuardUnavailable, CodeGuardUnavailable},
		{gaitkey.ErrTooManyAttempts, CodeTooManyAttempts},
		{gaitkey.ErrBadRecoveryCode, CodeBadRecoveryCode},
		{gaitkey.ErrClosed, CodeClosed},
	} {
		if errors.Is(err, known.err) {
			return known.code, err.Error()
		}
	}
	return CodeFailed, err.Error()
}
