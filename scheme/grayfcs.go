package scheme

import (
	"cmp"
	"fmt"
	"io"
	"sync"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/fcs"
	"github.com/gaitkey/gaitkey/lda"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/stage"
)

// GrayFCS is the [Chain] of Tran, Hoang, Nguyen and Choi (ISC 2017): an LDA of the
// user against other people in each of 15 sub-spaces, the most reliable components
// as Gray-coded levels, and those bits in a fuzzy commitment. Unlike a Chain's, its
// helper data holds its settings too.
//
// The paper's levels are too narrow for a walk on another occasion. So unless
// MinMax is set, they are centred on the user, and made so wide that a walk whose
// correlation with the user is 0.5 decodes half the time. Every code, and 2 to 6 bits,
// then work alike. The features are also shuffled into further sub-spaces, until there
// are twice as many components as are kept. The paper's own settings, for the features
// of package stats, are
//
//	code, err := bch.New(255, 87)
//	scheme.GrayFCS{MinMax: true, Code: code, Background: others}
//
// The helper data holds directions that point at the user. Whoever can read it
// can compute the message.
type GrayFCS struct {
	// Background is other people's vectors. If nil, it is drawn from the standard
	// normal distribution, which suits any whitened vectors.
	Background [][]float64
	// Quantizer cuts the range 0 to 1 into equal levels. It is nil for
	// quantize.Gray{Bits: 4}. Any but a quantize.Gray or quantize.Binary with
	// that range must be passed to Recover too.
	Quantizer Quantizer
	// Code is nil for BCH(511,148). Any but a *bch.Code must be passed to Recover too.
	Code Code
	// MinMax spreads each component's levels from its lowest to its highest value
	// among the user's and the background's vectors, as the paper does.
	MinMax bool
	// NoLDA quantizes the features as they are.
	NoLDA bool
}

const (
	grayBits = 4
	// enoughVectors is the fewest from which a person's own spread is measured.
	enoughVectors = 16
	// maxSubspace adds sub-spaces for long vectors, since each costs the cube of its length.
	maxSubspace = 32
	// choice is the number of candidates for each component that is kept. More only take longer.
	choice = 2
)

var defaultGrayCode = sync.OnceValues(func() (*bch.Code, error) { return bch.New(511, 148) })

// ID returns "gray-fcs", or "gray-fcs-custom" if Recover needs this value's
// Quantizer or Code, which helper data cannot hold.
func (s GrayFCS) ID() string {
	if s.flags()&(customQuantizer|customCode) != 0 {
		return "gray-fcs-custom"
	}
	return "gray-fcs"
}

// Bind implements [Scheme]. One vector is enough, but more show which
// components are steady. Vectors of length 1, and all vectors if there is no
// Background, count by their direction alone.
func (s GrayFCS) Bind(rand io.Reader, vectors [][]float64) (helper, message []byte, err error) {
	s.Code, err = storableCode(s.Code, defaultGrayCode)
	if err != nil {
		return nil, nil, err
	}
	if s.Background == nil && len(vectors) > 0 {
		s.Background = standIns(len(vectors[0]))
	}
	e, err := newEnrolment(vectors, s.Background, enoughVectors)
	if err != nil {
		return nil, nil, err
	}
	defer e.wipe()
	if len(s.Background) < 2 {
		return nil, nil, fmt.Errorf("scheme: the Background needs two vectors or more, and has %d", len(s.Background))
	}
	c, terms, err := s.chain(len(e.template))
	if err != nil {
		return nil, nil, err
	}
	steps, err := c.fit(rand, e.own, e.others)
	if err != nil {
		return nil, nil, err
	}
	helper = s.marshal(e, steps[0].state, terms)
	h, err := s.Parse(helper)
	if err != nil {
		return nil, nil, err
	}
	return h.complete(rand, helper, e.template)
}

// chain returns the stages for vectors of a dimension, and the most features that
// one of their components can depend on.
func (s GrayFCS) chain(dim int) (c Chain, terms int, err error) {
	q := s.quantizer()
	if q.Width() < 1 || q.Width() > quantize.MaxBits {
		return c, 0, fmt.Errorf("scheme: the quantizer gives %d bits for each value, and must give 1 to %d", q.Width(), quantize.MaxBits)
	}
	c = Chain{Selection: quantize.ByErf{}, Levels: stage.MinMax{}, Quantizer: q, Binding: fcs.Binary{Code: s.Code}}
	candidates, err := components(q, c.Binding)
	if !s.MinMax {
		c.Levels = centred{quantizer: cyclic{q}, binding: c.Binding}
		candidates *= choice
	}
	if s.NoLDA {
		c.Transforms = []stage.Transform{stage.MinMax{}}
		return c, 1, err
	}
	subspaces := max(lda.PaperSubspaces, (dim-1)/maxSubspace+1)
	c.Transforms = []stage.Transform{lda.Subspaces{Count: subspaces, AtLeast: candidates}}
	return c, (dim-1)/subspaces + 1, err
}

// Recover implements [Scheme]. Where several probes decode, the first wins.
func (s GrayFCS) Recover(helper []byte, probes [][]float64) (message []byte, ok bool, err error) {
	return firstDecoded(s.Parse, helper, probes)
}

func (s GrayFCS) quantizer() Quantizer {
	return cmp.Or[Quantizer](s.Quantizer, quantize.Gray{Bits: grayBits})
}
