package papers

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/scheme"
)

// The patterns in an enrolment and in an attempt.
const enrolPatterns, attemptPatterns = 100, 12

// grayNeed has four people, so that each has unseen impostors and somebody else to learn from.
var grayNeed = need{people: 4, walks: 1, patterns: 2 * attemptPatterns}

// The changes that a row makes to the paper's scheme, as its name shows them.
const plainBinary, noLDA, centredLevels = ", plain binary", ", no LDA", ", centred levels"

// graySetting is one row: the code BCH(n, k), the bits for each value, and any change.
type graySetting struct {
	n, k, bits int
	change     string
}

// grayProtocol is how a table's people are split. The zero value is the paper's way.
type grayProtocol struct {
	unseen  bool // keep each owner's impostors out of their LDA
	inOrder bool // enrol on a person's first patterns, not on a random draw
	stride  bool // take the default extractor's vectors for patterns
}

// grayPublished is the paper's FAR and FRR.
var grayPublished = map[graySetting][2]float64{
	{255, 87, 4, ""}:  {0, 0.098},
	{511, 148, 4, ""}: {0.00006, 0.092},
	{255, 87, 3, ""}:  {0.003, 0.023},
	{511, 148, 3, ""}: {0.0056, 0.0117},
}

// bothCodes returns a row for each of the paper's codes, with each number of bits.
func bothCodes(change string, bits ...int) (rows []graySetting) {
	for _, b := range bits {
		rows = append(rows, graySetting{255, 87, b, change}, graySetting{511, 148, b, change})
	}
	return rows
}

func grayLDA(ctx context.Context, set eval.Set, progress progressFunc) (tables []Table, err error) {
	experiments := []struct {
		title string
		grayProtocol
		rows []graySetting
	}{
		{"The paper's protocol: patterns drawn at random, impostors in the LDA", grayProtocol{}, bothCodes("", 4, 3)},
		{"Other numbers of bits", grayProtocol{}, bothCodes("", 2, 5, 6)},
		{"Other key lengths", grayProtocol{}, []graySetting{{255, 63, 4, ""}, {255, 107, 4, ""}, {255, 139, 4, ""}, {511, 112, 4, ""}, {511, 202, 4, ""}}},
		{"Ablations", grayProtocol{}, append(bothCodes(noLDA, 4), bothCodes(plainBinary, 4)...)},
		{"Unseen impostors", grayProtocol{unseen: true}, bothCodes("", 4, 3)},
		{"Unseen impostors, and attempts from later walks", grayProtocol{unseen: true, inOrder: true}, bothCodes("", 4)},
		{"The same, with the default extractor's vectors", grayProtocol{true, true, true}, []graySetting{{511, 148, 4, ""}, {511, 148, 4, centredLevels}}},
	}
	people, err := patternsOf(ctx, set, statsPatterns, grayNeed)
	for i, e := range experiments {
		if e.stride { // the last table
			people, err = patternsOf(ctx, set, stridePatterns, grayNeed)
		}
		if err != nil {
			return nil, err
		}
		table := Table{Title: e.title}
		for _, s := range e.rows {
			rates, err := e.measure(ctx, s, people)
			if err != nil {
				return nil, err
			}
			table.Rows = append(table.Rows, Row{fmt.Sprintf("BCH(%d,%d), %d bits%s", s.n, s.k, s.bits, s.change), rates})
		}
		tables = append(tables, table)
		progress(i+1, len(experiments))
	}
	return tables, nil
}

// stridePatterns returns the default extractor's vectors, as far apart as the paper's patterns.
func stridePatterns(r imu.Recording) (found patterns, err error) {
	r.Sensors.Gyro = false
	windows, err := extract.Windows(extract.Default(), r)
	for i, w := range windows {
		if i%2 == 0 && w.Unusable == nil {
			found = append(found, w.Vector)
		}
	}
	return found, err
}

// measure returns the FAR and the FRR. Whoever has too few patterns enrols on all but one attempt's.
func (p grayProtocol) measure(ctx context.Context, s graySetting, walks [][]patterns) ([]Figure, error) {
	code, err := bch.New(s.n, s.k)
	if err != nil {
		return nil, err
	}
	people := make([]keyPerson, len(walks))
	for i := range walks {
		all := slices.Concat(walks[i]...)
		if !p.inOrder {
			rand.New(rand.NewPCG(uint64(i), 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		}
		people[i] = splitAt(all, min(enrolPatterns, len(all)-attemptPatterns), attemptPatterns)
	}
	trials, err := tryOwners(ctx, len(people), func(owner int) (eval.Trials, error) {
		gray := scheme.GrayFCS{MinMax: s.change != centredLevels, NoLDA: s.change == noLDA, Code: code, Quantizer: quantize.Gray{Bits: s.bits}}
		if s.change == plainBinary {
			gray.Quantizer = quantize.Binary{Bits: s.bits}
		}
		// To leave impostors unseen, the LDA takes every second person, and only the rest attack.
		walkers := slices.Clone(people)
		for other := range people {
			if other == owner || p.unseen && other%2 != owner%2 {
				continue
			}
			gray.Background = append(gray.Background, people[other].enrolment...)
			if p.unseen {
				walkers[other].attempts = nil
			}
		}
		helper, message, err := gray.Bind(rand.NewChaCha8([32]byte{}), people[owner].enrolment)
		if err != nil {
			return nil, err
		}
		h, err := gray.Parse(helper)
		if err != nil {
			return nil, err
		}
		return tryKey(walkers, owner, &h.ChainHelper, message)
	})
	rates := errorRates(trials)
	if paper, ok := grayPublished[s]; ok && p == (grayProtocol{}) {
		rates[0].Published, rates[1].Published = &paper[0], &paper[1]
	}
	return rates, err
}
