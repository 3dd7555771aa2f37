package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// try is the lockers that one variant of an attack ran on one slot.
type try struct {
	attack  string
	lockers float64
}

// guess runs every attack on the targets' messages, and returns the cost of each one's best variant.
func (s *study) guess(ctx context.Context, targets []*target) (costs []Cost, err error) {
	err = parallel.For(len(targets), func(i int) error {
		s.attackSlots(targets[i])
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	var variants []Cost
	for variant, first := range targets[0].slots[0].tries {
		cost := costOf(first.attack, collect(targets, func(t *target) []float64 {
			return collect(t.slots, func(b *slot) float64 { return b.tries[variant].lockers })
		}))
		variants = append(variants, cost)
		i := slices.IndexFunc(costs, func(c Cost) bool { return c.Attack == cost.Attack })
		if i < 0 {
			costs = append(costs, cost)
		} else if cost.compare(costs[i]) < 0 {
			costs[i] = cost
		}
	}
	// A second slot helps to reorder a ranking, and drawing walks gives none.
	variants = variants[:slices.IndexFunc(variants, func(c Cost) bool { return c.Attack == byDrawing })]
	best := slices.Index(variants, slices.MinFunc(variants, Cost.compare))
	for _, t := range targets {
		for _, b := range t.slots {
			b.alone = b.tries[best].lockers
		}
	}
	return append(costs, s.pairCost(byPairs, targets, func(t *target) []*slot { return t.slots })), nil
}

// costOf sums up the lockers that each slot of each record takes. Any slot's message
// opens a record, and a locker tests one slot. So an attacker either keeps to the
// first slot or takes them in turns, whichever does better over all records.
func costOf(attack string, records [][]float64) Cost {
	first := collect(records, func(slots []float64) float64 { return slots[0] })
	inTurns := collect(records, func(slots []float64) float64 {
		least := slices.Min(slots)
		return (least-1)*float64(len(slots)) + float64(slices.Index(slots, least)+1)
	})
	return slices.MinFunc(collect([][]float64{first, inTurns}, func(lockers []float64) Cost {
		return Cost{attack, Bits(math.Log2(vec.Quantile(0.5, lockers))), Bits(math.Log2(vec.Quantile(0.1, lockers)))}
	}), Cost.compare)
}

func (c Cost) compare(other Cost) int {
	return cmp.Or(cmp.Compare(c.Median, other.Median), cmp.Compare(c.Tenth, other.Tenth))
}
