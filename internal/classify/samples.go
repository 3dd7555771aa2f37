package classify

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/stage"
)

// byClass checks labelled samples and returns the row numbers of each class.
func byClass(x [][]float64, labels []int) ([][]int, error) {
	if _, err := stage.Dim(x, nil); err != nil {
		return nil, err
	}
	classes := make([][]int, slices.Max(labels)+1)
	for i, c := range labels {
		classes[c] = append(classes[c], i)
	}
	if len(classes) < 2 || slices.ContainsFunc(classes, func(rows []int) bool { return rows == nil }) {
		return nil, errors.New("classify: it takes two classes or more, each with a sample")
	}
	return classes, nil
}

func mustFit(x []float64, dim int) {
	if len(x) != dim {
		panic(fmt.Sprintf("classify: a vector of %d values for a model of %d", len(x), dim))
	}
}

// winner returns the class with the most votes, and the lowest of those that tie.
func winner(votes []int) int { return slices.Index(votes, slices.Max(votes)) }
