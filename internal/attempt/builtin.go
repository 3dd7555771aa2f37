package attempt

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/scheme"
)

// ErrUnknownStage is wrapped by the error for a record whose scheme or extractor is not at hand.
var ErrUnknownStage = errors.New("the record needs a scheme or model that is not built in")

// Schemes returns the built-in schemes, the default first.
func Schemes() []scheme.Scheme {
	return []scheme.Scheme{scheme.Spherical{}, scheme.IECO{}, scheme.GrayFCS{}}
}

// Extractor returns the built-in extractor of a name, or nil.
func Extractor(name string) extract.Extractor {
	switch {
	case name == "stride":
		return extract.Default()
	case name == "stats" && withBaselines:
		return extract.StatsModel()
	case name == "direction" && withBaselines:
		return extract.DirectionModel()
	}
	return nil
}

// NameOf returns the name in an extractor's ID.
func NameOf(id string) string {
	name, _, _ := strings.Cut(id, "/")
	return name
}

// WithDefaults fills in a missing scheme and extractor.
func (s Setup) WithDefaults() Setup {
	s.Scheme = cmp.Or(s.Scheme, Schemes()[0])
	if s.Extractor == nil {
		s.Extractor = extract.Default()
	}
	return s
}

// FindExtractor returns the extractor with an ID: own, which may be nil, or a built-in one.
func FindExtractor(id string, own extract.Extractor) (extract.Extractor, error) {
	if own != nil && own.ID() == id {
		return own, nil
	}
	if e := Extractor(NameOf(id)); e != nil && e.ID() == id {
		return e, nil
	}
	if NameOf(id) == "stride" && extract.StrideV1Model().ID() == id {
		return extract.StrideV1Model(), nil
	}
	return nil, fmt.Errorf("%w: pass the extractor %q in Options.Extractor", ErrUnknownStage, id)
}

// FindScheme returns the scheme with an ID: own, which may be nil, or a built-in one.
func FindScheme(id string, own scheme.Scheme) (scheme.Scheme, error) {
	for _, s := range append([]scheme.Scheme{own}, Schemes()...) {
		if s != nil && s.ID() == id {
			return s, nil
		}
	}
	return nil, fmt.Errorf("%w: pass the scheme %q in Options.Scheme", ErrUnknownStage, id)
}
