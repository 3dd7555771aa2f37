package audit

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/locker"
	"github.com/gaitkey/gaitkey/scheme"
)

// maxSymbolBits bounds the tries that opening one point lock takes.
const maxSymbolBits = 12

type iecoView struct {
	*scheme.IECOHelper
	rows *mat.Dense // the directions
}

func newIECOView(s scheme.IECO, helper []byte) (view, error) {
	h, err := s.Parse(helper)
	if err != nil {
		return nil, err
	}
	if h.Locks.SymbolBits > maxSymbolBits {
		return nil, fmt.Errorf("symbols of %d bits take too long to search; the audit takes up to %d", h.Locks.SymbolBits, maxSymbolBits)
	}
	if h.Quantizer.Width() != 1 {
		return nil, nil
	}
	return iecoView{h, mat.DenseCopyOf(h.Directions)}, nil
}

// hints uses that half the locks hold the true symbol, and that directions
// chosen for their margin crowd around the template.
func (v iecoView) hints() [][]float64 {
	fromLocks := signedSum(v.rows, v.lockedSigns())
	return [][]float64{fromLocks, mainAxis(v.rows, fromLocks)}
}

// implied trusts the locks where the codeword has a 1.
func (v iecoView) implied(key []byte) []float64 {
	word := must(v.Locks.Code.Encode(messageOf(key, v.Locks.Code.K())))
	signs := v.lockedSigns()
	for i := range signs {
		signs[i] *= float64(word[i/v.Locks.SymbolBits])
	}
	return signedSum(v.rows, signs)
}

// lockedSigns opens each point lock by trying every symbol.
func (v iecoView) lockedSigns() (signs []float64) {
	phi := v.Locks.SymbolBits
	symbols := collect(indices(1<<phi), func(n int) []byte { return messageOf([]byte{byte(n), byte(n >> 8)}, phi) })
	for i := range v.Locks.Code.N() {
		for _, symbol := range symbols {
			if locker.MatchPoint(symbol, v.Points[i*locker.PointSize:][:locker.PointSize]) == 1 {
				signs = append(signs, collect(symbol, sign)...)
				break
			}
		}
	}
	return signs
}
