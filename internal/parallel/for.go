package parallel

import (
	"context"
	"runtime"
	"sync"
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

// Each is [For] for work that cannot fail.
func Each(n int, do func(i int)) {
	_ = For(n, func(i int) error { do(i); return nil })
}

// Counter returns a function to call, from any goroutine, after each of total steps.
// It tells progress how many are done, one call at a time. A nil progress is not called.
func Counter(total int, progress func(done, total int)) (step func()) {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		if progress != nil {
			progress(done, total)
		}
	}
}
