package scheme

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gaitkey/gaitkey/internal/secret"
	"github.com/gaitkey/gaitkey/locker"
	"github.com/gaitkey/gaitkey/quantize"
	"github.com/gaitkey/gaitkey/stage"
)

// Chain is a scheme made of stages, which run in the order of its fields. What its
// transforms learn or draw goes into the helper data. The stages themselves do
// not, so pass the same Chain when unlocking, and keep it for as long as its records.
//
// The reading that is bound is that of the mean of the person's vectors. As with
// [IECO] and [GrayFCS], whoever can read the helper data can usually compute the
// message, so an app passes a Chain to a Keeper, which seals it.
type Chain struct {
	// Others are other people's vectors, of the same kind as the person's, for the
	// stages that compare the two. If nil, and the person's vectors are an
	// extractor's, stand-ins are drawn from the standard normal distribution.
	//
	// If any of them is longer than 1, as raw features are, vectors are taken as they
	// come. Otherwise they count by their direction alone, as a record's do.
	Others [][]float64
	// Transforms are fitted one after another, each on what the one before returns.
	Transforms []stage.Transform
	// Selection keeps as many components as fill a reading. If nil, the first are kept.
	Selection Selection
	// Levels, if not nil, is one more transform, of the kept components. It brings
	// them into the Quantizer's range, as [stage.MinMax] does for quantize.Gray.
	Levels stage.Transform
	// Quantizer is nil for quantize.Sign.
	Quantizer Quantizer
	// Binding is required.
	Binding stage.Binding
}

// chainKeySize is the length of the key that [Chain.Generate] returns.
const chainKeySize = 32

// ID returns "chain".
func (Chain) ID() string { return "chain" }

// Bind implements [Scheme]. One vector is enough, which is what a record passes
// when it learns. The stages then see the Others, drawn halfway in around that
// vector, in place of the person's own spread.
func (c Chain) Bind(rand io.Reader, vectors [][]float64) (helper, message []byte, err error) {
	others, err := c.others()
	if err != nil {
		return nil, nil, err
	}
	e, err := newEnrolment(vectors, others, 2)
	if err != nil {
		return nil, nil, err
	}
	defer e.wipe()
	steps, err := c.fit(rand, e.own, e.others)
	if err != nil {
		return nil, nil, err
	}
	helper = startHelper(c.header(e.byDirection, uint32(len(e.template))))
	for _, s := range steps {
		helper = appendState(helper, s.state)
	}
	h, err := c.Parse(helper)
	if err != nil {
		return nil, nil, err
	}
	return h.complete(rand, helper, e.template)
}

// Recover implements [Scheme]. Where several probes decode, the first wins.
func (c Chain) Recover(helper []byte, probes [][]float64) (message []byte, ok bool, err error) {
	return firstDecoded(c.Parse, helper, probes)
}

// Generate draws a key of 32 bytes, and returns it with the helper data that gives
// it back: a locker under the message, and then that of Bind. It is the bare method
// of the papers, for study: nothing is sealed, and no threshold holds the FAR.
func (c Chain) Generate(rand io.Reader, vectors [][]float64) (key, helper []byte, err error) {
	helper, message, err := c.Bind(rand, vectors)
	if err != nil {
		return nil, nil, err
	}
	defer clear(message)
	key = make([]byte, chainKeySize)
	if err := secret.Draw(rand, key); err != nil {
		return nil, nil, fmt.Errorf("scheme: drawing a key: %w", err)
	}
	locked, err := locker.Lock(rand, message, key)
	if err != nil {
		return nil, nil, err
	}
	return key, append(locked, helper...), nil
}

// Reproduce returns the key that Generate gave, if the mean of the vectors is near enough.
func (c Chain) Reproduce(helper []byte, vectors [][]float64) (key []byte, ok bool, err error) {
	probe, err := templateOf(vectors)
	if err != nil {
		return nil, false, err
	}
	defer clear(probe)
	end := min(len(helper), chainKeySize+locker.Overhead)
	message, _, err := c.Recover(helper[end:], [][]float64{probe})
	if err != nil {
		return nil, false, err
	}
	defer clear(message)
	key, ok = locker.Unlock(message, helper[:end])
	return key, ok, nil
}

// others returns the other people's vectors, which a quantize.ByErf may hold instead.
func (c Chain) others() ([][]float64, error) {
	var held [][]float64
	switch erf := c.Selection.(type) {
	case quantize.ByErf:
		held = erf.Others
	case *quantize.ByErf:
		held = erf.Others
	}
	if len(held) > 0 && len(c.Others) > 0 {
		return nil, errors.New("scheme: both the Chain and its ByErf have Others; give them to the Chain alone")
	}
	return slices.Concat(c.Others, held), nil
}

// transforms returns all that comes before the quantizer, the selection included.
func (c Chain) transforms() ([]stage.Transform, error) {
	count, err := components(orSign(c.Quantizer), c.Binding)
	if err != nil {
		return nil, err
	}
	if slices.Contains(c.Transforms, nil) {
		return nil, errors.New("scheme: of a Chain's Transforms, none may be nil")
	}
	all := append(slices.Clone(c.Transforms), keep{c.Selection, count})
	if c.Levels != nil {
		all = append(all, c.Levels)
	}
	return all, nil
}

// components returns how many values fill a reading.
func components(q Quantizer, b stage.Binding) (int, error) {
	if b == nil || b.ReadingBits() < 1 {
		return 0, errors.New("scheme: there is no Binding, or it lacks its Code or its SymbolBits")
	}
	if q.Width() < 1 {
		return 0, fmt.Errorf("scheme: the quantizer gives %d bits for each value, and must give 1 or more", q.Width())
	}
	return (b.ReadingBits()-1)/q.Width() + 1, nil
}

func orSign(q Quantizer) Quantizer { return cmp.Or[Quantizer](q, quantize.Sign{}) }
