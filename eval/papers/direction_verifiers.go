package papers

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/dtw/match"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/classify"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// cycleJudge scores a walker's block for one owner. It cuts the block into runs of 1 to 6
// cycles, and reports the length and the score of every run. It serves one goroutine.
type cycleJudge func(walker int, b block, report func(cycles int, score float64))

// judgeBy returns the judge that reads each cycle once, and scores a run by its readings.
func judgeBy[T any](read func(walker int, c probeCycle) T, score func(run []T) float64) cycleJudge {
	return func(walker int, b block, report func(int, float64)) {
		var readings [blockCycles]T
		for i, c := range b {
			readings[i] = read(walker, c)
		}
		for n := 1; n <= blockCycles; n++ {
			for from := 0; from+n <= blockCycles; from += n {
				report(n, score(readings[from:from+n]))
			}
		}
	}
}

type cycleVerifier struct {
	name string
	// published is the paper's EER on people's own walks, or 0.
	published float64
	enroll    enrollFunc
}

type enrollFunc func(c cohort, owner int) (cycleJudge, error)

func cycleVerifiers() []cycleVerifier {
	return []cycleVerifier{
		{"direction", 0.0795, byWarping(match.Directions)},
		{"DTW on acceleration", 0, byWarping(match.Accelerations)},
		{"RBF SVM", 0.0887, byClassifier(func(x [][]float64, labels []int) (func([]float64) float64, error) {
			svm, err := classify.TrainSVM(x, labels, classify.SVMOptions{Kernel: classify.RBF, C: 100, Gamma: 0.01})
			return func(v []float64) float64 { return svm.Decisions(nil, v)[0] }, err
		})},
		{"random forest", 0.0998, byClassifier(func(x [][]float64, labels []int) (func([]float64) float64, error) {
			forest, err := classify.TrainForest(x, labels)
			return func(v []float64) float64 { return lead(forest.Votes(v)) }, err
		})},
		{"SVM ensemble", 0, byClassifier(func(x [][]float64, labels []int) (func([]float64) float64, error) {
			ensemble, err := classify.TrainEnsemble(x, labels, 14, 0.6)
			return func(v []float64) float64 { return lead(ensemble.Votes(v)) }, err
		})},
		{"stride", 0, byStride},
	}
}

// lead is how many more votes the owner has than the others.
func lead(votes []int) float64 { return float64(votes[0] - votes[1]) }

func byWarping(signal match.Signal) enrollFunc {
	return func(c cohort, owner int) (cycleJudge, error) {
		m := &match.Matcher{Signal: signal}
		template, err := m.Enroll(c[owner].enrolled)
		compare := func(_ int, c probeCycle) match.Ratios { return m.Compare(template, c.Cycle) }
		return judgeBy(compare, func(run []match.Ratios) float64 {
			_, margin := match.Judge(run)
			return margin
		}), err
	}
}

// byClassifier learns the owner's directions, class 0, against other people's. It
// does so for each half of the cohort, and judges a walker by the half that they are
// not in, so no impostor was learned from. A score is the mean over the cycles.
func byClassifier(train func(x [][]float64, labels []int) (func([]float64) float64, error)) enrollFunc {
	const perClass = 100
	return func(c cohort, owner int) (cycleJudge, error) {
		m := new(match.Matcher)
		template, err := m.Enroll(c[owner].enrolled)
		if err != nil {
			return nil, err
		}
		var halves [2]func([]float64) float64
		for half := range halves {
			var x [][]float64
			var labels []int
			for i, p := range c {
				label, n := 1, 1+2*perClass/len(c)
				if i == owner {
					label, n = 0, perClass
				} else if i%2 == half {
					continue
				}
				for _, cycle := range vec.Spaced(p.enrolled, n) {
					path := m.Align(template, &cycle)
					x, labels = append(x, path[:]), append(labels, label)
				}
			}
			halves[half], err = train(x, labels)
			if err != nil {
				return nil, err
			}
		}
		decide := func(walker int, c probeCycle) float64 {
			path := m.Align(template, c.Cycle)
			return halves[walker%2](path[:])
		}
		return judgeBy(decide, func(run []float64) float64 { return stat.Mean(run, nil) }), nil
	}
}

// strideLeeway is how far below an unlock's threshold a few cycles are still
// accepted, as a share of the way from that threshold to 1. The threshold is set for
// 20 s of walking, and a few cycles are noisier.
const strideLeeway = 0.45

// byStride enrols the owner as the product does, and compares the default extractor's
// vectors with that record. Cycles that the extractor cannot use are refused.
func byStride(c cohort, owner int) (cycleJudge, error) {
	secret := gaitkey.NewSecret()
	record, walks, err := c[owner].enrol(secret)
	handle, _ := gaitkey.Open(secret, record, walks, gaitkey.Options{InsecureLocker: true}) // nil if there is no record, or these walks do not open it
	windows := func(_ int, c probeCycle) []extract.Window { return c.windows() }
	return judgeBy(windows, func(run [][]extract.Window) float64 {
		if handle == nil {
			return -math.MaxFloat32
		}
		score, _ := attempt.Compare(handle, slices.Concat(run...)) // fails only once closed
		return (score.Cosine-score.Threshold)/max(1-score.Threshold, 1e-9) + strideLeeway
	}), err
}

// enrol returns the person's record, or nil if the product refuses them, and the walks that made it.
func (p *cyclePerson) enrol(secret gaitkey.Secret) (record []byte, walks []imu.Recording, err error) {
	for _, w := range p.enroll {
		walks = append(walks, w.Recording)
	}
	_, record, err = gaitkey.Enroll(secret, walks, gaitkey.Options{InsecureLocker: true})
	if gaitkey.IsUnusable(err) {
		return nil, walks, nil
	}
	return record, walks, err
}
