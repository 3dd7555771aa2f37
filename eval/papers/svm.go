package papers

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/internal/classify"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/stage"
)

// alternate is people's walks, dealt in turn to training and to testing.
type alternate struct {
	people int
	train  patterns
	labels []int // the person of each training pattern
	test   []patterns
	walker []int // the person of each test walk
}

// alternateWalks also fits the transforms to the training walks, and applies them to all.
func alternateWalks(ctx context.Context, set eval.Set, transforms ...stage.Transform) (*alternate, error) {
	people, err := patternsOf(ctx, set, statsPatterns, need{people: 2, walks: 2, patterns: 2})
	if err != nil {
		return nil, err
	}
	a := &alternate{people: len(people)}
	for person, walks := range people {
		for i, walk := range walks {
			if i%2 == 1 {
				a.test, a.walker = append(a.test, walk), append(a.walker, person)
			} else {
				a.train, a.labels = append(a.train, walk...), append(a.labels, slices.Repeat([]int{person}, len(walk))...)
			}
		}
	}
	for _, t := range transforms {
		state, err := t.Fit(nil, a.train, nil)
		if err != nil {
			return nil, err
		}
		for _, all := range append(a.test, a.train) {
			images, _ := stage.Apply(t, state, all) // every pattern has the dimension that was fitted
			copy(all, images)
		}
	}
	return a, nil
}

// identify trains an ensemble. It returns the fraction of patterns that its first 1,
// 2, … members name rightly, and of walks whose patterns most often get the right name.
func (a *alternate) identify(ctx context.Context, name string, members int, fraction float64) (byPattern []Figure, byWalk Figure, err error) {
	ensemble, err := classify.TrainEnsemble(a.train, a.labels, members, fraction)
	if err != nil {
		return nil, Figure{}, err
	}
	// names[w][m] counts the patterns of walk w that the first m+1 members give to each person.
	names, err := parallel.Map(ctx, len(a.test), func(w int) ([][]float64, error) {
		votes, names := vec.Rows(len(a.test[w]), a.people), vec.Rows(members, a.people)
		for m, member := range ensemble {
			for i, x := range a.test[w] {
				votes[i][member.Predict(x)]++
				names[m][floats.MaxIdx(votes[i])]++
			}
		}
		return names, nil
	})
	if err != nil {
		return nil, Figure{}, err
	}
	byPattern, byWalk.Name = make([]Figure, members), name
	for w, person := range a.walker {
		for m, f := range byPattern {
			byPattern[m] = rate(name, f.Count+int(names[w][m][person]), f.Of+len(a.test[w]))
		}
		byWalk.count(floats.MaxIdx(names[w][members-1]) == person)
	}
	return byPattern, byWalk, nil
}

// verify trains an SVM for the owner against all others, and scores each test pattern.
// A trial's Attempt is its walk.
func (a *alternate) verify(owner int) (trials eval.Trials, err error) {
	labels := make([]int, len(a.labels))
	for i, person := range a.labels {
		if person != owner {
			labels[i] = 1
		}
	}
	svm, err := classify.TrainSVM(a.train, labels, classify.SVMOptions{})
	if err != nil {
		return nil, err
	}
	for w, walk := range a.test {
		for _, x := range walk {
			trials = append(trials, eval.Trial{Owner: owner, Walker: a.walker[w], Attempt: w, Score: svm.Decisions(nil, x)[0]})
		}
	}
	return trials, nil
}

func kioskEnsemble(ctx context.Context, set eval.Set, progress progressFunc) ([]Table, error) {
	a, err := alternateWalks(ctx, set, stage.Standard{})
	if err != nil {
		return nil, err
	}
	type cell struct{ percent, members int }
	published := map[cell]float64{{50, 1}: 0.88996, {50, 2}: 0.88951, {80, 1}: 0.91444, {60, 14}: 0.92028}
	percents, rows := []int{50, 60, 70, 80, 90}, make([]Row, 15)
	for step, percent := range percents {
		figures, _, err := a.identify(ctx, fmt.Sprintf("%d%% each", percent), len(rows), float64(percent)/100)
		if err != nil {
			return nil, err
		}
		for i, f := range figures {
			if paper, ok := published[cell{percent, i + 1}]; ok {
				f = f.beside(paper)
			}
			rows[i] = Row{fmt.Sprintf("%d voting", i+1), append(rows[i].Figures, f)}
		}
		progress(step+1, len(percents))
	}
	ours, err := identification(ctx, set)
	return []Table{{"Patterns named rightly, by the number of SVMs and the fraction of the training patterns that each learns from", rows}, ours}, err
}

func pcaSVM(ctx context.Context, set eval.Set, progress progressFunc) ([]Table, error) {
	a, err := alternateWalks(ctx, set, stage.Standard{}, stage.PCA{Variance: 0.995})
	if err != nil {
		return nil, err
	}
	patternsNamed, walksNamed, err := a.identify(ctx, "named rightly", 1, 1)
	if err != nil {
		return nil, err
	}
	byPattern, err := tryOwners(ctx, a.people, a.verify)
	var byWalk eval.Trials // with the mean score of the walk's patterns
	for _, walk := range byPattern.By(func(t eval.Trial) int { return t.Owner*len(a.test) + t.Attempt }) {
		walk[0].Score = stat.Mean(slices.Concat(walk.Scores()), nil)
		byWalk = append(byWalk, walk[0])
	}
	progress(1, 1)
	return []Table{{fmt.Sprintf("A linear SVM on %d principal components, trained on alternate walks", len(a.train[0])), []Row{
		{"by pattern", []Figure{eer("EER", byPattern).beside(0.0535), patternsNamed[0].beside(0.9493)}},
		{"by walk", []Figure{eer("EER", byWalk).beside(0.0245), walksNamed.beside(0.9914)}},
	}}}, err
}
