package papers

import (
	"context"
	"fmt"
	"strings"

	"github.com/gaitkey/gaitkey/eval"
)

// Paper is a published method and its protocol.
type Paper struct {
	// Name is what [Run] takes.
	Name string
	// About says what is measured.
	About string

	run protocol
}

// protocol measures a set, and calls progress after each of its steps.
type protocol func(ctx context.Context, set eval.Set, progress progressFunc) ([]Table, error)

type progressFunc func(done, total int)

// All returns the papers.
func All() []Paper {
	return []Paper{
		{"direction-dtw", "verifying a few gait cycles by their directions, against strangers and simulated imitators", directionDTW},
		{"gray-lda", "a key from an LDA and Gray codes, and what each of them adds", grayLDA},
		{"ieco", "a key from a neural network's outputs, bound by IECO", iecoPaper(shippedNetwork).run},
		{"kiosk", "naming the walker by the votes of 1 to 15 SVMs", kioskEnsemble},
		{"pca-svm", "verifying and naming the walker by PCA and one SVM", pcaSVM},
	}
}

// Run measures the set's test people by the named paper's protocol. Published
// figures are on the paper's own data, whatever the set. progress may be nil.
func Run(ctx context.Context, name string, set eval.Set, progress func(done, total int)) (*Report, error) {
	var names []string
	for _, p := range All() {
		if strings.EqualFold(p.Name, name) {
			return p.report(ctx, set, progress)
		}
		names = append(names, p.Name)
	}
	return nil, fmt.Errorf("there is no paper %q; choose %s", name, strings.Join(names, ", "))
}

func (p Paper) report(ctx context.Context, set eval.Set, progress progressFunc) (*Report, error) {
	if progress == nil {
		progress = func(int, int) {}
	}
	tables, err := p.run(ctx, set, progress)
	if err != nil {
		return nil, fmt.Errorf("%s on %s: %w", p.Name, set.Name, err)
	}
	return &Report{Paper: p.Name, Set: set.Name, Tables: tables}, nil
}
