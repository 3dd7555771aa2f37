package scheme

import (
	"errors"
	"slices"
)

// builtIn is a scheme whose helper data shows its settings.
type builtIn interface {
	like(helper []byte) (Scheme, error)
}

// Like returns s with the settings that its helper data shows, such as the code,
// for binding one more vector in the same way. A record uses it when it learns.
//
// Helper data does not show a Projection or a Background, so those stay as they
// are in s. A scheme from another package comes back unchanged.
func Like(s Scheme, helper []byte) (Scheme, error) {
	if s == nil {
		return nil, errors.New("scheme: the scheme is nil")
	}
	switch s.(type) {
	case Spherical, *Spherical, IECO, *IECO, GrayFCS, *GrayFCS: // and not a type that embeds one
		return s.(builtIn).like(helper)
	}
	return s, nil
}

func (s IECO) like(helper []byte) (Scheme, error) {
	h, err := s.Parse(helper)
	if err != nil {
		return nil, err
	}
	s.Code, s.SymbolBits = h.Locks.Code, h.Locks.SymbolBits
	s.Selection = nil // The default is the one that a single vector serves.
	return s, nil
}

func (s GrayFCS) like(helper []byte) (Scheme, error) {
	h, err := s.Parse(helper)
	if err != nil {
		return nil, err
	}
	s.Code, s.Quantizer, s.MinMax = h.Commitment.Code, h.Quantizer, h.flags&grayCyclic == 0
	// With as many features as components, only the lack of an LDA leaves each a single term.
	mixed := slices.ContainsFunc(h.Components, func(c GrayComponent) bool { return len(c.Features) > 1 })
	s.NoLDA = !mixed && h.Dim >= len(h.Components)
	return s, nil
}
