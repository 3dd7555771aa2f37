package header

import (
	"math"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/imu/internal/series"
)

// Dimension is what a unit measures.
type Dimension string

// The dimensions of a recording's columns.
const (
	Acceleration Dimension = "acceleration"
	Rotation     Dimension = "rotation rate"
	Time         Dimension = "time"
)

// Unit is the unit of a column. The zero value is an unstated one.
type Unit struct {
	Symbol string
	Of     Dimension
	SI     float64 // its size in m/s², rad/s or s

	spellings string // as [Squash] leaves them, without what a wrong encoding makes of ² and °
}

// Known reports whether the unit was stated or has been worked out.
func (u Unit) Known() bool { return u.SI != 0 }

// CountsSymbol is the symbol of a sensor's raw output, once the user has given its scale.
const CountsSymbol = "counts"

// The units that have a name.
var (
	MetersPerSecond2 = Unit{"m/s²", Acceleration, 1, "ms2 mps2 msec2 mss ms"}
	G                = Unit{"g", Acceleration, series.Gravity, "g gs"}
	MilliG           = Unit{"mg", Acceleration, series.Gravity / 1000, "mg millig milligs"}
	RadiansPerSecond = Unit{"rad/s", Rotation, 1, "rads radps radsec rads1"}
	DegreesPerSecond = Unit{"deg/s", Rotation, math.Pi / 180, "degs dps degsec degreess degreessec degs1 s sec"}
	Seconds          = Unit{"s", Time, 1, "s sec secs seconds"}
	Milliseconds     = Unit{"ms", Time, 1e-3, "ms msec millis milliseconds"}
	Microseconds     = Unit{"µs", Time, 1e-6, "us usec micros microseconds"}
	Nanoseconds      = Unit{"ns", Time, 1e-9, "ns nsec nanos nanoseconds"}
	Days             = Unit{"days", Time, 24 * 60 * 60, "days"}

	// Units are those that a user may state, in the order of package imu's constants.
	Units    = []Unit{MetersPerSecond2, G, MilliG, RadiansPerSecond, DegreesPerSecond, Seconds, Milliseconds, Microseconds, Nanoseconds, Days}
	allUnits = append(Units, Unit{"mdeg/s", Rotation, math.Pi / 180_000, "mdps mdegs"})
)

// countSpellings mark a sensor's raw output, whose scale no file gives.
var countSpellings = []string{"lsb", "lsbs", "count", "counts", "raw", "adc"}

// UnitSpelled returns the unit so spelled of the first dimension that has one, or zero.
func UnitSpelled(spelling string, of ...Dimension) Unit {
	spelling = Squash(spelling)
	for _, d := range of {
		for _, unit := range allUnits {
			if unit.Of == d && strings.Contains(" "+unit.spellings+" ", " "+spelling+" ") {
				return unit
			}
		}
	}
	return Unit{}
}

// isUnit reports whether a squashed name is that of raw counts, or of a unit of the dimensions.
func isUnit(name string, of ...Dimension) bool {
	return UnitSpelled(name, of...).Known() || slices.Contains(countSpellings, name)
}

// Squash keeps a name's ASCII letters, in lower case, and digits, so that all
// ways to space, capitalise and encode it compare equal.
func Squash(name string) string {
	name = strings.ReplaceAll(name, "\xb5s", "us") // µs in Windows-1252
	return strings.Map(func(r rune) rune {
		if r >= '！' && r <= '～' { // full-width ASCII
			r += '!' - '！'
		}
		switch {
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9':
			return r
		case r >= 'A' && r <= 'Z':
			return r - 'A' + 'a'
		case r == 'µ', r == 'μ':
			return 'u'
		case r == '²':
			return '2'
		}
		return -1
	}, name)
}
