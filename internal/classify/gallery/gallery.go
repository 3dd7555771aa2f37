package gallery

import (
	"errors"
	"slices"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/classify"
	"github.com/gaitkey/gaitkey/internal/evidence"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// MaxSealedSize is the size of the largest stored group.
const MaxSealedSize = 256 << 20

const (
	// strangerRate is the fraction of strangers' walks that may get a name, split among
	// the members. A lower rate names members less often.
	strangerRate = 0.05
	// maxWindows trades a gallery's size and the time to fit it against how much of
	// each person's variety the SVM sees.
	maxWindows = 100
)

var errDimension = errors.New("the extractor's vectors do not fit the group")

// Member is what a gallery learns of one person: a template of each gait, and
// windows of them all.
type Member struct{ templates, windows [][]float64 }

// NewMember sorts one person's recordings into gaits as an enrolment does, and keeps
// none of their memory.
func NewMember(e extract.Extractor, s imu.Sensors, recordings []evidence.Recording) (m Member, err error) {
	if err := evidence.RequireAll(recordings); err != nil {
		return m, err
	}
	judge := evidence.Judge{Extractor: e, Sensors: s, FAR: gaitkey.Default.FAR()}
	grouping, err := judge.Group(recordings, record.MaxGaits)
	if err != nil {
		return m, err
	}
	for _, enrolment := range grouping.Gaits {
		m.templates = append(m.templates, slices.Clone(enrolment.Template))
		for _, v := range vec.Spaced(enrolment.Vectors, maxWindows/len(grouping.Gaits)) {
			m.windows = append(m.windows, vec.Unit(nil, v))
		}
		enrolment.Wipe()
	}
	return m, nil
}

// Gallery is the templates of each member's gaits, and an SVM that tells the members apart.
type Gallery struct {
	Extractor extract.Extractor
	Sensors   imu.Sensors
	Templates [][][]float64
	SVM       *classify.SVM // nil for one member
}

// Judge returns the judge that compares a walk with one member, who has an equal
// share of the strangers that the whole group may name.
func (g Gallery) Judge() evidence.Judge {
	return evidence.Judge{Extractor: g.Extractor, Sensors: g.Sensors, FAR: strangerRate / float64(len(g.Templates))}
}

// Fit returns the gallery of the members, who are numbered in their order.
func Fit(e extract.Extractor, s imu.Sensors, members []Member) (g Gallery, err error) {
	g = Gallery{Extractor: e, Sensors: s}
	var windows [][]float64
	var labels []int
	for label, m := range members {
		g.Templates, windows = append(g.Templates, m.templates), append(windows, m.windows...)
		labels = append(labels, slices.Repeat([]int{label}, len(m.windows))...)
	}
	if len(members) > 1 {
		// Vectors have length 1, so this kernel is e^(2·cosine − 2).
		g.SVM, err = classify.TrainSVM(windows, labels, classify.SVMOptions{Kernel: classify.RBF, Gamma: 1, C: 10})
	}
	return g, err
}

// Nearest returns the member that the probe, or else its mirror image, is most
// like, and whether the judge accepts it as that member's.
func (g Gallery) Nearest(p evidence.Probe) (member int, known bool, err error) {
	var best float64
	for i, view := range p.Views {
		if len(view) != len(g.Templates[0][0]) {
			return 0, false, errDimension
		}
		candidate, alone := 0, p
		if g.SVM != nil {
			candidate = g.SVM.Predict(view)
		}
		alone.Views, alone.Unrepaired = p.Views[i:i+1], 0
		if i >= len(p.Views)-p.Unrepaired {
			alone.Unrepaired = 1
		}
		score, err := g.Judge().Match(g.Templates[candidate], alone)
		if err != nil {
			return 0, false, err
		}
		accepted := score.Margin() >= 0
		if i == 0 || accepted && score.Margin() > best {
			member, known, best = candidate, accepted, score.Margin()
		}
	}
	return member, known, nil
}
