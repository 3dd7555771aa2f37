package papers

import (
	"context"
	"fmt"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/vec"
)

const (
	// usualCycles is the paper's choice of how many cycles make a trial.
	usualCycles = 3
	// impostorBlocks bounds the walking of one impostor that each owner meets.
	impostorBlocks = 8
)

// directionDTW measures the direction verifier, its baselines and the product's own
// verifier, against other people and against three stand-ins for imitators.
func directionDTW(ctx context.Context, set eval.Set, progress progressFunc) ([]Table, error) {
	people, err := cycleProtocol{set: set}.load(ctx)
	if err != nil {
		return nil, err
	}
	verifiers, colluders := cycleVerifiers(), people.colluding()
	var results [4]cycleTrials
	for i, p := range []cycleProtocol{{set: set}, {set: set, abnormal: true}, {set: set, warped: true}, {set: colluders}} {
		results[i], err = p.measure(ctx, verifiers)
		if err != nil {
			return nil, err
		}
		progress(i+1, len(results)+1)
	}
	others, unfiltered, warped, colluded := results[0], results[1], results[2], results[3]

	byCycles := Table{Title: fmt.Sprintf("Other people, by number of cycles (%.0f%% of the probes' cycles are normal)", 100*people.normalFraction())}
	standIns := Table{Title: "EER on three cycles, under stand-ins for imitators"}
	for _, v := range verifiers {
		for n := 1; n <= blockCycles; n++ {
			row := cycleRow(v.name, n, others[run{v.name, n}])
			if n == usualCycles && v.published > 0 {
				row.Figures[2] = row.Figures[2].beside(v.published)
			}
			byCycles.Rows = append(byCycles.Rows, row)
		}
		usual := run{v.name, usualCycles}
		standIns.Rows = append(standIns.Rows, Row{v.name, []Figure{
			eer("other people", others[usual]),
			eer("with abnormal cycles", unfiltered[usual]),
			eer("nearest impostor", nearest(others[usual])),
			eer("warped", warped[usual]),
			eer("collusion", colluded[usual]),
		}})
	}
	if people[0].enroll[0].Sensors.Gyro {
		turned, err := cycleProtocol{set: set, gyro: true}.measure(ctx, verifiers[:1])
		if err != nil {
			return nil, err
		}
		byCycles.Rows = append(byCycles.Rows, cycleRow("direction by gyroscope", usualCycles, turned[run{verifiers[0].name, usualCycles}]))
	}
	key, err := keyUnderImitation(ctx, set, colluders, people)
	progress(1, 1)
	return []Table{byCycles, standIns, key}, err
}

func cycleRow(verifier string, cycles int, t eval.Trials) Row {
	return Row{fmt.Sprintf("%s, %d", verifier, cycles), []Figure{rightRate("TPR", t.Genuine()), rightRate("TNR", t.Impostor()), eer("EER", t)}}
}

// run is how a trial is made: by which verifier, and of how many cycles.
type run struct {
	verifier string
	cycles   int
}

type cycleTrials map[run]eval.Trials

// measure enrols the set's people with each verifier, and has them meet each other.
func (p cycleProtocol) measure(ctx context.Context, verifiers []cycleVerifier) (cycleTrials, error) {
	c, err := p.load(ctx)
	if err != nil {
		return nil, err
	}
	owners, err := parallel.Map(ctx, len(c), func(owner int) (cycleTrials, error) { return p.meet(c, owner, verifiers) })
	all := cycleTrials{}
	for _, own := range owners {
		for r, trials := range own {
			all[r] = append(all[r], trials...)
		}
	}
	return all, err
}

// meet returns the trials against one owner. A score of at least 0 is accepted.
func (p cycleProtocol) meet(c cohort, owner int, verifiers []cycleVerifier) (cycleTrials, error) {
	blocks := make([][]block, len(c))
	for walker, person := range c {
		switch {
		case walker == owner:
			blocks[walker] = person.blocks
		case p.warped:
			blocks[walker] = p.cut(person.imitating(c[owner]), eval.PartProbe).blocks()
		default:
			blocks[walker] = vec.Spaced(person.blocks, impostorBlocks)
		}
	}
	trials := cycleTrials{}
	for _, v := range verifiers {
		judge, err := v.enroll(c, owner)
		if err != nil {
			return nil, fmt.Errorf("%s for %s: %w", v.name, c[owner].id, err)
		}
		for walker := range c {
			for _, b := range blocks[walker] {
				judge(walker, b, func(cycles int, score float64) {
					r := run{v.name, cycles}
					trials[r] = append(trials[r], eval.Trial{Owner: owner, Walker: walker, Score: score, Opened: score >= 0})
				})
			}
		}
	}
	return trials, nil
}
