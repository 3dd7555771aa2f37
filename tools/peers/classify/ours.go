//go:build ignore

// This program is our side of compare.py.
//
//	ours dump SET DIR        writes scaled patterns of alternate walks to DIR/train and DIR/test
//	ours MODEL DIR           prints the CPU seconds to train and to predict, then the predictions
//
// A file is rows of float64: the label, then the features.
package main

import (
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/features/stats"
	"github.com/gaitkey/gaitkey/internal/classify"
	"github.com/gaitkey/gaitkey/stage"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	if os.Args[1] == "dump" {
		dump(must(eval.LoadSet(os.Args[2])), os.Args[3])
		return
	}
	x, labels := read(filepath.Join(os.Args[2], "train"))
	probes, _ := read(filepath.Join(os.Args[2], "test"))
	var predict func([]float64) int
	training := timed(func() {
		switch os.Args[1] {
		case "linear":
			predict = must(classify.TrainSVM(x, labels, classify.SVMOptions{})).Predict
		case "rbf":
			predict = must(classify.TrainSVM(x, labels, classify.SVMOptions{Kernel: classify.RBF})).Predict
		case "forest":
			forest := must(classify.TrainForest(x, labels))
			predict = func(p []float64) int {
				votes := forest.Votes(p)
				return slices.Index(votes, slices.Max(votes))
			}
		}
	})
	named := make([]int, len(probes))
	fmt.Println(training, timed(func() {
		for i, p := range probes {
			named[i] = predict(p)
		}
	}))
	fmt.Println(strings.Trim(fmt.Sprint(named), "[]"))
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

func read(path string) (x [][]float64, labels []int) {
	data := must(os.ReadFile(path))
	values := make([]float64, len(data)/8)
	must(binary.Decode(data, binary.LittleEndian, values))
	for row := range slices.Chunk(values, 1+stats.Dim) {
		x, labels = append(x, row[1:]), append(labels, int(row[0]))
	}
	return x, labels
}

func dump(set eval.Set, dir string) {
	var x [2][][]float64
	var labels [2][]float64
	for person, p := range set.People {
		for i, walk := range p.Walks {
			for _, pattern := range stats.Patterns(must(walk.Load())) {
				x[i%2], labels[i%2] = append(x[i%2], pattern), append(labels[i%2], float64(person))
			}
		}
	}
	scaling := must(stage.Standard{}.Fit(nil, x[0], nil))
	for side, name := range []string{"train", "test"} {
		var values []float64
		for i, pattern := range must(stage.Apply(stage.Standard{}, scaling, x[side])) {
			values = append(append(values, labels[side][i]), pattern...)
		}
		must(0, os.WriteFile(filepath.Join(dir, name), must(binary.Append(nil, binary.LittleEndian, values)), 0o600))
	}
}
