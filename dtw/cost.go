package dtw

// Cost is the price of matching two points: a [Metric] or a [CostFunc].
type Cost interface{ choice() (Metric, CostFunc) }

// Metric is a built-in cost.
type Metric int

// The built-in costs.
const (
	// Euclidean is |p−q|.
	Euclidean Metric = iota
	// SquaredEuclidean is |p−q|².
	SquaredEuclidean
	// Arc is the angle between p and q in radians, arccos(p·q / |p||q|). A point
	// at the origin has no direction, and makes the distance NaN.
	Arc
)

// CostFunc is a caller's own cost. It must not be negative, nor change p or q.
// A nil one is [Euclidean].
type CostFunc func(p, q []float64) float64

// choice returns the function to call, or else nil and the built-in cost to work out.
func (f CostFunc) choice() (Metric, CostFunc) { return Euclidean, f }

func (m Metric) choice() (Metric, CostFunc) { return m, nil }
