package fcs

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"sync/atomic"

	"gonum.org/v1/gonum/mathext"

	"github.com/gaitkey/gaitkey/bch"
)

// MaxDimension is the largest dimension that [Spherical] takes.
const MaxDimension = 8192

const (
	// defaultMinCosine trades message bits against the owner's narrowest matches.
	defaultMinCosine = 0.65
	// defaultMaxBits trades the cost of guessing against time to open.
	defaultMaxBits = 20
	// lowestCosine is several times what rounding Q does to a cosine.
	lowestCosine = 0.01
	// maxFailure is the chance allowed of a wrong message at MinCosine.
	maxFailure = 0.01
)

// plan is the shape of a commitment. It depends on the settings and the
// dimension, and on no template.
type plan struct {
	settings  Spherical
	dimension int

	code   *bch.Soft
	length int     // positions of the code in use, and rows of Q
	gain   float64 // the length of Q·t
}

// lastPlan saves counting 2^20 codewords for each commitment: a program seldom
// has more than one kind.
var lastPlan atomic.Pointer[plan]

// plan returns the shape with the most message bits that meets MinCosine.
//
// Up to dimension 64 it tries the code cut to the dimension, and the next
// shorter whole code. Where the code is shorter than the dimension, Q·t has the
// length that a random projection would give it, or as much more as it takes.
func (s Spherical) plan(dimension int) (plan, error) {
	if last := lastPlan.Load(); last != nil && last.settings == s && last.dimension == dimension {
		return *last, nil
	}
	cosine, most := cmp.Or(s.MinCosine, defaultMinCosine), cmp.Or(s.MaxBits, defaultMaxBits)
	switch {
	case dimension < 2 || dimension > MaxDimension:
		return plan{}, fmt.Errorf("fcs: the vector has dimension %d, and must have from 2 to %d", dimension, MaxDimension)
	case !(cosine >= lowestCosine && cosine < 1):
		return plan{}, fmt.Errorf("fcs: MinCosine is %g, and must be at least %g and below 1: no message survives a right angle", cosine, lowestCosine)
	case most < 1 || most > bch.MaxSoftBits:
		return plan{}, fmt.Errorf("fcs: MaxBits is %d, and must be from 1 to %d", most, bch.MaxSoftBits)
	}
	longest := min(dimension, bch.MaxSoftLength)
	lengths := []int{longest}
	if whole := 1 << (bits.Len(uint(longest)) - 1); whole < longest {
		lengths = append(lengths, whole)
	}
	var best plan
	bestBits := 0
	for _, length := range lengths {
		weights := spectrum{length: length, dimension: dimension, cosine: cosine}
		for k := 1; k <= most; k++ {
			code, err := softCode(length, k)
			if err != nil { // this length has no larger code
				break
			}
			if weights.addTopBit(code); weights.failure(1) > maxFailure {
				break
			}
			if k > bestBits {
				best, bestBits = plan{s, dimension, code, length, weights.leastGain()}, k
			}
		}
	}
	lastPlan.Store(&best)
	return best, nil // one bit, c or −c, survives any positive cosine
}

// spectrum counts a code's words by weight, to bound its chance of failing.
type spectrum struct {
	length, dimension int
	cosine            float64
	count             [bch.MaxSoftLength + 1]int
}

// addTopBit counts the words whose message has its highest bit set.
func (s *spectrum) addTopBit(code *bch.Soft) {
	var rows [bch.MaxSoftBits]uint64
	top := code.K() - 1
	for j := range code.K() {
		rows[j] = code.Encode(1<<j) & (1<<s.length - 1)
	}
	word := rows[top]
	for step := uint(1); step <= 1<<top; step++ {
		s.count[bits.OnesCount64(word)]++
		word ^= rows[bits.TrailingZeros(step)]
	}
}

// failure is the union bound on the chance, over Q, that a probe at the cosine
// is nearer to another codeword.
//
// A word at distance w wins when the probe is on the far side of a plane whose
// normal has cosine a = gain·√(w/length) with t. The rest of the probe points in
// a uniform direction among the other dimensions, and must have a component of
// z = cot θ · a/√(1−a²) along the normal.
func (s *spectrum) failure(gain float64) float64 {
	total := float64(s.count[0])
	cot2 := s.cosine * s.cosine / (1 - s.cosine*s.cosine)
	for w := 1; w <= s.length; w++ {
		a2 := gain * gain * float64(w) / float64(s.length)
		z2 := cot2 * a2 / (1 - a2)
		if s.count[w] == 0 || a2 >= 1 || z2 > 1 {
			continue
		}
		beyond := 0.5 // in the plane, the rest of the probe is one of two directions
		if s.dimension > 2 {
			beyond *= mathext.RegIncBeta(float64(s.dimension-2)/2, 0.5, 1-z2)
		}
		total += float64(s.count[w]) * beyond
	}
	return total
}

// leastGain returns the least gain that meets maxFailure, in steps of 1/64 from
// that of a random projection. The higher it is, the nearer Q's rows lie to t.
func (s *spectrum) leastGain() float64 {
	gain := math.Sqrt(float64(s.length) / float64(s.dimension))
	for gain < 1 && s.failure(gain) > maxFailure {
		gain = min(1, gain+1.0/64)
	}
	return gain
}
