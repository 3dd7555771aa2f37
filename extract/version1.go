package extract

import (
	"cmp"
	_ "embed" // for the shipped files
	"math"

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/extract/internal/packed"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

//go:embed models/stride.json
var strideV1File []byte

var strideV1Model lazyModel

// StrideV1Model returns the first shipped model of the [Stride] recipe, which
// opens the records made with it. New records use [Default].
func StrideV1Model() *Model { return strideV1Model.load(strideV1File, Stride{}) }

// policiesFile holds the policies of the shipped models of version 1, by recipe.
// They were measured as training measures a policy, against each model's own calibration.
// Those models and the checks that they borrow never change, so neither does this file.
//
//go:embed models/policies.json
var policiesFile []byte

// shippedPolicies returns a copy of the policies of a recipe's shipped model of
// version 1. For a recipe with none it takes each kind's highest raise.
func shippedPolicies(recipe string) model.Policies {
	all := packed.MustParse[map[string]model.Policies](policiesFile)
	p := all[recipe]
	highest := threshold.Policy{Refused: threshold.OffTheLeg}
	for _, other := range all {
		for _, policy := range []*threshold.Policy{other.Acc, other.Gyro} {
			for kind := 0; policy != nil && kind < threshold.Kinds; kind++ {
				highest.Raise[kind] = max(highest.Raise[kind], policy.Raise[kind])
			}
		}
	}
	return model.Policies{Acc: cmp.Or(p.Acc, new(highest)), Gyro: cmp.Or(p.Gyro, new(highest))}
}

// gate is the limits on position in a model file of version 1. The checks have
// taken their place, but they still count in the file's digest.
type gate struct {
	MinLikeness float64 `json:"min_likeness"`
	MinThigh    float64 `json:"min_thigh"`
	MinSway     float64 `json:"min_sway"`
	MinLimp     float64 `json:"min_limp"`
	MinStrike   float64 `json:"min_strike"`
	MinImpact   float64 `json:"min_impact"`
	MinSwing    float64 `json:"min_swing"`
	MaxBounce   float64 `json:"max_bounce"`
}

// policies returns those for a model with this gate.
func (g *gate) policies(recipe string) model.Policies {
	p := shippedPolicies(recipe)
	if trainedOnTheTrunk := g.MinThigh == 0; trainedOnTheTrunk {
		for _, policy := range []*threshold.Policy{p.Acc, p.Gyro} {
			policy.Welcome([]threshold.Kind{threshold.BackPocket, threshold.Hip, threshold.Chest}, math.Log(2))
		}
	}
	return p
}
