package gaitkey

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// savedVectors is how many of a recording's vectors are saved beside its mean.
// It trades the size against how well they show the walker's spread.
const savedVectors = 16

// savedEnrolment is the body of a saved Enroller, as JSON. One of version 1 has
// only the Extractor and the Tracks.
type savedEnrolment struct {
	Extractor, Scheme string
	Level             Level
	PIN               bool
	// KeyCheck is a point lock of Options.Key, if that was set.
	KeyCheck []byte
	// GyroLeftOut is the Enroller's note of why it has no track with a gyroscope.
	GyroLeftOut string
	Tracks      []savedTrack
}

type savedTrack struct {
	Gyro       bool
	Recordings []evidence.Recording
}

func enrolmentEnvelope() record.Envelope {
	return record.Envelope{Magic: "GAITENR", Version: 2, Label: "gaitkey/1/enrolment", Noun: "saved enrolment", Bad: ErrBadRecord, MaxSize: record.MaxSize}
}

// Seal returns the usable walking so far, for [ResumeEnroller] after a restart.
// The Enroller carries on. The bytes hold no PIN or key, and only g protects the
// gait in them, so delete them once the enrolment is done.
func (e *Enroller) Seal(ctx context.Context, g Guard) ([]byte, error) {
	if e.closed() {
		return nil, errEnrollerClosed
	}
	saved := savedEnrolment{
		Extractor: e.tracks[0].setup.Extractor.ID(), Scheme: e.tracks[0].setup.Scheme.ID(),
		Level: e.options.Level, PIN: !e.options.PIN.text.IsZero(), GyroLeftOut: e.gyroNote(),
	}
	defer saved.wipe()
	if !e.options.Key.bytes.IsZero() {
		var err error
		saved.KeyCheck, err = e.options.Key.check()
		if err != nil {
			return nil, err
		}
	}
	// A track before the chosen one has a faulty gyroscope. Only its refused walks
	// show that, and they are not saved, so it would pass for sound on resuming.
	for _, t := range e.tracks[slices.Index(e.tracks, e.chosen()):] {
		saved.Tracks = append(saved.Tracks, t.saved())
	}
	body, err := json.Marshal(saved)
	if err != nil {
		return nil, err
	}
	defer clear(body)
	return enrolmentEnvelope().Seal(ctx, rand.Reader, g, body)
}

func (t *track) saved() savedTrack {
	saved := savedTrack{Gyro: t.gyro()}
	for _, r := range t.recordings() {
		if r.Problem == nil {
			saved.Recordings = append(saved.Recordings, r.Thinned(savedVectors))
		}
	}
	return saved
}

// ResumeEnroller is [NewEnroller] with the walking that [Enroller.Seal] returned.
// The events to come are another recording.
//
// The enrolment keeps the level, the model and the sensors that it began with. Pass
// its PIN and its key again, since they are not saved: without them the error is
// [ErrDowngrade], unless [Options.Discard] gives them up.
func ResumeEnroller(g Guard, sealed []byte, sensors imu.Sensors, o Options) (*Enroller, error) {
	return resumeEnroller(context.Background(), g, sealed, sensors, o)
}

func resumeEnroller(ctx context.Context, g Guard, sealed []byte, sensors imu.Sensors, o Options) (*Enroller, error) {
	body, err := enrolmentEnvelope().Unseal(ctx, g, sealed)
	if err != nil {
		return nil, err
	}
	defer clear(body)
	var saved savedEnrolment
	defer saved.wipe()
	if err := json.Unmarshal(body, &saved); err != nil {
		return nil, fmt.Errorf("%w: the saved enrolment is malformed", ErrBadRecord)
	}
	o, err = saved.resumeWith(o)
	if err != nil {
		return nil, err
	}
	e, err := NewEnroller(sensors, o)
	if err != nil {
		return nil, err
	}
	// Version 1 saved the track of a dead gyroscope, which has no recordings.
	if len(saved.Tracks) == 2 && saved.Tracks[0].Recordings == nil && saved.Tracks[1].Recordings != nil {
		saved.Tracks = saved.Tracks[1:]
	}
	var resumed []*track
	for _, t := range e.tracks {
		i := slices.IndexFunc(saved.Tracks, func(s savedTrack) bool { return s.Gyro == t.gyro() })
		if i >= 0 {
			t.done, saved.Tracks[i].Recordings = saved.Tracks[i].Recordings, nil
			resumed = append(resumed, t)
		}
	}
	e.tracks = resumed
	if e.closed() {
		return nil, fmt.Errorf("%w: the enrolment began with other sensors; start again", ErrMissingSensor)
	}
	e.gyroLeftOut, e.sawGyro = saved.GyroLeftOut, saved.GyroLeftOut != ""
	return e, nil
}

// resumeWith returns the options with the saved settings, or says what they would lose.
func (s *savedEnrolment) resumeWith(o Options) (_ Options, err error) {
	if s.PIN && o.PIN.text.IsZero() && !o.Discard.PIN {
		return o, fmt.Errorf("%w: %w; pass Options.PIN, or set Options.Discard.PIN", ErrDowngrade, ErrPINNeeded)
	}
	if len(s.KeyCheck) > 0 && !o.Key.matches(s.KeyCheck) && !o.Discard.Key {
		return o, fmt.Errorf("%w: the enrolment began with a key of the app's; pass it as Options.Key, or set Options.Discard.Key", ErrDowngrade)
	}
	if !o.Discard.Level {
		o.Level = max(o.Level, s.Level)
	}
	if o.Scheme == nil && s.Scheme != "" {
		o.Scheme, err = attempt.FindScheme(s.Scheme, nil)
		if err != nil {
			return o, err
		}
	}
	o.Extractor, err = o.extractor(s.Extractor)
	return o, err
}

func (s *savedEnrolment) wipe() {
	for _, t := range s.Tracks {
		vec.WipeAll(t.Recordings)
	}
}
