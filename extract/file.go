package extract

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gaitkey/gaitkey/extract/internal/check"
	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/extract/internal/packed"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/lda"
)

// ErrBadModel is wrapped by every error about the content of a model file.
var ErrBadModel = errors.New("bad model")

// MaxFileSize is the largest model file that [Load] reads, in bytes.
const MaxFileSize = 64 << 20

const (
	fileFormat  = "gaitkey-model"
	fileVersion = 3
)

// modelFile is a model as stored, in JSON. Its encoding is what the ID digests, so
// fields keep their order, and one that a version lacks is left out when empty.
type modelFile struct {
	Format     string         `json:"format"`
	Version    int            `json:"version"`
	Recipe     string         `json:"recipe"`
	Weights    []byte         `json:"weights,omitempty"`
	Reference  packed.Floats  `json:"reference"`
	Steadiness packed.Floats  `json:"steadiness"`
	Gate       *gate          `json:"gate,omitempty"`   // version 1
	Checks     *check.Checks  `json:"checks,omitempty"` // from version 2
	Acc        *embeddingFile `json:"acc"`
	Gyro       *embeddingFile `json:"gyro,omitempty"`
}

type embeddingFile struct {
	Centre      packed.Floats         `json:"centre"`
	Basis       packed.Floats         `json:"basis"` // row by row
	Calibration threshold.Calibration `json:"calibration"`
	Policy      *threshold.Policy     `json:"policy,omitempty"` // from version 2
	Space       *Space                `json:"space,omitempty"`  // from version 3
}

// Load reads a model file. Its recipe is [Stride] or one of those given.
func Load(r io.Reader, recipes ...Recipe) (*Model, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("reading the model: %w", err)
	}
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("%w: the file is over %d MiB", ErrBadModel, MaxFileSize>>20)
	}
	var f modelFile
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &f) // some editors add the mark
	switch {
	case f.Format != fileFormat:
		return nil, fmt.Errorf("%w: not a whole model file; `gaitkey train` makes one", ErrBadModel)
	case f.Version < 1 || f.Version > fileVersion:
		return nil, fmt.Errorf("%w: the file has version %d, and this release reads up to version %d", ErrBadModel, f.Version, fileVersion)
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrBadModel, err)
	}
	recipe, err := f.recipe(slices.Concat(recipes, []Recipe{Stride{}}))
	if err != nil {
		return nil, err
	}
	return f.model(recipe)
}

// Save writes the model's file.
func (m *Model) Save(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	return encoder.Encode(m.file)
}

// fileOf returns the file of a newly trained model.
func fileOf(m *model.Model) *modelFile {
	part := func(e *model.Embedding) *embeddingFile {
		if e == nil {
			return nil
		}
		return &embeddingFile{Centre: e.Projection.Centre, Basis: slices.Concat(e.Projection.Basis...), Calibration: e.Calibration, Policy: e.Policy, Space: e.Space}
	}
	f := &modelFile{
		Format: fileFormat, Version: fileVersion, Recipe: m.Recipe.Name(),
		Reference: m.Reference.Append(nil), Steadiness: packed.Floats(m.Steadiness), Checks: m.Checks,
		Acc: part(m.Acc), Gyro: part(m.Gyro),
	}
	if weighted, ok := m.Recipe.(Weighted); ok {
		f.Weights = weighted.Weights()
	}
	return f
}

func (f *modelFile) recipe(known []Recipe) (Recipe, error) {
	i := slices.IndexFunc(known, func(r Recipe) bool { return r.Name() == f.Recipe })
	if i < 0 {
		return nil, fmt.Errorf("%w: it is for the recipe %.32q; pass that recipe to extract.Load", ErrBadModel, f.Recipe)
	}
	weighted, ok := known[i].(Weighted)
	if !ok {
		return known[i], nil
	}
	recipe, err := weighted.WithWeights(f.Weights)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadModel, err)
	}
	return recipe, nil
}

func (f *modelFile) model(recipe Recipe) (_ *Model, err error) {
	m := model.Model{Recipe: recipe, Steadiness: model.Steadiness(f.Steadiness), Checks: f.Checks, Version1: f.Version == 1}
	var policies model.Policies
	if f.Version == 1 && f.Gate != nil {
		// These files hold no checks, and borrow the default model's.
		m.Checks, policies = Default().learned.Checks, f.Gate.policies(f.Recipe)
	}
	if len(f.Reference) != stride.ReferenceLength || len(f.Steadiness) != model.SignCount || f.Acc == nil || m.Checks == nil || !m.Checks.Valid() {
		return nil, fmt.Errorf("%w: a part is missing", ErrBadModel)
	}
	m.Reference = stride.ReferenceOf(f.Reference)
	if m.Acc, err = f.Acc.embedding(policies.Acc); err != nil {
		return nil, err
	}
	if f.Gyro != nil {
		if m.Gyro, err = f.Gyro.embedding(policies.Gyro); err != nil {
			return nil, err
		}
		if f.Version > 1 {
			m.Gyro.Partner = &m.Acc.Projection
		}
	}
	for _, e := range []*model.Embedding{m.Acc, m.Gyro} {
		if e != nil && e.Space != nil && !e.Space.Takes(e.Dims()) {
			return nil, fmt.Errorf("%w: the space has the wrong shape", ErrBadModel)
		}
	}
	// The digest is of the content, so that a change of line ends or spacing keeps the ID.
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(f); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadModel, err)
	}
	loaded := &Model{id: fmt.Sprintf("%s/%x", f.Recipe, digest.Sum(nil)[:8]), file: f, learned: m}
	loaded.addShippedSpaces()
	return loaded, nil
}

// embedding checks the file's part. Its policy is the one given, or else its own.
func (f *embeddingFile) embedding(policy *threshold.Policy) (*model.Embedding, error) {
	n := len(f.Centre)
	if n == 0 || n > MaxFeatures || len(f.Basis) == 0 || len(f.Basis)%n != 0 || len(f.Basis) > n*n {
		return nil, fmt.Errorf("%w: the projection has the wrong shape", ErrBadModel)
	}
	policy = cmp.Or(policy, f.Policy)
	if !f.Calibration.Valid() || policy == nil || !policy.Valid() {
		return nil, fmt.Errorf("%w: the calibration is missing or out of range", ErrBadModel)
	}
	basis := slices.Collect(slices.Chunk([]float64(f.Basis), n))
	return &model.Embedding{Projection: lda.Projection{Centre: f.Centre, Basis: basis}, Calibration: f.Calibration, Policy: policy, Space: f.Space}, nil
}
