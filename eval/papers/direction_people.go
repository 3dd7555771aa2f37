package papers

import (
	"context"
	"errors"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/gaitkey/gaitkey/dtw/match"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/features/direction"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/parallel"
)

// blockCycles is the most cycles in a trial.
const blockCycles = 6

// cycleProtocol is a set, and how its walks become cycles. By default that is the verifier's way.
type cycleProtocol struct {
	set      eval.Set
	gyro     bool // find the world's frame with the gyroscope
	abnormal bool // keep the abnormal cycles of probes
	warped   bool // have impostors imitate each owner
}

// cutWalk is a recording and the cycles kept of it.
type cutWalk struct {
	imu.Recording
	part   string
	cycles []direction.Cycle
	found  int
}

func (p cycleProtocol) cut(r imu.Recording, part string) *cutWalk {
	cycles := direction.Cycles(imu.Recording{Sensors: imu.Sensors{Gyro: p.gyro && r.Sensors.Gyro}, Samples: r.Samples})
	w := &cutWalk{r, part, cycles, len(cycles)}
	if part == eval.PartEnroll || !p.abnormal {
		w.cycles = new(match.Matcher).Normal(cycles)
	}
	return w
}

// block is six successive cycles of one walk. Every verifier meets the same blocks.
type block []probeCycle

type probeCycle struct {
	*direction.Cycle
	walk *cutWalk
	// windows returns the default extractor's view of the cycle.
	windows func() []extract.Window
}

func (w *cutWalk) blocks() []block {
	whole := make(block, len(w.cycles)/blockCycles*blockCycles)
	for i := range whole {
		whole[i] = probeCycle{&w.cycles[i], w, sync.OnceValue(func() []extract.Window { return w.looped(w.cycles[i]) })}
	}
	return slices.Collect(slices.Chunk(whole, blockCycles))
}

// looped repeats one cycle to fill one of the default extractor's windows, so that
// it sees no more of the walk than the other verifiers do.
func (w *cutWalk) looped(c direction.Cycle) []extract.Window {
	const lag = 500 * time.Millisecond // of the resampler
	cut := extract.Stride{}.Cut()
	length := time.Duration(float64(cut.Length)/cut.RateHz*float64(time.Second)) + lag
	loop := imu.Recording{Sensors: w.Sensors}
	for lap := time.Duration(0); lap < length; lap += c.End - c.Start {
		for _, s := range between(w.Samples, c.Start, min(c.End, c.Start+length-lap)) {
			s.T += lap - c.Start
			loop.Samples = append(loop.Samples, s)
		}
	}
	windows, _ := extract.Windows(extract.Default(), loop) // the samples were checked on loading
	for i, w := range windows {
		// Doubts about position and sensors would raise the threshold. The other verifiers have none.
		windows[i] = extract.Window{Vector: w.Vector, Mirror: w.Mirror, Weight: w.Weight, Unusable: w.Unusable}
	}
	return windows
}

func between(samples []imu.Sample, from, to time.Duration) []imu.Sample {
	at := func(t time.Duration) int {
		return sort.Search(len(samples), func(i int) bool { return samples[i].T >= t })
	}
	return samples[at(from):at(to)]
}

// cyclePerson is one person's walks, cut into cycles.
type cyclePerson struct {
	id            string
	enroll, probe []*cutWalk
	enrolled      []direction.Cycle
	blocks        []block // of the probes
}

// cohort is the test people of a set who walk enough to enrol and to be tried.
type cohort []*cyclePerson

func (p cycleProtocol) load(ctx context.Context) (cohort, error) {
	test := p.set.Test()
	c, err := parallel.Map(ctx, len(test), func(i int) (*cyclePerson, error) {
		enroll, probe, err := eval.Read(test[i], func(w eval.Walk, r imu.Recording) (*cutWalk, error) { return p.cut(r, w.Part), nil })
		person := &cyclePerson{id: test[i].ID, enroll: enroll, probe: probe}
		for _, w := range enroll {
			person.enrolled = append(person.enrolled, w.cycles...)
		}
		for _, w := range probe {
			person.blocks = append(person.blocks, w.blocks()...)
		}
		return person, err
	})
	if err != nil {
		return nil, err
	}
	c = slices.DeleteFunc(c, func(p *cyclePerson) bool { return len(p.enrolled) < match.MinCycles || len(p.blocks) == 0 })
	if len(c) < 4 {
		return nil, errors.New("it takes four test people who walk in both their enroll and their probe files")
	}
	return c, nil
}

func (c cohort) normalFraction() float64 {
	var kept, found int
	for _, p := range c {
		for _, w := range p.probe {
			kept, found = kept+len(w.cycles), found+w.found
		}
	}
	return float64(kept) / float64(found)
}
