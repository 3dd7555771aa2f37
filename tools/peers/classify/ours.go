//go:build ignore

// This program is our side of compare.py. It scales the patterns of a set's walks, trains
// each classifier on alternate walks, and tries it on the rest. It prints a report as JSON.
//
//	ours SET
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"
	"syscall"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/features/stats"
	"github.com/gaitkey/gaitkey/internal/classify"
	"github.com/gaitkey/gaitkey/stage"
)

// report has the training patterns and their people at index 0, and the probes at 1.
type report struct {
	X       [2][][]float64
	Labels  [2][]int
	Results map[string]result
}

// result is a classifier's CPU seconds to train and to predict, and its predictions.
type result struct {
	Training, Predicting float64
	Named                []int
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	r := report{Results: map[string]result{}}
	for person, p := range must(eval.LoadSet(os.Args[1])).People {
		for i, walk := range p.Walks {
			for _, pattern := range stats.Patterns(must(walk.Load())) {
				r.X[i%2], r.Labels[i%2] = append(r.X[i%2], pattern), append(r.Labels[i%2], person)
			}
		}
	}
	scaling := must(stage.Standard{}.Fit(nil, r.X[0], nil))
	for side, x := range r.X {
		r.X[side] = must(stage.Apply(stage.Standard{}, scaling, x))
	}
	for _, model := range []string{"linear", "rbf", "forest"} {
		var predict func([]float64) int
		named := make([]int, len(r.X[1]))
		training := timed(func() { predict = train(model, r.X[0], r.Labels[0]) })
		predicting := timed(func() {
			for i, probe := range r.X[1] {
				named[i] = predict(probe)
			}
		})
		r.Results[model] = result{training, predicting, named}
	}
	must(0, json.NewEncoder(os.Stdout).Encode(r))
}

func train(model string, x [][]float64, labels []int) (predict func([]float64) int) {
	switch model {
	case "linear":
		return must(classify.TrainSVM(x, labels, classify.SVMOptions{})).Predict
	case "rbf":
		return must(classify.TrainSVM(x, labels, classify.SVMOptions{Kernel: classify.RBF})).Predict
	}
	forest := must(classify.TrainForest(x, labels))
	return func(probe []float64) int {
		votes := forest.Votes(probe)
		return slices.Index(votes, slices.Max(votes))
	}
}

// timed returns f's best time in up to five runs, or half a second.
func timed(f func()) float64 {
	var times []float64
	for len(times) < 5 && floats.Sum(times) < 0.5 {
		start := cpu()
		f()
		times = append(times, (cpu() - start).Seconds())
	}
	return floats.Min(times)
}

func cpu() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
