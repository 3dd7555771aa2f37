package cell

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gaitkey/gaitkey/internal/table"
)

const minute, hour, day = 60, 3600, 86400 // in seconds

// Clock reads the successive stamps of one time column. The first stamp settles
// whether they are numbers, or dates and times of day. The zero value is ready.
type Clock struct {
	// Period is the count at which stamps start again from zero, if they do.
	Period float64
	// Spelled is whether the stamps are dates or times of day, which Read gives in
	// seconds. Numbers stay in their own unit. Dated is whether they have a date.
	Spelled, Dated bool

	started  bool
	previous float64

	// Many stamps in a row differ only in their fraction, so the rest is read once.
	before, after string  // the latest stamp's text around its fraction
	second, days  float64 // what that text says

	dateReadings   [2]float64 // the latest date in days, read day first and month first; NaN if impossible
	fractionDigits int
	unpadded       bool // milliseconds are a whole number: 12:00:00:5 is 5 ms
}

// Read returns a stamp on a scale that runs on through midnight.
func (c *Clock) Read(cell string) (t float64, ok bool) {
	if !c.Spelled {
		t, ok = Number(cell)
		if ok && (c.Period > 0 || t < c.previous/100 && t*1000 >= c.previous) && endsInThousands(cell) {
			t = math.Round(t * 1000) // the mark groups thousands: a counter has no fraction, and 1,000 follows 990
		}
	}
	if !ok && (c.Spelled || !c.started) {
		t, ok = c.readSpelled(table.Trim(cell))
		c.Spelled = c.Spelled || ok
	}
	if !ok {
		return 0, false
	}
	if c.started && c.Period > 0 {
		t += c.Period * math.Round((c.previous-t)/c.Period)
	}
	c.started, c.previous = true, t
	return t, true
}

func endsInThousands(cell string) bool {
	cell = table.Trim(cell)
	return len(cell) > 4 && len(cell) < 8 && cell[0] != '0' && strings.IndexAny(cell, ".,") == len(cell)-4
}

// readSpelled returns a stamp in seconds.
func (c *Clock) readSpelled(s string) (t float64, ok bool) {
	if seconds, found := strings.CutSuffix(s, " sec"); found && !c.Dated { // a MATLAB duration
		return Number(seconds)
	}
	fraction, ok := c.fractionIn(s)
	if !ok && c.setSecond(s) {
		fraction, ok = c.fractionIn(s)
	}
	return c.days*day + (c.second + fraction), ok
}

// fractionIn returns a stamp's part of a second, if the rest of it is as in the latest stamp.
func (c *Clock) fractionIn(s string) (seconds float64, ok bool) {
	s, startsAlike := strings.CutPrefix(s, c.before)
	s, endsAlike := strings.CutSuffix(s, c.after)
	if ok = c.before != "" && startsAlike && endsAlike; !ok || s == "" {
		return 0, ok
	}
	value, n := withDigits(0, s[1:])
	if n == 0 || n > 18 || n != len(s)-1 || !strings.Contains(".,:_", s[:1]) {
		return 0, false
	}
	if s[0] == ':' {
		c.unpadded = c.unpadded || c.fractionDigits != 0 && n != c.fractionDigits
		c.fractionDigits = n
		if c.unpadded && n < 3 {
			return float64(value) / 1000, true
		}
	}
	return float64(value) / math.Pow10(n), true
}

var stampPattern = regexp.MustCompile(`^(` +
	`(?:(\d{1,4}|\pL{3,9})[-/., ]+(\d{1,2}|\pL{3,9})[-/., ]+(\d{1,4}),?[Tt_\s\x{a0}]+)?` + // a date
	`(\d\d?(?::[0-5]?\d:|\.[0-5]?\d\.|-[0-5]?\d-)(?:60|[0-5]?\d)|\d\d?:[0-5]?\d))` + // h:mm:ss, or the mm:ss that a spreadsheet makes of it
	`([.,:_]\d+)?` + // a fraction
	`((?i)[\s\pZ]*([AP]M)?[ ZUTCGM]*(?:([+-])(\d\d?):?(\d\d)?)?)$`) // PM, and a zone such as Z or +05:30

// setSecond reads all of a stamp but its fraction, and reports whether it is one.
func (c *Clock) setSecond(s string) bool {
	m := stampPattern.FindStringSubmatch(s)
	if m == nil {
		return false
	}
	before, date, clock, fraction, after := m[1], m[2:5], m[5], m[6], m[7]
	half, zoneSign, zone := strings.ToUpper(m[8]), m[9], m[10:]
	parts := strings.FieldsFunc(clock, unicode.IsPunct)
	hasHours, hasDate := len(parts) == 3, date[0] != ""
	switch {
	case !hasHours && strings.IndexAny(fraction, ".,") != 0, !hasDate && c.Dated:
		return false
	case hasDate && !c.setDate(date[0], date[1], date[2]):
		return false
	case hasDate:
		c.Period, c.Dated = 0, true
	case hasHours:
		c.Period = day / 2 // some apps write a 12-hour clock without AM or PM
	default:
		c.Period = hour
	}

	c.before, c.after, c.second = before, after, inBase60(parts)
	if half != "" {
		c.second = math.Mod(c.second, day/2)
	}
	if half == "PM" {
		c.second += day / 2
	}
	offset := inBase60(zone) * minute
	if zoneSign == "-" {
		offset = -offset
	}
	c.second -= offset
	return true
}

// inBase60 turns hours, minutes and seconds into a count of the last of them.
func inBase60(parts []string) (count float64) {
	for _, part := range parts {
		value, _ := withDigits(0, part)
		count = 60*count + float64(value)
	}
	return count
}

// setDate moves to a date, which has three parts. Whether 01/02 is in January need
// not be known: only differences matter, and the right order gives the smaller one.
func (c *Clock) setDate(first, second, third string) bool {
	readings := [2]float64{daysSince1970(third, second, first), daysSince1970(third, first, second)}
	if len(first) == 4 && first[0] <= '9' {
		readings = [2]float64{daysSince1970(first, second, third), daysSince1970(first, second, third)}
	}
	step := math.Inf(1)
	for i, days := range readings {
		if d := days - c.dateReadings[i]; math.Abs(d) < math.Abs(step) {
			step = d
		}
	}
	if math.IsInf(step, 1) {
		return false
	}
	c.dateReadings, c.days = readings, c.days+step
	return true
}

func daysSince1970(year, month, dayOfMonth string) float64 {
	if len(year) == 2 {
		year = "20" + year
	}
	if len(month) >= 3 {
		// A month in another language counts as January. That matters only if the month ends.
		named, _ := time.Parse("Jan", month[:3])
		month = strconv.Itoa(int(named.Month()))
	}
	date, err := time.Parse("2006 1 2", year+" "+month+" "+dayOfMonth)
	if err != nil {
		return math.NaN()
	}
	return float64(date.Unix() / day)
}
