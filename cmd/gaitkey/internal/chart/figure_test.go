package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func svgOf(t *testing.T, f Figure) string {
	svg, err := f.SVG()
	require.NoError(t, err)
	return svg
}

func TestSixtyClustersAreAllNamed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	f := Figure{Title: "map", Height: 470}
	for i := range 60 {
		s := Series{Name: fmt.Sprintf("s%03d", i), Style: Cluster}
		x, y := random.Float64(), random.Float64()
		for range 11 {
			s.Points = append(s.Points, Point{X: x + 0.01*random.NormFloat64(), Y: y + 0.01*random.NormFloat64()})
		}
		f.Series = append(f.Series, s)
	}
	require.Equal(t, 60, strings.Count(svgOf(t, f), ">s0"))
}

func TestNamesStayTextInAnSVG(t *testing.T) {
	var parsed struct {
		Texts []string `xml:"g>text"`
	}
	f := Figure{Series: []Series{{Name: "</text><script>&\x00\u202e\xff", Points: []Point{{}, {X: 1, Y: 1}}}}}
	require.NoError(t, xml.Unmarshal([]byte(svgOf(t, f)), &parsed))
	require.Contains(t, parsed.Texts, "</text><script>&??\ufffd")
}

func TestAnEmptyFigureSaysWhy(t *testing.T) {
	require.Contains(t, svgOf(t, Figure{Empty: "Nobody walked.", Series: []Series{{Name: "owners"}, {Points: []Point{{Y: math.NaN()}}}}}), ">Nobody walked.<")
}

func TestAPNGHasItsCurve(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, Figure{Series: []Series{{Ink: Green, Points: []Point{{}, {X: 1}}}}}.WritePNG(&file))
	picture, err := png.Decode(&file)
	require.NoError(t, err)
	var column []color.Color
	for y := range picture.Bounds().Dy() {
		column = append(column, color.NRGBAModel.Convert(picture.At(picture.Bounds().Dx()/2, y)))
	}
	require.Contains(t, column, color.Color(palette[Green]))
}
