package eval

import (
	"cmp"
	"slices"
	"time"
)

// noScore is the score of an attempt that was refused before any comparison.
const noScore = -3

// Trial is one attempt against one record.
type Trial struct {
	// Owner and Walker index the result's People. Attempt counts the walker's attempts.
	Owner, Walker, Attempt int
	// Score is the cosine minus the record's threshold; in a stream, the best.
	Score float64
	// Opened is whether the enrolled key came back, and Walking after how much walking.
	Opened  bool
	Walking time.Duration
}

// Genuine reports whether the record's owner walked.
func (t Trial) Genuine() bool { return t.Owner == t.Walker }

// Trials is any list of trials. Every count is made by picking some, grouping them, and taking a [Tally].
type Trials []Trial

// Where returns the trials of which keep is true.
func (ts Trials) Where(keep func(Trial) bool) Trials {
	return slices.DeleteFunc(slices.Clone(ts), func(t Trial) bool { return !keep(t) })
}

// Genuine returns the owners' trials.
func (ts Trials) Genuine() Trials { return ts.Where(Trial.Genuine) }

// Impostor returns the strangers' trials.
func (ts Trials) Impostor() Trials { return slices.DeleteFunc(slices.Clone(ts), Trial.Genuine) }

// By sorts the trials into numbered groups.
func (ts Trials) By(group func(Trial) int) map[int]Trials {
	groups := map[int]Trials{}
	for _, t := range ts {
		groups[group(t)] = append(groups[group(t)], t)
	}
	return groups
}

// ByOwner returns the trials against each person's record.
func (ts Trials) ByOwner() map[int]Trials { return ts.By(func(t Trial) int { return t.Owner }) }

// ByWalker returns each person's attempts.
func (ts Trials) ByWalker() map[int]Trials { return ts.By(func(t Trial) int { return t.Walker }) }

// Stages splits each owner's own attempts into n equal parts, in the order of play.
func (ts Trials) Stages(n int) map[int]Trials {
	own := ts.Genuine().ByOwner()
	return ts.Genuine().By(func(t Trial) int { return n * t.Attempt / len(own[t.Owner]) })
}

// Scores returns the scores of the genuine and the impostor trials.
func (ts Trials) Scores() (genuine, impostor []float64) {
	for _, t := range ts {
		if t.Genuine() {
			genuine = append(genuine, t.Score)
		} else {
			impostor = append(impostor, t.Score)
		}
	}
	return genuine, impostor
}

// Tally counts the errors in some attempts: an owner's false rejects, or a stranger's false accepts.
type Tally struct{ Errors, Attempts int }

// Rate is 0 where there were no attempts.
func (t Tally) Rate() float64 { return float64(t.Errors) / float64(max(1, t.Attempts)) }

// Tally counts the trials' errors.
func (ts Trials) Tally() Tally {
	wrong := ts.Where(func(t Trial) bool { return t.Opened != t.Genuine() })
	return Tally{len(wrong), len(ts)}
}

// Pair is all trials of one walker against one record.
type Pair struct {
	Owner, Walker    int
	Attempts, Opened int
}

// Tally returns the pair's errors.
func (p Pair) Tally() Tally {
	if p.Owner == p.Walker {
		return Tally{p.Attempts - p.Opened, p.Attempts}
	}
	return Tally{p.Opened, p.Attempts}
}

// Pairs returns each pair of people that has a trial, by owner and then walker.
func (ts Trials) Pairs() (pairs []Pair) {
	for owner, against := range ts.ByOwner() {
		for walker, attempts := range against.ByWalker() {
			opened := attempts.Where(func(t Trial) bool { return t.Opened })
			pairs = append(pairs, Pair{owner, walker, len(attempts), len(opened)})
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return cmp.Or(a.Owner-b.Owner, a.Walker-b.Walker) })
	return pairs
}
