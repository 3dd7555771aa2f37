package learned

import (
	"math"
	"math/cmplx"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/extract/learned/internal/kernel"
)

// harmonics reach about 9 Hz, which a sensor at 20 Hz still has.
const harmonics = 10

// repeatStride fills the first channels of an inputStride clip, as many as are read. They are
// the product of a table of waves, at the stride's period, and the stride's Fourier coefficients.
func repeatStride(dst []float32, channels, read int, w *extract.Walking) {
	waves := kernel.Dense(make([]float32, cut.Length*2*harmonics), 2*harmonics)
	phase, advance := complex(1, 0), cmplx.Rect(1, 2*math.Pi/(w.Stride.Period*cut.RateHz))
	for t := range waves.Rows {
		row, wave := waves.Row(t), phase
		for k := range harmonics {
			row[2*k], row[2*k+1] = float32(real(wave)), float32(imag(wave))
			wave *= phase
		}
		phase *= advance
	}
	coefficients := kernel.Dense(make([]float32, 2*harmonics*kernel.PanelCols), kernel.PanelCols).Columns(0, channels)
	for channel, series := range append(w.Stride.Acc[:], w.Stride.Gyro[:]...)[:read] {
		for k, c := range series[:harmonics] {
			coefficients.Row(2 * k)[channel] = float32(2 * scales[channel/3] * real(c))
			coefficients.Row(2*k + 1)[channel] = float32(-2 * scales[channel/3] * imag(c))
		}
	}
	kernel.Product(kernel.Dense(dst, channels), waves, coefficients, kernel.Matrix{})
}
