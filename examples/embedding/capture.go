package main

import "math/rand/v2"

const dimensions = 128

// capture stands in for a biometric model. It returns n vectors of one person on
// one occasion. As with real models, all vectors share a part, and people differ
// more in some directions than in others.
func capture(person, occasion uint64, n int) [][]float64 {
	own, day := rand.New(rand.NewPCG(person, 0)), rand.New(rand.NewPCG(person, 1+occasion))
	vectors := make([][]float64, n)
	for d := range dimensions {
		spread := 1 / (1 + float64(d)/16)
		centre := 0.5 + spread*(own.NormFloat64()+0.5*day.NormFloat64())
		for i := range vectors {
			vectors[i] = append(vectors[i], centre+0.6*spread*day.NormFloat64())
		}
	}
	return vectors
}
