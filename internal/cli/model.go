package cli

import (
	"fmt"
	"os"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/extract/learned"
	"github.com/gaitkey/gaitkey/internal/attempt"
)

// ModelFlag names a model of the user's own.
type ModelFlag struct {
	Model string `placeholder:"FILE" help:"A model from \"gaitkey train\", in place of the built-in one."`
}

// LoadModel returns the extractor in the file, or nil if none is named.
func (f ModelFlag) LoadModel() (extract.Extractor, error) {
	if f.Model == "" {
		return nil, nil
	}
	file, err := os.Open(f.Model)
	if err != nil {
		return nil, fmt.Errorf("reading the model: %w", err)
	}
	defer file.Close()
	model, err := extract.Load(file, extract.Stats{}, extract.Direction{}, learned.Recipe{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Model, err)
	}
	return model, nil
}

// Shipped returns the extractor of a name that comes with the command, or nil.
func Shipped(name string) extract.Extractor {
	if name == (learned.Recipe{}).Name() {
		return learned.Default()
	}
	return attempt.Extractor(name)
}

// findShipped is a [gaitkey.Options.FindExtractor]. The library does not link the neural extractor.
func findShipped(id string) extract.Extractor { return Shipped(attempt.NameOf(id)) }
