package extract

import (
	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/features"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/imu"
)

// Recipe turns segments of walking into raw features. A [Model] does the rest:
// resampling, finding the walking, refusing positions, projecting and calibrating.
// It is safe for concurrent use.
type Recipe interface {
	// Name names the recipe in model files and records: up to 32 lower-case letters, digits and hyphens.
	Name() string
	// Cut says which segments the recipe wants. They must last 3 s or more.
	Cut() features.Cut
	// Start begins one recording.
	Start(s imu.Sensors) Describe
}

// Weighted is a [Recipe] with learned state, which the model file then holds.
type Weighted interface {
	Recipe
	// Weights returns the state.
	Weights() []byte
	// WithWeights returns the recipe with another state, from a file that may be damaged.
	WithWeights(weights []byte) (Recipe, error)
}

// Describe returns the raw features of a segment, and those of its mirror image
// or nil if they are the same. Their number depends only on Sensors.Gyro, and is at
// most [MaxFeatures]. A nil raw skips the segment. It may reuse both slices.
type Describe = func(w *Walking) (raw, mirror []float64)

// MaxFeatures is the most raw features that a recipe may give.
const MaxFeatures = model.MaxFeatures

// Walking is a segment of walking, with its rhythm and its stride.
type Walking = stride.Walking
