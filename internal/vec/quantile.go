package vec

import (
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Quantile returns the least of the values that a share p of them do not exceed,
// or 0 if there are none. Unlike [stat.Quantile] it takes them in any order, and
// leaves them in it.
func Quantile(p float64, values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return stat.Quantile(p, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}
