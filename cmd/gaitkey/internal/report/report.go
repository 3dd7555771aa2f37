package report

import (
	"cmp"
	"context"
	_ "embed" // for the page's template
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/gaitkey/gaitkey/cmd/gaitkey/internal/chart"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/eval/audit"
	"github.com/gaitkey/gaitkey/internal/attempt"
)

//go:embed page.html
var pageText string

// mostPairs is as many pairs as the page lists; the CSV of scores has them all.
const mostPairs = 20

// Report is what was measured on some sets. Its fields are what the page shows.
type Report struct {
	eval.Config
	Summaries, Lives   []eval.Summary
	Panels, LifePanels []panel
	Sections           []*section
}

// section is the part of the page for one set.
type section struct {
	eval.Summary
	Failing, Flawless, FellBack []person
	OpenPairs                   []eval.WorstPair
	ByWalking                   map[int]eval.Trials // the owners' attempts, by their seconds
	Panels                      []panel

	result, life *eval.Result // of records that stay as they are, and that learn
}

type panel struct {
	Figure  chart.Figure
	Caption string
}

// Picture is safe in a page, because chart escapes all text.
func (p panel) Picture() (template.HTML, error) {
	svg, err := p.Figure.SVG()
	return template.HTML(svg), err
}

// Run measures the sets, whose names must differ. The Stream, Life and OwnersOnly of c play no part.
func Run(ctx context.Context, sets []eval.Set, c eval.Config) (*Report, error) {
	stages := attempt.Setup{Scheme: c.Scheme, Extractor: c.Extractor}.WithDefaults()
	c.Scheme, c.Extractor, c.Attempt = stages.Scheme, stages.Extractor, cmp.Or(c.Attempt, eval.DefaultAttempt)
	c.Stream, c.Life, c.OwnersOnly, c.Quick = false, false, false, true
	r := &Report{Config: c}
	var results, lives []*eval.Result
	for i, set := range sets {
		if slices.ContainsFunc(sets[i+1:], func(other eval.Set) bool { return other.Name == set.Name }) {
			return nil, fmt.Errorf("two sets are called %q; give each once, from folders with different names", set.Name)
		}
		s, err := measure(ctx, set, c)
		if err != nil {
			return nil, err
		}
		r.Sections, results, lives = append(r.Sections, s), append(results, s.result), append(lives, s.life)
	}
	r.Summaries, r.Lives = eval.Summaries(results...), eval.Summaries(lives...)
	r.Panels, r.LifePanels = []panel{detPanel(r.Sections), walkingPanel(r.Sections)}, []panel{lifePanel(r.Sections)}
	return r, nil
}

func measure(ctx context.Context, set eval.Set, c eval.Config) (*section, error) {
	x, err := eval.Extract(ctx, set, c)
	if err != nil {
		return nil, err
	}
	c.Progress = nil
	s, learning := new(section), c
	learning.Life = true
	if s.result, err = x.Run(ctx, c); err != nil {
		return nil, err
	}
	if s.life, err = x.Run(ctx, learning); err != nil {
		return nil, err
	}
	if s.ByWalking, err = attemptsByWalking(ctx, x, c); err != nil {
		return nil, err
	}
	findings, err := audit.Measure(ctx, x, c)
	if err != nil && !errors.Is(err, audit.ErrTooFewPeople) {
		return nil, err
	}
	open := s.result.OpenPairs()
	s.Summary, s.OpenPairs = s.result.Summary(), open[:min(len(open), mostPairs)]
	s.Failing, s.Flawless = errorsByPerson(s.result)
	s.FellBack, _ = errorsByPerson(s.life)
	s.FellBack = slices.DeleteFunc(s.FellBack, func(p person) bool { return p.Rejects.Errors+p.Accepts.Errors == 0 })
	s.Panels = append([]panel{scorePanel(s.result), mapPanel(x.People, c.Attempt)}, auditPanels(findings)...)
	return s, nil
}

// WriteHTML writes the page.
func (r *Report) WriteHTML(w io.Writer) error {
	percent := func(rate float64) string { return fmt.Sprintf("%.3f", 100*rate) }
	return template.Must(template.New("page").Funcs(template.FuncMap{"percent": percent}).Parse(pageText)).Execute(w, r)
}
