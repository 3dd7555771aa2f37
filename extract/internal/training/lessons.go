package training

import (
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/internal/threshold"
)

// Site is people who share a kind of phone and place, and a model of the stride
// recipe that shows how near they come to each other.
type Site struct {
	People []Person
	Model  *model.Model
	// Share is the site's weight among the others.
	Share int
	// Strapped marks a sensor that is tight on the leg, and not in a pocket.
	Strapped bool
}

// lesson is one attempt that the crowding networks learn from.
type lesson struct {
	features []float64
	// need is the raise that would keep out the strangers who share the attempt's phone.
	need float64
	// sound marks an attempt that was not distorted, and strapped one that is not from a pocket.
	sound, strapped bool
}

// walker is one person's recordings, in pieces that are about as long as an attempt.
type walker []imu.Recording

// drawLessons gives group after group of people from one site the same random phone,
// and measures how near they then come to each other.
func drawLessons(sites []Site, gyro bool, rng *rand.Rand) (lessons []lesson, err error) {
	const groupsPerShare, groupSize, leastGroup = 180, 16, 3
	for _, site := range sites {
		walkers, err := site.walkers(gyro)
		if err != nil {
			return nil, err
		}
		for range groupsPerShare * site.Share {
			phone := fault.RandomPhone(rng)
			var attempts []projected
			var features [][]float64
			for _, i := range rng.Perm(len(walkers))[:min(len(walkers), groupSize)] {
				first := rng.IntN(len(walkers[i]))
				attempt, reading := site.attempt(slices.Concat(walkers[i][first:], walkers[i][:first]), phone, gyro)
				if reading != nil {
					attempts, features = append(attempts, attempt), append(features, reading)
				}
			}
			if len(attempts) < leastGroup {
				continue
			}
			needs := needsOf(attempts, gyro)
			if !gyro && !phone.Sound() && phone.Fast(walkers[0][0]) {
				floats.AddConst(threshold.CrowdingMarginFast, needs)
			}
			for i, need := range needs {
				lessons = append(lessons, lesson{features[i], need, phone.Sound(), site.Strapped})
			}
		}
	}
	return lessons, nil
}

// walkers cuts the site's recordings into pieces, and keeps those with a usable window every 3 s.
func (s Site) walkers(gyro bool) (walkers []walker, err error) {
	for _, p := range s.People {
		var pieces walker
		for _, load := range p.Walks {
			r, err := load()
			if err != nil {
				return nil, err
			}
			if gyro && !r.Sensors.Gyro {
				continue
			}
			for _, piece := range piecesOf(r) {
				windows, _ := s.windows(piece, gyro)
				if 3*float64(len(windows)) > piece.Duration().Abs().Seconds() {
					pieces = append(pieces, piece)
				}
			}
		}
		if pieces != nil {
			walkers = append(walkers, pieces)
		}
	}
	return walkers, nil
}

func piecesOf(r imu.Recording) (pieces []imu.Recording) {
	const length = 20 * time.Second
	first := 0
	for i, s := range r.Samples {
		if i == len(r.Samples)-1 || s.T > r.Samples[first].T+length {
			pieces = append(pieces, imu.Recording{Sensors: r.Sensors, Samples: r.Samples[first : i+1]})
			first = i + 1
		}
	}
	return pieces
}

// attempt returns the mean of a walker's first windows on a phone, and of what the
// networks read of them. The reading is nil if the phone leaves too few windows.
func (s Site) attempt(pieces walker, phone fault.Phone, gyro bool) (mean projected, reading []float64) {
	const enough, least, mostPieces = 10, 5, 6
	var windows []projected
	var readings [][]float64
	for _, piece := range pieces[:min(len(pieces), mostPieces)] {
		if len(windows) < enough {
			found, read := s.windows(phone.Record(piece), gyro)
			windows, readings = append(windows, found...), append(readings, read...)
		}
	}
	if len(windows) < least {
		return projected{}, nil
	}
	mean = meanOf(windows)
	reading = make([]float64, len(readings[0]))
	for i, w := range windows {
		floats.AddScaled(reading, w.weight/mean.weight, readings[i])
	}
	return mean, reading
}

// windows returns the usable windows of a recording, and what the networks read of each.
func (s Site) windows(r imu.Recording, gyro bool) (windows []projected, readings [][]float64) {
	e, sensors := s.Model.Acc, imu.Sensors{Gyro: gyro}
	if gyro {
		e = s.Model.Gyro
	}
	describe := s.Model.Describer(sensors, gyro)
	pushAll(r, s.Model.Observe(sensors, gyro, *e.Policy, func(o *model.Observation) {
		if o.Usable() && o.Level {
			description, _ := describe(&o.Repaired)
			vector, mirror := e.Project(description)
			windows = append(windows, projected{vector: vector, mirror: mirror, weight: o.Weight})
			readings = append(readings, slices.Clone(o.Reading))
		}
	}))
	return windows, readings
}

// needsOf estimates, for each attempt, by how much one stranger in a thousand would come too
// near. A few strangers give a noisy spread of scores, so it is averaged with the group's.
func needsOf(attempts []projected, gyro bool) []float64 {
	needs, spreads := make([]float64, len(attempts)), make([]float64, len(attempts))
	for i, attempt := range attempts {
		var scores []float64
		for _, other := range slices.Concat(attempts[:i], attempts[i+1:]) {
			scores = append(scores, score(other.vector, attempt))
		}
		needs[i], spreads[i] = stat.MeanStdDev(scores, nil)
	}
	floats.AddConst(stat.Mean(spreads, nil), spreads)
	floats.AddScaled(needs, threshold.CrowdingSpreads/2, spreads)
	if gyro {
		floats.AddConst(-threshold.CrowdingRoomGyro, needs)
	} else {
		floats.AddConst(-threshold.CrowdingRoom, needs)
	}
	return needs
}
