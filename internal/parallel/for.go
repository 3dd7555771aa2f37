package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For calls do for each i in [0, n), on up to GOMAXPROCS goroutines. After a
// call fails it starts no more, and returns the first error.
func For(n int, do func(i int) error) error {
	var next atomic.Int64
	var workers errgroup.Group
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := do(i); err != nil {
					next.Store(int64(n))
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// Map returns what do gives for each i in [0, n). It runs as [For] does, and also
// stops once ctx is done.
func Map[T any](ctx context.Context, n int, do func(i int) (T, error)) ([]T, error) {
	results := make([]T, n)
	return results, For(n, func(i int) (err error) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		results[i], err = do(i)
		return err
	})
}
