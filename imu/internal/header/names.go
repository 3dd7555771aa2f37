package header

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Quantity is what a set of axis columns measures.
type Quantity uint8

// The quantities that a name can tell apart.
const (
	Unnamed Quantity = iota // bare x, y, z
	Total                   // acceleration that is said to include gravity
	Acc                     // acceleration; only the readings tell whether with gravity
	Linear                  // acceleration without gravity
	Free                    // the same, along the world's axes
	Gravity                 // the part that Linear lacks
	Gyro
	Quaternion
	Euler // roll, pitch and yaw in degrees
	Other
)

// IsMotion reports whether the quantity is an acceleration or a rotation rate.
func (q Quantity) IsMotion() bool { return q >= Total && q <= Gyro }

// IsOrientation reports whether the quantity is a quaternion or Euler angles.
func (q Quantity) IsOrientation() bool { return q == Quaternion || q == Euler }

// vocabulary gives the meaning of a column's name less its axis, or of a file's
// or a sensor's name. Names are squashed, and the first match wins.
var vocabulary = []struct {
	pattern  *regexp.Regexp
	quantity Quantity
}{
	{regexp.MustCompile(`magnet|^mag|compass|location|heading|bias|^(wristmotion|watch|headphone)|earth|highg|^dq$|^dv$|accura|access`), Other},
	{regexp.MustCompile(`quat|^q$|rotationvector`), Quaternion},
	{regexp.MustCompile(`^euler$`), Euler},
	{regexp.MustCompile(`^freeacc`), Free},
	{regexp.MustCompile(`linear|linacc|acclin|^lacc|useracc|withoutg|nograv`), Linear},
	{regexp.MustCompile(`includinggrav|withg(rav|$)|totalacc|^gf$|gforce`), Total},
	{regexp.MustCompile(`acc|acel|beschleunigung`), Acc},
	{regexp.MustCompile(`grav`), Gravity},
	{regexp.MustCompile(`gyr|giro|rot(ation)?rate|ang(ular)?vel|omega|^[wg]$`), Gyro},
	{regexp.MustCompile(`^a$`), Acc},
	{regexp.MustCompile(`orientation|position|velocity`), Other},
}

// Named returns what a name means, or Unnamed.
func Named(name string) Quantity {
	if len(name) > maxNameBytes {
		return Unnamed
	}
	name = Squash(name)
	for _, word := range vocabulary {
		if word.pattern.MatchString(name) {
			return word.quantity
		}
	}
	return Unnamed
}

// clockNames match squashed names of time columns, the most trustworthy first.
var clockNames = []*regexp.Regexp{
	regexp.MustCompile(`^(secondselapsed|sampletimefine|timesincestart)$`),
	regexp.MustCompile(`^elapsed$`),
	regexp.MustCompile(`^epoch?$`),
	regexp.MustCompile(`^(t|ts|time|timestamp|seconds|secs?|ms|millis|micros|nanos|zeit|temps|tiempo|tempo|tijd)$`),
	regexp.MustCompile(`^loggingtime|^yyyy`),
	regexp.MustCompile(`time|epoch|elapsed`),
	regexp.MustCompile(`^date`),
}

// clockRank returns the place of a squashed name among clockNames, or -1.
func clockRank(name string) int {
	return slices.IndexFunc(clockNames, func(clock *regexp.Regexp) bool { return clock.MatchString(name) })
}

// NamesClock reports whether a column so named holds times.
func NamesClock(column string) bool { return clockRank(parseHeading(column).name) >= 0 }

// sensorFileName matches the squashed names that apps give to one sensor's file.
var sensorFileName = regexp.MustCompile(`^(accelerometer|(total|linear)?acceleration|gravity|gyroscope|angularvelocity|magnetometer|magneticfield|orientation)(uncalibrated)?$`)

var extensions = regexp.MustCompile(`\.(csv|tsv|txt|log|dat|json|ndjson|xls).*`)

// SensorOfFile returns what a file's name says of its bare x, y and z. A file
// given alone may have been renamed to anything, so only an app's own names count.
func SensorOfFile(name string, alone bool) string {
	name = Squash(extensions.ReplaceAllString(strings.ToLower(path.Base(name)), ""))
	if alone && !sensorFileName.MatchString(name) {
		return ""
	}
	return name
}

// NamesSensors reports whether a column or key so named says which sensor a row is from.
func NamesSensors(column string) bool {
	return slices.Contains([]string{
		"sensor", "sensortype", "sensorname", "type", "name", "kind", "source", "event", "eventtype", "datatype", "stream", "channel",
	}, Squash(column))
}

// androidSensors names the values of android.hardware.Sensor.getType(), which
// some logs write in place of a name.
var androidSensors = map[string]string{
	"1": "accelerometer", "2": "magnetic field", "4": "gyroscope", "9": "gravity", "10": "linear acceleration",
	"11": "rotation vector", "14": "magnetic field uncalibrated", "15": "game rotation vector",
	"16": "gyroscope uncalibrated", "35": "accelerometer uncalibrated",
}

// SensorLabelled returns the name of the sensor that a row's label stands for, or "".
// A terse label may be one of Android's numbers, or a single letter.
func SensorLabelled(label string, terse bool) string {
	if terse {
		label = cmp.Or(androidSensors[label], label)
	}
	if Named(label) == Unnamed || !terse && len(Squash(label)) < 3 {
		return ""
	}
	return label
}

// Remembered keeps what lookUp says of the first few hundred names. Rows repeat
// a few names, whose meaning is slow to look up.
func Remembered[T any](lookUp func(name string) T) func(string) T {
	const most = 256
	results := map[string]T{}
	return func(name string) T {
		result, known := results[name]
		if known {
			return result
		}
		result = lookUp(name)
		if len(results) < most && len(name) <= maxNameBytes {
			results[name] = result
		}
		return result
	}
}

// maxNameBytes is the longest name that is looked at.
const maxNameBytes = 100

// heading is a column's name and the unit that follows it, both squashed.
type heading struct{ name, unit string }

var plainBrackets = strings.NewReplacer("（", "(", "[0]", "0", "[1]", "1", "[2]", "2")

// parseHeading splits "Acc X (g)", "acc_x [g]", "acc_x_g" or "Time in ms".
func parseHeading(cell string) heading {
	if len(cell) > maxNameBytes {
		return heading{}
	}
	cell = plainBrackets.Replace(cell)
	if i := strings.IndexAny(cell, "(["); i > 0 {
		return heading{Squash(cell[:i]), Squash(cell[i:])}
	}
	for i := 1; i < len(cell); i++ {
		isBreak := strings.IndexByte(" _./", cell[i]) >= 0 || cell[i-1] >= 'a' && cell[i] >= 'A' && cell[i] <= 'Z'
		if !isBreak {
			continue
		}
		unit := strings.TrimPrefix(Squash(cell[i:]), "in")
		if isUnit(unit, Time, Acceleration, Rotation) {
			return heading{Squash(cell[:i]), unit}
		}
	}
	return heading{name: Squash(cell)}
}

// xsensNames respells the columns of MT Manager's exports that name no axis.
var xsensNames = map[string]string{
	"roll": "eulerx", "pitch": "eulery", "yaw": "eulerz",
	"freeacce": "freeaccx", "freeaccn": "freeaccy", "freeaccu": "freeaccz",
}

// A browser's rotationRate has these about x, y and z.
var browserAxes = strings.NewReplacer("ratealpha", "ratex", "ratebeta", "ratey", "rategamma", "ratez")

// vagueStem matches stems that say no more than a bare x does.
var vagueStem = regexp.MustCompile(`^(values?|val|v|data|readings?|sensor)$`)

// axis splits a name such as accx, xaccel, value0 or q0 into its stem and its
// place in x, y, z, w.
func (h heading) axis() (stem string, axis int, ok bool) {
	name := browserAxes.Replace(strings.Replace(h.name, "axis", "", 1))
	if name == "" {
		return "", 0, false
	}
	first, last := name[0], name[len(name)-1]
	stem = name[:len(name)-1]
	switch {
	case strings.IndexByte("xyzw", last) >= 0 && (first < 'x' || len(name) == 1):
		axis = strings.IndexByte("xyzw", last)
	case stem == "q" || stem == "quatq":
		axis = strings.IndexByte("1230", last)
	case vagueStem.MatchString(stem):
		axis = strings.IndexByte("012", last)
	default:
		stem, axis = name[1:], strings.IndexByte("xyz", first)
	}
	if vagueStem.MatchString(stem) {
		stem = ""
	}
	return stem, axis, axis >= 0
}
