package stage

import (
	"io"

	"github.com/gaitkey/gaitkey/imu"
)

// Features turns segments of walking into vectors.
type Features interface {
	// Embed cuts a recording into segments, and returns a vector for each one that
	// is walking, in order. The recording may be a whole walk, or a segment already.
	Embed(r imu.Recording) ([][]float64, error)
}

// Transform maps vectors to other vectors, in a way that is learned or drawn at
// enrolment and repeated at each unlock. [Apply] runs it.
//
// Unless it is also a [Nonlinear], its state is a linear map: a row for each component
// that comes out, with a weight for each feature and then a shift. A chain multiplies
// neighbouring linear maps together, and stores only the rows that its selection keeps.
type Transform interface {
	// Fit returns all that an unlock needs to know. own is at least one vector of
	// the person who enrols, and others is any number of other people's. The
	// state's size should not depend on their values, since helper data shows it.
	Fit(rand io.Reader, own, others [][]float64) (State, error)
}

// Nonlinear is a [Transform] that reads its state in a way of its own.
type Nonlinear interface {
	Transform
	// Map returns the image of one vector.
	Map(state State, vector []float64) ([]float64, error)
}

// State is what a [Transform] learned or drew: rows of numbers, of any lengths.
// A chain keeps it in the helper data, with the precision of float32.
type State [][]float64

// Selection chooses the components that a person is likeliest to repeat.
type Selection interface {
	// Select returns count indices into the vectors, which are one person's.
	Select(vectors [][]float64, count int) ([]int, error)
}

// Contrast is a [Selection] that also looks at other people.
type Contrast interface {
	Selection
	// Against returns the selection with other people's vectors. A chain passes
	// them through the same transforms as the person's.
	Against(others [][]float64) Selection
}

// Quantizer turns values into bits.
type Quantizer interface {
	// Width returns the number of bits for each value.
	Width() int
	// Quantize returns Width bits for each value in turn, one to a byte.
	Quantize(values []float64) ([]byte, error)
}

// Binding ties a random message to a reading, so that a similar reading gives it
// back. A reading is bits, one to a byte.
type Binding interface {
	// ReadingBits returns the length of a reading.
	ReadingBits() int
	// Bind draws a message, and returns it with the helper data that recovers it.
	Bind(rand io.Reader, bits []byte) (helper, message []byte, err error)
	// Recover reports whether bits decode. If so, the message is the bound one or,
	// rarely, another.
	Recover(helper, bits []byte) (message []byte, ok bool, err error)
}

// Apply returns the image of each vector under a transform whose Fit gave state.
func Apply(t Transform, state State, vectors [][]float64) (images [][]float64, err error) {
	nonlinear, ok := t.(Nonlinear)
	if !ok {
		return applyLinear(state, vectors)
	}
	images = make([][]float64, len(vectors))
	for i, v := range vectors {
		images[i], err = nonlinear.Map(state, v)
		if err != nil {
			return nil, err
		}
	}
	return images, nil
}
