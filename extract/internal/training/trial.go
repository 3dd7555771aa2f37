package training

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// LeftOut is the outcome of a trial. Package extract documents its fields.
type LeftOut struct {
	Site         string  `json:"site"`
	Condition    string  `json:"condition"`
	Gyro         bool    `json:"gyro"`
	People       int     `json:"people"`
	Threshold    float64 `json:"threshold"`
	Attempts     int     `json:"attempts"`
	Refused      int     `json:"refused"`
	Genuine      int     `json:"genuine"`
	FalseRejects int     `json:"false_rejects"`
	Impostor     int     `json:"impostor"`
	FalseAccepts int     `json:"false_accepts"`
}

// trial is the scores among some people in one condition. A score is the inverse tanh of a cosine.
type trial struct {
	site     string
	kind     threshold.Kind
	gyro     bool
	people   int
	attempts []attempt
}

type attempt struct {
	condition         threshold.Condition
	genuine, impostor []float64 // at most one genuine
}

// projected is a window after the projection, or the mean of several.
type projected struct {
	vector, mirror []float64
	weight         float64
	condition      threshold.Condition
}

// project returns all the subject's windows. One with no mirror image is its own.
func (s *subject) project(e *model.Embedding) (windows []projected) {
	for _, w := range slices.Concat(s.walks...) {
		vector, mirror := e.Project(w.Description)
		if mirror == nil {
			mirror = vector
		}
		windows = append(windows, projected{vector, mirror, w.weight, w.condition})
	}
	return windows
}

func meanOf(windows []projected) projected {
	mean := projected{vector: make([]float64, len(windows[0].vector)), mirror: make([]float64, len(windows[0].mirror))}
	for _, w := range windows {
		mean.weight += w.weight
		floats.AddScaled(mean.vector, w.weight, w.vector)
		floats.AddScaled(mean.mirror, w.weight, w.mirror)
		mean.condition.Blend(&w.condition, w.weight/mean.weight)
	}
	vec.Unit(mean.vector, mean.vector)
	vec.Unit(mean.mirror, mean.mirror)
	return mean
}

// trialOf enrols each of the group, and tries everyone's attempts against each.
func trialOf(site string, e *model.Embedding, group []*subject) *trial {
	const attemptWindows = 17 // 20 s
	windows, templates := make([][]projected, len(group)), make([][]float64, len(group))
	for i, s := range group {
		windows[i] = s.project(e)
		templates[i] = meanOf(windows[i]).vector
	}
	t := &trial{site: site, kind: group[0].kind, gyro: group[0].gyro, people: len(group)}
	for walker, own := range windows {
		halves := [][]projected{own[:len(own)/2], own[len(own)/2:]}
		for half, walking := range halves {
			for run := range slices.Chunk(walking, attemptWindows) {
				probe := meanOf(run)
				a := attempt{condition: probe.condition}
				a.condition.Slow = 0 // The judge must hold the FAR alone, as a smoother interpolation hides the rate.
				for _, template := range slices.Concat(templates[:walker], templates[walker+1:]) {
					a.impostor = append(a.impostor, score(template, probe))
				}
				if half == 1 && 2*len(run) >= min(attemptWindows, len(walking)) {
					a.genuine = []float64{score(meanOf(halves[0]).vector, probe)}
				}
				t.attempts = append(t.attempts, a)
			}
		}
	}
	return t
}

func score(template []float64, probe projected) float64 {
	const nearlyOne = 1 - 1e-9
	cosine := max(floats.Dot(template, probe.vector), floats.Dot(template, probe.mirror))
	return math.Atanh(min(nearlyOne, max(-nearlyOne, cosine)))
}

// count decides the trial's attempts by an embedding's calibration and policy.
func (t *trial) count(e *model.Embedding) LeftOut {
	out := LeftOut{Site: t.site, Condition: t.kind.String(), Gyro: t.gyro, People: t.people, Attempts: len(t.attempts)}
	for _, a := range t.attempts {
		a.condition.Policy = *e.Policy
		least := e.Calibration.Score(threshold.ReferenceFAR) + a.condition.Raise()
		out.Threshold += math.Tanh(least) / float64(len(t.attempts))
		if a.condition.Refusal(threshold.Sure) != "" {
			out.Refused++
		}
		out.Genuine += len(a.genuine)
		out.Impostor += len(a.impostor)
		out.FalseRejects += floats.Count(func(s float64) bool { return s < least }, a.genuine)
		out.FalseAccepts += floats.Count(func(s float64) bool { return s >= least }, a.impostor)
	}
	return out
}

// pooled joins the trials that share a site and a kind.
func pooled(trials []*trial) (joined []*trial) {
	for _, t := range trials {
		i := slices.IndexFunc(joined, func(other *trial) bool { return other.site == t.site && other.kind == t.kind })
		if i < 0 {
			joined = append(joined, t)
			continue
		}
		joined[i].people += t.people
		joined[i].attempts = append(joined[i].attempts, t.attempts...)
	}
	return joined
}
