package extract

import (
	_ "embed" // for the shipped spaces

	"github.com/gaitkey/gaitkey/extract/internal/model"
	"github.com/gaitkey/gaitkey/extract/internal/packed"
	"github.com/gaitkey/gaitkey/imu"
)

// Space is a white space: a few directions of a model's vectors, scaled so that
// people spread about evenly over them. A record commits to its gaits there. Every
// message then stands for a plausible walk, and a thief has to try them in turn.
//
// Apply takes a vector into the space, and Mirrored gives its mirror image there.
type Space = model.Space

// The two models of the stride recipe were released without spaces, and a change to
// their files would change their IDs. Records depend on these files, so they must not
// change either. Each holds the spaces that [Train] fits as its last step, here to that
// model's vectors of the corpus's train people, with only positions off the leg refused.
var (
	//go:embed models/stride2.spaces.json
	defaultSpacesFile []byte
	//go:embed models/stride.spaces.json
	strideV1SpacesFile []byte
)

// addShippedSpaces completes a model that is being loaded, if it is one of those two.
func (m *Model) addShippedSpaces() {
	files := map[string][]byte{"stride/7e923c2227032b04": defaultSpacesFile, "stride/4684af0b1bba43b5": strideV1SpacesFile}
	if file, ok := files[m.id]; ok {
		spaces := packed.MustParse[struct{ Acc, Gyro *Space }](file)
		m.learned.Acc.Space, m.learned.Gyro.Space = spaces.Acc, spaces.Gyro
	}
}

// Space returns the white space for some sensors. It is nil for a model of under 64
// dimensions, and for a file of version 1 or 2 other than the shipped stride models.
func (m *Model) Space(s imu.Sensors) *Space { return m.embeddingFor(s).Space }
