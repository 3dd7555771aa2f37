//go:build !purego

package dtw

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// arcSeries interpolates arccos(1−u)/√u at 16 Chebyshev nodes of [0, 1], lowest
// power first. The assembly takes
// an angle from it, which is right to 1e-14.
var arcSeries = [16]float64{
	1.414213562373091, 0.11785113019991791, 0.026516504111738934, 0.007891822843404733,
	0.0026853037785996487, 0.000989831467369406, 0.00037583178330494014, 0.00019005990764663395,
	-5.5145257202384765e-05, 0.00031188861365630054, -0.0004825350335569791, 0.0006213848371213354,
	-0.0005386283106761079, 0.0003195995093340223, -0.00011373534188928958, 1.9451313028743013e-05,
}

func (s *sweep) run() {
	if hasAVX2 {
		sweepAVX2(s, &arcSeries)
		return
	}
	s.runGo()
}

//go:noescape
func sweepAVX2(s *sweep, series *[len(arcSeries)]float64)
