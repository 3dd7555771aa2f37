package main

import (
	"fmt"
	"strings"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/cli"
	"github.com/gaitkey/gaitkey/scheme"
)

// extractorFlags choose an extractor.
type extractorFlags struct {
	Extractor string `placeholder:"NAME" help:"How walking becomes vectors: stride (default), stats, direction or neural."`
	cli.ModelFlag
}

// extractor returns the chosen extractor, or nil for the default.
func (f extractorFlags) extractor() (extract.Extractor, error) {
	name := strings.ToLower(f.Extractor)
	e, err := f.LoadModel()
	switch {
	case err != nil || name == "":
		return e, err
	case e == nil:
		e = cli.Shipped(name)
	case attempt.NameOf(e.ID()) != name:
		return nil, fmt.Errorf("%s is a model for the extractor %q; leave --extractor out", f.Model, attempt.NameOf(e.ID()))
	}
	if e == nil {
		return nil, fmt.Errorf("unknown extractor %q; use stride, stats, direction or neural", f.Extractor)
	}
	return e, nil
}

// scheme returns the chosen scheme, or nil for the default.
func (f stageFlags) scheme() (scheme.Scheme, error) {
	if f.Scheme == "" {
		return nil, nil
	}
	s, err := attempt.FindScheme(strings.ToLower(f.Scheme), nil)
	if err != nil {
		return nil, fmt.Errorf("unknown scheme %q; use one of spherical, ieco, gray-fcs", f.Scheme)
	}
	return s, nil
}

// stageFlags choose how records are made.
type stageFlags struct {
	Scheme string `placeholder:"NAME" help:"How the key is bound to the vectors: spherical (default), ieco or gray-fcs."`
	extractorFlags
	Level  gaitkey.Level `default:"default" placeholder:"NAME" help:"default (a stranger opens at most 1 attempt in 1,000) or strict (1 in 10,000)."`
	NoGyro bool          `help:"Use the accelerometer alone."`
}

func (f stageFlags) stages() (o gaitkey.Options, err error) {
	o.Level, o.NoGyro = f.Level, f.NoGyro
	if o.Scheme, err = f.scheme(); err != nil {
		return o, err
	}
	o.Extractor, err = f.extractor()
	return o, err
}
