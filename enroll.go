package gaitkey

import (
	"context"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
)

// Enroll makes a key for the person who walked, and a record that gives it back
// to them. The record is not secret, but is useless without g.
//
// Recordings that differ, such as in two pockets or on two days, become gaits of
// their own, and each recording that has any walking opens the record. Nothing
// can tell that they are one person's. Walking that is too short, that changes
// hands within a recording, or from a position in which people cannot be told
// apart is refused. [Assess] says so beforehand.
func Enroll[W Walks](g Guard, walks W, o Options) (key Key, record []byte, err error) {
	e, err := enrollerOf(context.Background(), sourcesOf(walks), o)
	if err != nil {
		return Key{}, nil, err
	}
	defer e.Close()
	return e.Finish(g)
}

// Assess judges walks as [Enroll] would, and makes no record. The error is for
// recordings that cannot be read; the verdict is in the Quality.
func Assess[W Walks](walks W, o Options) (Quality, error) {
	e, err := enrollerOf(context.Background(), sourcesOf(walks), o)
	if err != nil {
		return Quality{}, err
	}
	defer e.Close()
	return e.Quality(), nil
}

// enrollerOf returns an Enroller that refuses a recording rather than leave it
// out, since its caller never sees a [Quality] and would not hear of that.
func enrollerOf(ctx context.Context, walks []Source, o Options) (*Enroller, error) {
	e, err := NewEnroller(imu.Sensors{Gyro: true}, o)
	if err != nil {
		return nil, err
	}
	e.requireAll = true
	if err := e.addAll(ctx, walks); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// write makes the record of some gaits, with a new key if key is the zero Key.
func write(ctx context.Context, s attempt.Setup, gaits evidence.Grouping, minCosine float64, key Key) (Key, []byte, error) {
	if key.bytes.IsZero() {
		key = NewKey()
		defer key.Wipe()
	}
	u := &attempt.Unlocked{Setup: s, Contents: &record.Contents{MinCosine: minCosine}}
	defer u.Wipe()
	enrolling := func(u *attempt.Unlocked) error { return u.Setup.Enroll(u.Contents, gaits) }
	stored, err := rewrite(ctx, u, changingKey(key), enrolling)
	if err != nil {
		return Key{}, nil, err
	}
	return keyOf(u), stored, nil
}
