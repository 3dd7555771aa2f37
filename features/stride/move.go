package stride

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/features"
)

// Move gives the stride of a sensor that is offset metres away on the same rigid
// body: it adds α × offset, where α is the angular acceleration. The centripetal
// term, a fifth of that on a thigh, is left out.
func (s *Stride) Move(offset [3]float64) {
	alpha := s.angularAcceleration()
	for axis := range 3 {
		next, last := (axis+1)%3, (axis+2)%3
		s.Acc[axis].addScaled(offset[last], &alpha[next])
		s.Acc[axis].addScaled(-offset[next], &alpha[last])
	}
}

// ToStillestPoint moves the stride to the point of the rigid body with the least
// acceleration. That point is the same wherever on the body the sensor sits, so
// this undoes the hand's breadth by which it shifts when a phone is turned over.
func (s *Stride) ToStillestPoint() {
	// damping keeps the point near where the body turns about one axis only.
	const damping = 2e-3
	// The normal equations of |a + α × d|² are Σ(|α|²·I − α·αᵀ)·d = Σ α × a.
	alpha := s.angularAcceleration()
	spin := dot(&alpha[0], &alpha[0]) + dot(&alpha[1], &alpha[1]) + dot(&alpha[2], &alpha[2])
	var normal [9]float64
	var offset [3]float64
	for i := range 3 {
		for j := range 3 {
			normal[3*i+j] = -dot(&alpha[i], &alpha[j])
		}
		normal[4*i] += (1+damping)*spin + tiny
		next, last := (i+1)%3, (i+2)%3
		offset[i] = dot(&alpha[next], &s.Acc[last]) - dot(&alpha[last], &s.Acc[next])
	}
	var chol mat.Cholesky
	d := mat.NewVecDense(3, offset[:])
	if chol.Factorize(mat.NewSymDense(3, normal[:])) && chol.SolveVecTo(d, d) == nil {
		s.Move(offset)
	}
}

func (s *Stride) angularAcceleration() (alpha [3]Series) {
	for axis := range alpha {
		for k, c := range s.Gyro[axis] {
			alpha[axis][k] = c * complex(0, 2*math.Pi*float64(k+1)/s.Period)
		}
	}
	return alpha
}

// Scale multiplies every coefficient by gain.
func (s *Stride) Scale(gain float64) {
	for axis := range 3 {
		s.Acc[axis].addScaled(gain-1, &s.Acc[axis])
		s.Gyro[axis].addScaled(gain-1, &s.Gyro[axis])
	}
}

// quicken plays a stride that is slower than [features.SlowStride] at that period. Few
// such walks have been recorded, so models take them for the slowest that they know.
func (s *Stride) quicken() {
	if speed := s.Period / features.SlowStride.Seconds(); speed > 1 {
		s.Period /= speed
		s.Scale(speed)
	}
}
