package attempt

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/scheme"
)

// ErrOldRecord is the error for a record that the key alone cannot open.
var ErrOldRecord = errors.New("the key alone cannot open a record of version 1: " +
	"unlock it once by walking and refresh it, or enrol again under the same key")

// Setup is all that writing and opening a record depend on.
type Setup struct {
	record.Factors
	Scheme    scheme.Scheme
	Extractor extract.Extractor // nil if the caller brings vectors
	Sensors   imu.Sensors
	// FAR is the highest false accept rate allowed. A record that was enrolled with a
	// lower one is held to its own.
	FAR  float64
	Cost record.Cost
	Rand io.Reader
	// Automatic marks attempts that nobody waits for. They need not take the same time.
	Automatic bool
}

// Judge returns the judge for the setup's FAR.
func (s Setup) Judge() evidence.Judge {
	return evidence.Judge{Extractor: s.Extractor, Sensors: s.Sensors, FAR: s.FAR}
}

// judgeOf returns the judge for the stricter of the setup's FAR and the record's.
func (s Setup) judgeOf(c *record.Contents) evidence.Judge {
	j := s.Judge()
	j.FAR, j.MinCosine = min(s.FAR, c.FAR), c.MinCosine
	return j
}

// Score compares p with the gaits of an open record.
func (s Setup) Score(c *record.Contents, p evidence.Probe) (evidence.Score, error) {
	return s.judgeOf(c).Match(c.Templates(), p)
}

// Lock returns the record that holds c under the setup's factors, in the latest version.
func (s Setup) Lock(ctx context.Context, c *record.Contents) (*record.Record, error) {
	if c.Old {
		if err := s.cover(c); err != nil {
			return nil, err
		}
	}
	h := record.Header{Scheme: s.Scheme.ID(), Gyro: s.Sensors.Gyro, Cost: s.Cost}
	if s.Extractor != nil {
		h.Extractor = s.Extractor.ID()
		if h.Extractor == "" {
			return nil, errors.New("the extractor has no ID")
		}
	}
	return record.Lock(ctx, s.Rand, s.Factors, h, c)
}

// Seal locks and seals c, and returns the bytes to store.
func (s Setup) Seal(ctx context.Context, c *record.Contents) ([]byte, error) {
	r, err := s.Lock(ctx, c)
	if err != nil {
		return nil, err
	}
	defer r.Wipe()
	return r.Seal(ctx, s.Rand, s.Guard)
}

// Open tries p, which has a view, against r. It runs a locker for each of the likeliest
// messages until one opens, and then holds the probe to the threshold. A failure costs the
// same whatever its cause, except that an automatic attempt skips hopeless messages.
func (s Setup) Open(ctx context.Context, r *record.Record, p evidence.Probe) (*record.Contents, error) {
	candidates, err := s.candidates(r.White, r.Slots, p)
	if err != nil {
		return nil, err
	}
	defer wipeCandidates(candidates)
	tries := 1
	if r.White && !p.Streamed {
		tries = whiteTries
	}
	for i, likely := range candidates[:min(tries, len(candidates))] {
		if s.Automatic && likely.hopeless {
			break
		}
		c, err := r.Unlock(ctx, s.Factors, likely.slot, likely.message)
		if errors.Is(err, record.ErrNoMatch) {
			// Score a stand-in, so that the time does not tell whether the locker opened.
			standIn := slices.Repeat([]record.Gait{{Template: p.Views[0]}}, r.Gaits)
			_, _ = s.Score(&record.Contents{FAR: s.FAR, Gaits: standIn}, p)
			continue
		}
		if err != nil && i > 0 { // A locker has refused the attempt already, so it must count as a failure.
			return nil, fmt.Errorf("%w, and the attempt was then cut short: %w", record.ErrNoMatch, err)
		}
		if err != nil {
			return nil, err
		}
		score, err := s.Score(c, p)
		if err == nil && score.Margin() >= 0 {
			return c, nil
		}
		c.Wipe()
	}
	return nil, record.ErrNoMatch
}

// OpenWithKey opens r with its key in place of a walk. A wrong key gives
// [record.ErrWrongKey], and a wrong PIN [record.ErrNoMatch].
//
// A record of version 1 has no way in for its key. It needs a probe that is near enough
// to give its message. The right key then excuses that probe from the threshold.
func (s Setup) OpenWithKey(ctx context.Context, r *record.Record, key []byte, p evidence.Probe) (*record.Contents, error) {
	if r.Version > 1 {
		return r.UnlockWithKey(ctx, s.Factors, key)
	}
	if p.Views == nil {
		return nil, ErrOldRecord
	}
	candidates, err := s.candidates(r.White, r.Slots, p)
	if err != nil {
		return nil, err
	}
	defer wipeCandidates(candidates)
	c, err := r.Unlock(ctx, s.Factors, 0, candidates[0].message)
	if err == nil && subtle.ConstantTimeCompare(c.Key[:], key) != 1 {
		c.Wipe()
		return nil, record.ErrNoMatch // ErrWrongKey would tell anyone with a made-up key that the PIN was right.
	}
	return c, err
}
