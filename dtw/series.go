package dtw

import "fmt"

// Series is a sequence of points with Dim coordinates each, one after another in Values.
type Series struct {
	Dim    int
	Values []float64
}

// Len returns the number of points.
func (s Series) Len() int {
	if s.Dim < 1 {
		return 0
	}
	return len(s.Values) / s.Dim
}

// At returns point i, which shares its memory with s. It panics if there is none.
func (s Series) At(i int) []float64 {
	return s.Values[i*s.Dim : (i+1)*s.Dim : (i+1)*s.Dim]
}

func mustMatch(a, b Series) {
	if a.Dim < 1 || a.Dim != b.Dim || len(a.Values)%a.Dim != 0 || len(b.Values)%a.Dim != 0 {
		panic(fmt.Sprintf("dtw: %d values in %d dimensions cannot be compared with %d values in %d",
			len(a.Values), a.Dim, len(b.Values), b.Dim))
	}
}
