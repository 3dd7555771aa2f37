package extract

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/gaitkey/gaitkey/extract/internal/training"
)

// MinPeople is the fewest people with enough walking that [Train] takes. The
// shipped model has ten times as many, and few people calibrate a FAR poorly.
const MinPeople = training.MinPeople

// ErrTooFewPeople is wrapped by the error of [Train] for under [MinPeople].
var ErrTooFewPeople = training.ErrTooFewPeople

// Person is one person's walks, to train on. It has three fields.
//
// Site names the phone and place. Where people come from several, thresholds are
// calibrated on sites that the projection has not seen. A site named back-pocket,
// hip, chest, wrist, hand, typing or bag shows that position.
//
// Walks are functions that each return an imu.Recording and an error. Each is
// called twice, from any goroutine.
//
// Learned marks a person whom the recipe itself has learned from. They shape the
// projection, but would make strangers seem too far, so they calibrate nothing.
type Person = training.Person

// TrainOptions are the settings of [Train]. The zero value is that of the shipped model.
type TrainOptions struct {
	// Recipe is [Stride] if nil.
	Recipe Recipe
	// Dims is the dimension of the vectors, at most the number of raw features.
	// Zero means 128 for [Stride] and 64 for other recipes. A gyroscope doubles it.
	Dims int
	// Ridge is that of [lda.Options]. Zero means 0.03 for [Stride], whose features
	// are scaled alike, and 0.3 for other recipes.
	Ridge float64
	// Report, if not nil, is called at the end with each set of people that was left out.
	Report func(LeftOut)
	// Progress, if not nil, is called as work is done, one call at a time.
	Progress func(done, total int)
}

// LeftOut is how a set of people fared in one condition, with a projection that
// had not seen them, at a false accept rate of 0.1%. Each is enrolled on the first
// half of their walking for the genuine attempts, and on all of it for the impostors'.
//
// Site, Condition and Gyro name the set, and People counts it. Threshold is the mean
// over its Attempts, of which the checks Refused some. Those count all the same among
// the Genuine and Impostor trials, and their FalseRejects and FalseAccepts.
type LeftOut = training.LeftOut

var recipeName = regexp.MustCompile(`^[a-z0-9-]{1,32}$`)

func (o TrainOptions) withDefaults() (TrainOptions, error) {
	if _, ok := o.Recipe.(Stride); ok || o.Recipe == nil {
		o.Recipe, o.Dims, o.Ridge = Stride{}, cmp.Or(o.Dims, 128), cmp.Or(o.Ridge, 0.03)
	}
	o.Dims, o.Ridge = cmp.Or(o.Dims, 64), cmp.Or(o.Ridge, 0.3)
	switch cut := o.Recipe.Cut(); {
	case o.Dims < 2:
		return o, fmt.Errorf("vectors need at least 2 dimensions, not %d", o.Dims)
	case !(o.Ridge > 0):
		return o, fmt.Errorf("the ridge is %v, and must be positive", o.Ridge)
	case !recipeName.MatchString(o.Recipe.Name()):
		return o, fmt.Errorf("the recipe's name %q is not 1 to 32 lower-case letters, digits and hyphens", o.Recipe.Name())
	case !(cut.RateHz > 0) || float64(cut.Length) < 3*cut.RateHz || cut.Hop < 1 || cut.Hop > cut.Length:
		return o, fmt.Errorf("the recipe %q must cut segments of 3 s or more, with a hop from 1 to their length", o.Recipe.Name())
	}
	return o, nil
}

// Train learns a model from labelled people, on all cores. It draws no random
// numbers. The model uses a gyroscope only if [MinPeople] of them have one.
//
// Given people in every position, it learns the checks of position and sensors
// too. Otherwise the model takes those of [Default].
func Train(people []Person, o TrainOptions) (*Model, error) {
	o, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	learned, err := training.Train(people, training.Options{
		Recipe: o.Recipe, Dims: o.Dims, Ridge: o.Ridge, Report: o.Report, Progress: o.Progress,
		Checks: Default().learned.Checks, Policies: shippedPolicies(o.Recipe.Name()),
	})
	if err != nil {
		return nil, err
	}
	// The model goes by way of its file, whose rounding makes it the same as a saved copy.
	file, err := json.Marshal(fileOf(learned))
	if err != nil {
		return nil, err
	}
	return Load(bytes.NewReader(file), o.Recipe)
}

// Try counts a model's errors on people in the way that [TrainOptions.Report] does,
// so that a new model can be compared with it. It returns nothing if the model can use
// the walking of fewer than [MinPeople].
func Try(m *Model, people []Person) ([]LeftOut, error) { return training.Try(&m.learned, people) }
