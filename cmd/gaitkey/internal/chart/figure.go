package chart

import (
	"cmp"
	"html"
	"image/color"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The default size fits a phone's screen without shrinking the text.
const defaultWidth, defaultHeight, fontSize, padding = 360, 290, 12, 6

// Figure is one panel of curves, areas and dots. Its series' names may be a user's.
type Figure struct {
	Title  string
	X, Y   Axis
	Series []Series
	// Empty is shown if there are no points, and says why.
	Empty string
	// Width and Height are in points. Zero takes the default.
	Width, Height vg.Length
}

// Axis spans the data. It is hidden if it has no Label.
type Axis struct {
	Label string
	// Min and Max, if they differ, are in view even where there are no data.
	Min, Max float64
	// Ticks, if given, replace the round numbers.
	Ticks plot.ConstantTicks
}

// SVG returns the figure as an element for a page.
func (f Figure) SVG() (string, error) {
	var file strings.Builder
	err := write(&file, "svg", f)
	_, element, _ := strings.Cut(file.String(), "<svg")
	return `<svg role="img" aria-label="` + html.EscapeString(f.Title) + `"` + element, err
}

// WritePNG paints the figure.
func (f Figure) WritePNG(out io.Writer) error { return write(out, "png", f) }

// write draws figures of one size, one below the other.
func write(out io.Writer, format string, figures ...Figure) error {
	width, height := cmp.Or(figures[0].Width, defaultWidth), cmp.Or(figures[0].Height, defaultHeight)
	canvas, err := draw.NewFormattedCanvas(width, height*vg.Length(len(figures)), format)
	if err != nil {
		return err
	}
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	tiles := draw.Tiles{Rows: len(figures), Cols: 1}
	for i, f := range figures {
		f.draw(draw.Crop(tiles.At(whole, 0, i), padding, -padding, padding, -padding))
	}
	_, err = canvas.WriteTo(out)
	return err
}

func (f Figure) draw(c draw.Canvas) {
	p, legend := plot.New(), plot.NewLegend()
	for _, style := range []*text.Style{&p.Title.TextStyle, &legend.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label} {
		style.Font.Variant, style.Font.Size = "Sans", fontSize
	}
	p.Title.Text, p.Title.Padding, legend.Padding, legend.Left = f.Title, padding, padding, true
	names := clusterNames{style: legend.TextStyle}
	var drawn []plot.Plotter
	for _, s := range f.Series {
		s.Points = slices.DeleteFunc(slices.Clone(s.Points), func(at Point) bool { return plotter.CheckFloats(at.X, at.Y) != nil })
		if len(s.Points) == 0 {
			continue
		}
		plotters := s.plotters()
		drawn = append(drawn, plotters...)
		if s.Style == Cluster {
			names.clusters = append(names.clusters, s)
		} else if s.Name != "" {
			legend.Add(shorten(s.Name), plotters[0].(plot.Thumbnailer))
		}
	}
	if drawn == nil {
		p.Title.Text += "\n\n" + f.Empty
		f.X, f.Y = Axis{}, Axis{}
	}
	faint := draw.LineStyle{Color: color.Gray{Y: 0xe0}, Width: 0.5}
	p.Add(&plotter.Grid{Vertical: faint, Horizontal: faint})
	p.Add(append(drawn, names)...)
	f.X.apply(&p.X)
	f.Y.apply(&p.Y)
	if f.X.Label == "" {
		p.HideAxes()
	}
	// The legend stands below the axes, where it covers no data.
	p.Draw(draw.Crop(c, 0, 0, legend.Rectangle(c).Size().Y+padding, 0))
	legend.Draw(c)
}

func (a Axis) apply(to *plot.Axis) {
	to.Label.Text, to.Label.Padding = a.Label, padding/2
	if a.Min < a.Max {
		to.Min, to.Max = min(to.Min, a.Min), max(to.Max, a.Max)
	}
	if a.Ticks != nil {
		to.Tick.Marker = a.Ticks
	}
}
