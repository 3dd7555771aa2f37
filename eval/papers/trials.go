package papers

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// tryOwners joins the trials against each of so many owners, which it runs on all cores.
func tryOwners(ctx context.Context, owners int, try func(owner int) (eval.Trials, error)) (eval.Trials, error) {
	trials, err := parallel.Map(ctx, owners, try)
	return slices.Concat(trials...), err
}

// nearest keeps each owner's own trials, and those of the one impostor whose median score is highest.
func nearest(trials eval.Trials) eval.Trials {
	kept := trials.Genuine()
	for _, against := range trials.Impostor().ByOwner() {
		walkers, highest := against.ByWalker(), math.Inf(-1)
		var best eval.Trials
		for _, walker := range slices.Sorted(maps.Keys(walkers)) {
			_, scores := walkers[walker].Scores()
			if median := vec.Quantile(0.5, scores); median > highest {
				best, highest = walkers[walker], median
			}
		}
		kept = append(kept, best...)
	}
	return kept
}

func eer(name string, t eval.Trials) Figure { return Figure{Name: name, Value: eval.EER(t.Scores())} }

// errorRates returns the FAR and the FRR.
func errorRates(t eval.Trials) []Figure {
	accepts, rejects := t.Impostor().Tally(), t.Genuine().Tally()
	return []Figure{rate("FAR", accepts.Errors, accepts.Attempts), rate("FRR", rejects.Errors, rejects.Attempts)}
}

// rightRate returns the share of the trials that had the right outcome.
func rightRate(name string, t eval.Trials) Figure { return rate(name, len(t)-t.Tally().Errors, len(t)) }
