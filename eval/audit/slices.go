package audit

import "slices"

func collect[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// must is for a call on the audit's own constants, vectors and records, which fails only by a mistake in this package.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// share returns the share of the items of which holds is true.
func share[T any](items []T, holds func(T) bool) float64 {
	return 1 - float64(len(slices.DeleteFunc(slices.Clone(items), holds)))/float64(len(items))
}
