package gaitkey

import (
	"fmt"
	"time"

	"github.com/gaitkey/gaitkey/internal/evidence"
)

// Quality says how fit some walking is to enrol.
type Quality struct {
	// Next is what the user should do now, and Advice says that in a sentence to show.
	Next   Step
	Advice string
	// Walk says which of the guided enrolment's Walks this is, from 1. WalkLeft is
	// how much longer it should last.
	Walk, Walks int
	WalkLeft    time.Duration

	// Walking is the walking so far that would be enrolled.
	Walking time.Duration
	// Needed is the least that enrols. Up to Recommended, more walking makes the
	// record refuse its owner less often.
	Needed, Recommended time.Duration
	// Problem is the error that enrolling would give now, or nil. A live walk that
	// looks wrong for a moment is judged as it was before, so Problem does not flicker.
	Problem error
	// Gaits is how many the record would have. Tell the user if there are several:
	// each opens the record, and they may be several people's.
	Gaits int
	// Gyro is whether the record would use the gyroscope, and so need it to open.
	Gyro bool
	// Notes say what the checks of position and sensors found and did about it, such
	// as a lag that was repaired or a gyroscope that was left out. Show them to the user.
	Notes []string
	// Recordings says what becomes of each, in order. Live events are the last.
	Recordings []RecordingQuality
}

// RecordingQuality is one recording's part in an enrolment.
type RecordingQuality struct {
	// Walking is what counts. LeftOut is the rest of its walking: a short turn
	// unlike the others, or one with the phone elsewhere.
	Walking, LeftOut time.Duration
	// Gait counts from 1. It is 0 if the recording or the enrolment has a Problem.
	Gait int
	// Problem, if not nil, says why all of it is left out.
	Problem error
}

// More returns how much longer to walk for the recommended enrolment.
func (q Quality) More() time.Duration { return max(0, q.Recommended-q.Walking) }

// Quality judges the walking so far. Call it when [Enroller.Walking] changes,
// or once a second.
func (e *Enroller) Quality() Quality {
	q := Quality{Walking: e.Walking(), Needed: evidence.MinEnrolment, Recommended: evidence.GoodEnrolment}
	if e.closed() {
		q.Problem = errEnrollerClosed
		return q
	}
	// Every track is judged, so that none is behind if the gyroscope fails and it is turned to.
	for _, t := range e.tracks {
		t.recordings()
	}
	t := e.chosen()
	recordings := t.recordings()
	gaits, err := e.group(t, recordings)
	defer gaits.Wipe()
	q.Gaits, q.Problem = len(gaits.Gaits), err
	q.Gyro, q.Notes = t.gyro(), e.notes(recordings)
	for i, r := range recordings {
		part := RecordingQuality{LeftOut: r.Walking + r.Unusable, Problem: r.Problem}
		if r.Problem == nil {
			part.Walking, part.LeftOut = r.Counted(), r.Unusable+r.Stray
		}
		if err == nil {
			part.Gait = gaits.GaitOf[i] + 1
		}
		q.Recordings = append(q.Recordings, part)
	}
	q.guide(t.live())
	return q
}

// notes returns [Quality.Notes] for the chosen track's recordings.
func (e *Enroller) notes(recordings []evidence.Recording) []string {
	var sensed evidence.Sensed
	for _, r := range recordings {
		if r.Problem == nil {
			sensed.Join(&r.Sensed)
		}
	}
	notes := sensed.Condition.Findings()
	if note := e.gyroNote(); note != "" && e.sawGyro {
		notes = append(notes, note)
	}
	return notes
}

// gyroNote says why the gyroscope is left out, or returns "".
func (e *Enroller) gyroNote() string {
	fault := e.gyroFault()
	if fault == "" {
		return e.gyroLeftOut
	}
	return fmt.Sprintf("in recording %d %s, so the enrolment uses the accelerometer alone", len(e.tracks[1].done)+1, fault)
}
