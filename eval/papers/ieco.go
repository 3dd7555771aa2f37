package papers

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract/learned"
	"github.com/gaitkey/gaitkey/ieco"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/rp"
	"github.com/gaitkey/gaitkey/scheme"
	"github.com/gaitkey/gaitkey/stage"
)

// The IECO paper's settings.
const (
	iecoSegments   = 5 // in an attempt
	iecoSymbolBits = 2
	iecoOutputs    = 896
	iecoN, iecoK   = 255, 139
)

// iecoMaxSymbolBits is the largest φ that is tried. The tables start at 1.
const iecoMaxSymbolBits = 4

// IECO runs the pipeline of Tran and others (2021) on a set's test people: the
// network's outputs, a Gaussian projection, the mean of five segments, the bits
// of lowest variance, and IECO with BCH(255,139). Half of each person's walking
// enrols them, and the other half is tried against everyone. [Run] uses the
// shipped network; this takes any. progress may be nil.
func IECO(ctx context.Context, set eval.Set, network learned.Recipe, progress func(done, total int)) (*Report, error) {
	return Paper{Name: "ieco", run: iecoPaper(network.Embed).run}.report(ctx, set, progress)
}

// iecoPaper is the protocol on the outputs of one network.
type iecoPaper patternFunc

func shippedNetwork(r imu.Recording) (patterns, error) {
	return learned.Default().Recipe().(learned.Recipe).Embed(r)
}

func (network iecoPaper) run(ctx context.Context, set eval.Set, progress progressFunc) ([]Table, error) {
	walks, err := patternsOf(ctx, set, patternFunc(network), need{people: 2, walks: 1, patterns: 2 * iecoSegments})
	if err != nil {
		return nil, err
	}
	people := make([]keyPerson, len(walks))
	for i := range walks {
		all := slices.Concat(walks[i]...)
		people[i] = splitAt(all, len(all)/2, iecoSegments)
	}
	rateTable, distanceTable := Table{Title: "Error rates"}, Table{Title: "Normalised Hamming distance between reliable bits"}
	for phi := 1; phi <= iecoMaxSymbolBits; phi++ {
		trials, err := tryOwners(ctx, len(people), func(owner int) (eval.Trials, error) { return tryIECO(people, owner, phi) })
		if err != nil {
			return nil, err
		}
		genuine, impostor := trials.Scores()
		rates := append(errorRates(trials), eer("EER", trials))
		spreads := append(spread("genuine", genuine), spread("impostor", impostor)...)
		if phi == iecoSymbolBits {
			rates[0], rates[1] = rates[0].beside(0), rates[1].beside(0.0544)
			spreads[1], spreads[2], spreads[3] = spreads[1].beside(0.0251), spreads[2].beside(0.496), spreads[3].beside(0.0871)
		}
		setting := fmt.Sprintf("φ = %d", phi)
		rateTable.Rows = append(rateTable.Rows, Row{setting, rates})
		distanceTable.Rows = append(distanceTable.Rows, Row{setting, spreads})
		progress(phi, iecoMaxSymbolBits)
	}
	return []Table{rateTable, distanceTable}, nil
}

// spread returns the mean and the standard deviation of the distances, 1 − likeness.
func spread(kind string, likeness []float64) []Figure {
	mean, sigma := stat.MeanStdDev(likeness, nil)
	return []Figure{{Name: kind + " mean", Value: 1 - mean}, {Name: kind + " σ", Value: sigma}}
}

// tryIECO tries every attempt against one owner's key, with symbols of phi bits.
func tryIECO(people []keyPerson, owner, phi int) (eval.Trials, error) {
	code, err := bch.New(iecoN, iecoK)
	if err != nil {
		return nil, err
	}
	// The paper draws one direction fewer than the network has outputs. Where those
	// are too few for a reading, enough are drawn to keep the same fraction as it does.
	rows := len(people[0].enrolment[0]) - 1
	if rows < phi*iecoN {
		rows = (iecoOutputs - 1) * phi / iecoSymbolBits
	}
	chain := scheme.Chain{
		Transforms: []stage.Transform{rp.Gaussian{Rows: rows}},
		Selection:  quantize.ByVariance{},
		Binding:    ieco.Scheme{Code: code, SymbolBits: phi},
	}
	random := rand.NewChaCha8([32]byte{byte(owner), byte(owner >> 8)}) // seeded, so that figures repeat
	helper, message, err := chain.Bind(random, people[owner].enrolment)
	if err != nil {
		return nil, err
	}
	h, err := chain.Parse(helper)
	if err != nil {
		return nil, err
	}
	return tryKey(people, owner, h, message)
}
