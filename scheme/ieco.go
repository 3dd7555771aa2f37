package scheme

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/ieco"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/rp"
	"github.com/gaitkey/gaitkey/stage"
)

// IECO is the [Chain] of the IECO paper (Tran and others, 2021): a random
// projection, its most reliable components as bits, and those bound by package
// ieco. Unlike a Chain's, its helper data holds its settings too. The defaults
// suit the stride extractor. The paper's own settings are
//
//	code, err := bch.New(255, 139)
//	scheme.IECO{Projection: rp.Gaussian{}, Selection: quantize.ByVariance{}, Code: code}
//
// which need a dimension above 510, and at least two vectors.
//
// The helper data holds the directions that were kept, and they point at the
// template. Whoever can read it can compute the message.
type IECO struct {
	// Projection is nil for orthogonal directions, four for each one kept.
	Projection Projection
	// Selection is nil for quantize.ByMargin.
	Selection Selection
	// Quantizer is nil for quantize.Sign. Any other must be passed to Recover too.
	Quantizer Quantizer
	// Code is nil for BCH(255,47). Any but a *bch.Code must be passed to Recover too.
	Code Code
	// SymbolBits is the paper's φ, up to 255. Zero means 2.
	SymbolBits int
}

const (
	defaultSymbolBits = 2
	// drawnPerKept trades false rejects, which more directions lower, against time to enrol.
	drawnPerKept = 4
)

// defaultCode corrects 42 errors. The paper's corrects 15, and loses a tenth of
// the walks that meet the threshold. The shorter message costs nothing, since
// the helper data gives either away.
var defaultCode = sync.OnceValues(func() (*bch.Code, error) { return bch.New(255, 47) })

// ID returns "ieco", or "ieco-custom" if Recover needs this value's Quantizer
// or Code, which helper data cannot hold.
func (s IECO) ID() string {
	if s.flags() != 0 {
		return "ieco-custom"
	}
	return "ieco"
}

// Bind implements [Scheme]. With the default Selection, one vector is enough.
func (s IECO) Bind(rand io.Reader, vectors [][]float64) (helper, message []byte, err error) {
	template, err := templateOf(vectors)
	if err != nil {
		return nil, nil, err
	}
	defer clear(template)
	s.SymbolBits = cmp.Or(s.SymbolBits, defaultSymbolBits)
	if s.SymbolBits < 1 || s.SymbolBits > math.MaxUint8 {
		return nil, nil, fmt.Errorf("scheme: SymbolBits is %d, and must be from 1 to %d", s.SymbolBits, math.MaxUint8)
	}
	s.Code, err = storableCode(s.Code, defaultCode)
	if err != nil {
		return nil, nil, err
	}
	if s.Selection == nil {
		// A margin needs only the mean, which saves projecting every vector.
		s.Selection, vectors = quantize.ByMargin{}, [][]float64{template}
	}
	directions, err := s.directions(rand, vectors)
	if err != nil {
		return nil, nil, err
	}
	helper = s.marshal(directions)
	h, err := s.Parse(helper)
	if err != nil {
		return nil, nil, err
	}
	return h.complete(rand, helper, template)
}

// directions fits the chain, and returns the rows of the projection that it keeps.
func (s IECO) directions(rand io.Reader, vectors [][]float64) (rp.Rounded, error) {
	c := Chain{Selection: s.Selection, Quantizer: s.Quantizer, Binding: ieco.Scheme{Code: s.Code, SymbolBits: s.SymbolBits}}
	count, err := components(orSign(c.Quantizer), c.Binding)
	if err != nil {
		return rp.Rounded{}, err
	}
	if s.Projection == nil {
		s.Projection = rp.Orthogonal{Rows: min(drawnPerKept*count, math.MaxUint16)}
	}
	c.Transforms = []stage.Transform{rp.Drawn{Projection: s.Projection}}
	others, err := c.others()
	if err != nil {
		return rp.Rounded{}, err
	}
	steps, err := c.fit(rand, vectors, others)
	if err != nil {
		return rp.Rounded{}, err
	}
	kept := mat.NewDense(count, len(vectors[0]), nil)
	for j, row := range steps[0].state {
		copy(kept.RawRowView(j), row) // all but the shift, which is zero
	}
	return rp.Round(kept)
}

// Recover implements [Scheme]. Where several probes decode, the first wins.
func (s IECO) Recover(helper []byte, probes [][]float64) (message []byte, ok bool, err error) {
	return firstDecoded(s.Parse, helper, probes)
}
