package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	taps   = 12
	levels = 2
)

// db6 returns Daubechies' orthonormal scaling filter with six vanishing
// moments, and the wavelet filter that mirrors it.
func db6() (low, high [taps]float64) {
	low = [taps]float64{
		0.11154074335010947, 0.49462389039845306, 0.7511339080210954, 0.31525035170919763,
		-0.22626469396543983, -0.12976686756726194, 0.09750160558732304, 0.027522865530305727,
		-0.03158203931748603, 0.0005538422011614961, 0.004777257510945511, -0.0010773010853084796,
	}
	for i := range high {
		high[i] = low[taps-1-i] * float64(1-i%2*2)
	}
	return low, high
}

// denoise moves each detail coefficient of x's db6 wavelet transform, to the
// given level, towards zero by threshold, and transforms back, in place. The ends
// are extended by reflection, as in PyWavelets' mode "symmetric".
func denoise(x []float64, threshold float64, level int) {
	if level == 0 || len(x) == 0 {
		return
	}
	const pad = taps - 2
	low, high := db6()
	n := (len(x) + taps - 1) / 2
	padded, smooth, detail := make([]float64, 2*n+pad), make([]float64, n), make([]float64, n)
	for i := range padded {
		padded[i] = x[reflect(i-pad, len(x))]
	}
	for i := range n {
		span := padded[2*i : 2*i+taps]
		d := floats.Dot(span, high[:])
		smooth[i], detail[i] = floats.Dot(span, low[:]), math.Copysign(max(0, math.Abs(d)-threshold), d)
	}

	denoise(smooth, threshold, level-1)

	clear(padded)
	for i := range n {
		span := (*[taps]float64)(padded[2*i:])
		for k := range span {
			span[k] += smooth[i]*low[k] + detail[i]*high[k]
		}
	}
	copy(x, padded[pad:])
}

// reflect folds i into [0, n), repeating the sample at each end.
func reflect(i, n int) int {
	for i < 0 || i >= n {
		if i = -1 - i; i < 0 {
			i += 2 * n
		}
	}
	return i
}
