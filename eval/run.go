package eval

import (
	"context"
	"slices"

	"github.com/gaitkey/gaitkey/internal/parallel"
)

// Run measures the set's test people.
func Run(ctx context.Context, set Set, c Config) (*Result, error) {
	first, second := c, c
	if c.Progress != nil {
		first.Progress = func(done, total int) { c.Progress(done, 2*total) }
		second.Progress = func(done, total int) { c.Progress(total+done, 2*total) }
	}
	x, err := Extract(ctx, set, first)
	if err != nil {
		return nil, err
	}
	return x.Run(ctx, second)
}

// Run measures windows that are already extracted. It ignores the Extractor,
// NoGyro and Alter of c.
func (x *Extracted) Run(ctx context.Context, c Config) (*Result, error) {
	c.Extractor = x.Extractor
	setup, err := c.setup()
	if err != nil {
		return nil, err
	}
	plans := map[*Extracted][]plan{x: c.plans(x.People)}
	if x.withoutGyro != nil {
		plans[x.withoutGyro] = c.plans(x.withoutGyro.People)
	}
	result := &Result{Set: x.Set, Gyro: x.Sensors.Gyro, Life: c.Life, People: make([]Subject, len(x.People))}
	step := parallel.Counter(len(x.People), c.Progress)
	trials, err := parallel.Map(ctx, len(x.People), func(i int) (Trials, error) {
		defer step()
		seen, o := x.seenBy(i), &owner{index: i, config: c, setup: setup}
		o.setup.Sensors, result.People[i].ID = seen.Sensors, x.People[i].ID
		return o.live(ctx, plans[seen], &result.People[i])
	})
	if err != nil {
		return nil, err
	}
	result.Trials = slices.Concat(trials...)
	return result, nil
}
