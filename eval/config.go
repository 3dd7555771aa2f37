package eval

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/scheme"
)

// DefaultAttempt is the walking in one attempt, unless [Config] says otherwise.
const DefaultAttempt = 20 * time.Second

// Config is what to measure. The zero value measures the product's defaults.
type Config struct {
	Scheme    scheme.Scheme
	Extractor extract.Extractor
	Level     gaitkey.Level
	// NoGyro leaves the gyroscope out. So does a set in which any walk lacks it.
	NoGyro bool

	// Attempt is the walking in one attempt.
	Attempt time.Duration
	// Attempts, if set, is how many attempts each owner makes. They are spread evenly
	// over the probe walks. Strangers still make all of theirs.
	Attempts int
	// Enroll is the most walking to enrol on. Zero means all of it or, with Life or
	// EnrollWalks, two minutes.
	Enroll time.Duration
	// EnrollWalks, if set, stands in for a guided enrolment: Enroll is taken as this
	// many walks of equal length, spread evenly over the enrolment recordings.
	// Someone who has too little walking for that enrols on all of it.
	EnrollWalks int
	// Stream makes each attempt a whole walk past a streaming unlocker, with all
	// its tries. Attempt then plays no part.
	Stream bool
	// Life lets each record learn from its owner before strangers try it. The
	// package's documentation gives the protocol.
	Life bool
	// Quick counts a stranger's attempt as refused, without running the locker, where
	// its score is far below the threshold. That saves most of the time.
	Quick bool
	// OwnersOnly leaves the strangers' attempts out, and keeps each record's [History].
	OwnersOnly bool
	// Seed chooses the records' randomness. One seed always gives the same counts.
	Seed uint64

	// Alter, if set, changes each recording after loading: to thin it out, say.
	// It is called from several goroutines.
	Alter func(w Walk, r imu.Recording) imu.Recording
	// Progress, if set, is called after each step, one call at a time.
	Progress func(done, total int)
}

func (c Config) setup() (attempt.Setup, error) {
	switch {
	case c.Level.FAR() == 0:
		return attempt.Setup{}, fmt.Errorf("unknown %v", c.Level)
	case c.attempt() < evidence.MinAttempt:
		return attempt.Setup{}, fmt.Errorf("an attempt needs at least %v of walking", evidence.MinAttempt)
	case c.Enroll != 0 && c.Enroll < evidence.MinEnrolment:
		return attempt.Setup{}, fmt.Errorf("an enrolment needs at least %v of walking", evidence.MinEnrolment)
	case c.Attempts < 0 || c.EnrollWalks < 0:
		return attempt.Setup{}, errors.New("the number of attempts or of enrolment walks is negative")
	case c.EnrollWalks > int(cmp.Or(c.Enroll, evidence.GoodEnrolment)/evidence.MinAttempt):
		return attempt.Setup{}, fmt.Errorf("each walk of an enrolment needs at least %v; enrol on fewer walks, or on more walking", evidence.MinAttempt)
	}
	return attempt.Setup{
		Scheme:    c.Scheme,
		Extractor: c.Extractor,
		FAR:       c.Level.FAR(),
		Cost:      record.InsecureCost(),
	}.WithDefaults(), nil
}

func (c Config) attempt() time.Duration { return cmp.Or(c.Attempt, DefaultAttempt) }
