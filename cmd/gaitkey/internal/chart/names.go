package chart

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gaitkey/gaitkey/internal/table"
)

// clusterNames writes each cluster's name at the free place nearest to its first
// dot, with a line to that dot. A name that finds no free place is left out.
type clusterNames struct {
	clusters []Series
	style    text.Style
}

// Plot implements [plot.Plotter].
func (n clusterNames) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	place := func(at Point) image.Point { return image.Pt(int(toX(at.X)), int(toY(at.Y))) }
	var taken []image.Rectangle
	for _, s := range n.clusters {
		for _, at := range s.Points {
			taken = append(taken, image.Rectangle{place(at), place(at)}.Inset(-dotRadius-2))
		}
	}
	bounds := image.Rect(int(c.Min.X), int(c.Min.Y), int(c.Max.X), int(c.Max.Y))
	for _, s := range n.clusters {
		// The padding allows for a reader whose font is wider than ours.
		name, dot := shorten(s.Name), place(s.Points[0])
		box := freePlace(image.Pt(int(n.style.Width(name))+2*padding, fontSize+padding), dot, bounds, taken)
		if box.Empty() {
			continue
		}
		taken = append(taken, box)
		middle := vg.Point{X: vg.Length(box.Min.X+box.Max.X) / 2, Y: vg.Length(box.Min.Y+box.Max.Y) / 2}
		c.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 0xa0}, Width: 0.6}, vg.Length(dot.X), vg.Length(dot.Y), middle.X, middle.Y)
		n.style.XAlign, n.style.YAlign = draw.XCenter, draw.YCenter
		c.FillText(n.style, middle, name)
	}
}

// freePlace tries a box of some size at each point of a grid within bounds.
func freePlace(size, near image.Point, bounds image.Rectangle, taken []image.Rectangle) (best image.Rectangle) {
	const gridStep = 3
	least := math.Inf(1)
	for y := bounds.Min.Y; y+size.Y <= bounds.Max.Y; y += gridStep {
		for x := bounds.Min.X; x+size.X <= bounds.Max.X; x += gridStep {
			box := image.Rect(x, y, x+size.X, y+size.Y)
			distance := math.Hypot(float64(x+size.X/2-near.X), float64(y+size.Y/2-near.Y))
			if distance < least && !slices.ContainsFunc(taken, box.Overlaps) {
				best, least = box, distance
			}
		}
	}
	return best
}

// shorten makes a user's text one printable line that fits a figure.
func shorten(name string) string {
	const most = 25
	letters := []rune(table.Printable(name))
	if len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return string(letters)
}
