package papers

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/features/direction"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// imitationLength is how much of an impostor's walking is warped to each victim.
const imitationLength = 30 * time.Second

// gait is what an imitator can watch and learn: the median cycle's length in
// seconds, and its RMS acceleration.
type gait struct{ period, vigour float64 }

func gaitOf(cycles []direction.Cycle) gait {
	periods, vigours := make([]float64, len(cycles)), make([]float64, len(cycles))
	for i, c := range cycles {
		periods[i], vigours[i] = (c.End - c.Start).Seconds(), vec.Norm(c.Acc[:])/math.Sqrt(direction.Points)
	}
	return gait{vec.Quantile(0.5, periods), vec.Quantile(0.5, vigours)}
}

// warpedTo returns the walk with another gait. It stretches time, slows the
// gyroscope to match, and scales the acceleration about its running mean.
func (w *cutWalk) warpedTo(to gait) imu.Recording {
	if len(w.cycles) == 0 {
		return w.Recording
	}
	const lag = 3 * time.Second // long enough to hold no stride
	from := gaitOf(w.cycles)
	stretch, gain := to.period/from.period, to.vigour/from.vigour
	r := imu.Recording{Sensors: w.Sensors, Samples: slices.Clone(w.Samples)}
	var mean imu.Vec
	for i, s := range w.Samples {
		weight := max(1/float64(i+1), min(1, float64(s.T-w.Samples[max(i-1, 0)].T)/float64(lag)))
		r.Samples[i].T = time.Duration(float64(s.T-w.Samples[0].T) * stretch)
		for axis := range mean {
			mean[axis] += weight * (s.Acc[axis] - mean[axis])
			r.Samples[i].Acc[axis] = mean[axis] + gain*(s.Acc[axis]-mean[axis])
			r.Samples[i].Gyro[axis] /= stretch
		}
	}
	return r
}

// imitating returns the person's first probe, from its first cycles on, with the owner's gait.
func (p *cyclePerson) imitating(owner *cyclePerson) imu.Recording {
	first := p.blocks[0][0]
	piece, end := *first.walk, first.Start+imitationLength
	piece.Samples = between(piece.Samples, first.Start, end)
	piece.cycles = slices.DeleteFunc(slices.Clone(piece.cycles), func(c direction.Cycle) bool { return c.Start >= end })
	return piece.warpedTo(gaitOf(owner.enrolled))
}

// colluding returns the cohort with every walk warped to its median gait.
func (c cohort) colluding() (set eval.Set) {
	var all []direction.Cycle
	for _, p := range c {
		all = append(all, vec.Spaced(p.enrolled, 20)...)
	}
	shared := gaitOf(all)
	for _, p := range c {
		person := eval.Person{ID: p.id}
		for _, w := range slices.Concat(p.enroll, p.probe) {
			person.Walks = append(person.Walks, eval.WalkOf(w.part, w.warpedTo(shared)))
		}
		set.People = append(set.People, person)
	}
	return set
}

// keyUnderImitation counts the attempts that give the default key back.
func keyUnderImitation(ctx context.Context, set, colluders eval.Set, c cohort) (Table, error) {
	plain, err := eval.Run(ctx, set, eval.Config{})
	if err != nil {
		return Table{}, err
	}
	colluded, err := eval.Run(ctx, colluders, eval.Config{})
	if err != nil {
		return Table{}, err
	}
	warped, err := tryOwners(ctx, len(c), c.tryImitators)
	return Table{"The default key, under the same stand-ins", []Row{
		{"other people", errorRates(plain.Trials)},
		{"nearest impostor", errorRates(nearest(plain.Trials))},
		{"warped", errorRates(append(warped, plain.Genuine()...))}, // owners walk as ever
		{"collusion", errorRates(colluded.Trials)},
	}}, err
}

// tryImitators has everyone else imitate the owner, and try to unlock the owner's record.
func (c cohort) tryImitators(owner int) (trials eval.Trials, err error) {
	secret := gaitkey.NewSecret()
	record, _, err := c[owner].enrol(secret)
	for walker, p := range c {
		if walker == owner || record == nil {
			continue
		}
		_, err := gaitkey.Unlock(secret, record, []imu.Recording{p.imitating(c[owner])}, gaitkey.Options{})
		if err != nil && !errors.Is(err, gaitkey.ErrNoMatch) && !gaitkey.IsUnusable(err) {
			return nil, err
		}
		trials = append(trials, eval.Trial{Owner: owner, Walker: walker, Opened: err == nil})
	}
	return trials, err
}
