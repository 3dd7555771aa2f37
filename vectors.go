package gaitkey

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// A call's vectors weigh as much as a usual attempt or enrolment by walking does.
const (
	vectorsAttempt   = 20 * time.Second
	vectorsEnrolment = evidence.GoodEnrolment
)

// EnrollVectors is [Enroll] for vectors from any source, such as a face or a
// voice model. The record opens for vectors whose mean has a cosine of at least
// minCosine with the mean of these: never below it, and 99 times in 100 right at
// it. A scheme that cannot keep that promise is refused.
//
// Calibrate minCosine on other people: it alone sets the FAR, and the options'
// Level, Extractor and NoGyro play no part. With k gaits the threshold is
// 0.15·log₁₀ k of the way from minCosine to 1.
func EnrollVectors(g Guard, vectors [][]float64, minCosine float64, o Options) (Key, []byte, error) {
	return enrollVectors(context.Background(), g, vectors, minCosine, o)
}

func enrollVectors(ctx context.Context, g Guard, vectors [][]float64, minCosine float64, o Options) (Key, []byte, error) {
	if !(minCosine > 0 && minCosine < 1) {
		return Key{}, nil, fmt.Errorf("minCosine is %v, and must be between 0 and 1", minCosine)
	}
	template, err := meanOf(vectors)
	if err != nil {
		return Key{}, nil, err
	}
	defer clear(template)
	s, err := o.setup(g)
	if err != nil {
		return Key{}, nil, err
	}
	s = s.WithDefaults()
	s.Extractor = nil
	gait := evidence.Enrolment{Vectors: vectors, Template: template, Weight: vectorsEnrolment.Seconds()}
	return write(ctx, s, evidence.Grouping{Gaits: []evidence.Enrolment{gait}}, minCosine, o.Key)
}

// Vectors returns vectors to pass in place of recordings, so that a record from
// [EnrollVectors] can be unlocked or taught.
func Vectors(vectors [][]float64) []Source {
	return []Source{standIn{probe: func(s attempt.Setup) (evidence.Probe, error) {
		if s.Extractor != nil {
			return evidence.Probe{}, fmt.Errorf("%w: it was enrolled from a walk, and vectors cannot open it", ErrBadRecord)
		}
		mean, err := meanOf(vectors)
		return evidence.Probe{Views: [][]float64{mean}, Walking: vectorsAttempt}, err
	}}}
}

// meanOf checks vectors and returns their mean, with length 1.
func meanOf(vectors [][]float64) ([]float64, error) {
	if len(vectors) == 0 {
		return nil, fmt.Errorf("%w: there are no vectors", ErrBadRecording)
	}
	for i, v := range vectors {
		if len(v) != len(vectors[0]) {
			return nil, fmt.Errorf("%w: vector %d has %d dimensions, and the first has %d", ErrBadRecording, i+1, len(v), len(vectors[0]))
		}
		if !vec.Finite(v) {
			return nil, fmt.Errorf("%w: vector %d holds NaN or an infinity", ErrBadRecording, i+1)
		}
	}
	mean := vec.UnitMean(vectors)
	if !(math.Abs(vec.Norm(mean)-1) < 1e-9) {
		return nil, fmt.Errorf("%w: the vectors' mean is zero or too large, so it has no direction", ErrBadRecording)
	}
	return mean, nil
}
