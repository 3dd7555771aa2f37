package identify

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/classify"
	"github.com/gaitkey/gaitkey/internal/classify/gallery"
	"github.com/gaitkey/gaitkey/internal/record"
)

// ErrBadGroup means a damaged group, or one sealed under another Guard.
var ErrBadGroup = errors.New("bad group")

var envelope = record.Envelope{Magic: "GAITGRP", Label: "gaitkey/1/group", Noun: "group", Bad: ErrBadGroup, MaxSize: gallery.MaxSealedSize}

// sealed is what the envelope holds, as JSON. The envelope has the version.
type sealed struct {
	Extractor string        `json:"extractor"`
	Gyro      bool          `json:"gyro"`
	Names     []string      `json:"names"`
	Templates [][]float64   `json:"templates"`        // each member's first gait
	Others    [][][]float64 `json:"others,omitempty"` // each member's other gaits; the first release has none
	SVM       []byte        `json:"svm,omitempty"`
}

// Seal returns the group as bytes to store, encrypted under guard.
func (g *Group) Seal(ctx context.Context, guard gaitkey.Guard) (stored []byte, err error) {
	if g.names == nil {
		return nil, errNoGroup
	}
	s := sealed{Extractor: g.gallery.Extractor.ID(), Gyro: g.gallery.Sensors.Gyro, Names: g.names}
	for _, gaits := range g.gallery.Templates {
		s.Templates, s.Others = append(s.Templates, gaits[0]), append(s.Others, gaits[1:])
	}
	if g.gallery.SVM != nil {
		s.SVM, err = g.gallery.SVM.MarshalBinary()
		if err != nil {
			return nil, err
		}
	}
	body, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	defer clear(body)
	return envelope.Seal(ctx, rand.Reader, guard, body)
}

// Unseal returns the group that [Group.Seal] stored. own is the extractor that
// it was learned with, and may be nil if that is built in.
func Unseal(ctx context.Context, guard gaitkey.Guard, stored []byte, own extract.Extractor) (*Group, error) {
	body, err := envelope.Unseal(ctx, guard, stored)
	if err != nil {
		return nil, err
	}
	defer clear(body)
	var s sealed
	if err := json.Unmarshal(body, &s); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadGroup, err)
	}
	extractor, err := attempt.FindExtractor(s.Extractor, own)
	if err != nil {
		return nil, fmt.Errorf("the group was learned with the extractor %q, which is not built in; pass what Options.Extractor was then", s.Extractor)
	}
	g := &Group{names: s.Names, gallery: gallery.Gallery{Extractor: extractor, Sensors: imu.Sensors{Gyro: s.Gyro}}}
	s.Others = append(s.Others, make([][][]float64, len(s.Templates))...) // in case there are none
	for i, first := range s.Templates {
		g.gallery.Templates = append(g.gallery.Templates, append([][]float64{first}, s.Others[i]...))
	}
	sound := checkNames(s.Names) == nil && len(s.Templates) == len(s.Names)
	if sound && len(s.Names) > 1 {
		svm := new(classify.SVM)
		g.gallery.SVM = svm
		sound = svm.UnmarshalBinary(s.SVM) == nil && svm.Classes() == len(s.Names) &&
			!slices.ContainsFunc(s.Templates, func(t []float64) bool { return len(t) != svm.Dim() })
	}
	if !sound {
		return nil, fmt.Errorf("%w: its parts do not fit together", ErrBadGroup)
	}
	return g, nil
}
