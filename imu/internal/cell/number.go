package cell

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/gaitkey/gaitkey/internal/table"
)

// Number reads a finite number with either decimal mark. It takes padding, the
// typographic minus, full-width digits, and thousands separators where they
// cannot be a decimal mark: 1,234 is a little over one.
//
// It reads the usual cell, such as -9.81 or 9,81E-1, with strconv's result in a
// third of its time. Up to 15 digits, and a power of ten up to 10²², are exact in
// a float64, so their quotient is rounded correctly.
func Number(cell string) (float64, bool) {
	if len(cell) > len("-0.123456789012345") {
		return anyNumber(cell)
	}
	s, negative := strings.CutPrefix(cell, "-")
	whole, digits := withDigits(0, s)
	s = s[digits:]
	decimals := 0
	if s != "" && (s[0] == '.' || s[0] == ',') {
		whole, decimals = withDigits(whole, s[1:])
		digits, s = digits+decimals, s[1+decimals:]
	}
	if len(s) > 1 && len(s) < 5 && (s[0] == 'e' || s[0] == 'E') {
		if exponent, err := strconv.Atoi(s[1:]); err == nil {
			decimals, s = decimals-exponent, ""
		}
	}
	if s != "" || digits == 0 || digits > 15 || decimals < 0 || decimals > 22 {
		return anyNumber(cell)
	}
	x := float64(whole) / math.Pow10(decimals)
	if negative {
		x = -x
	}
	return x, true
}

// anyNumber is [Number] for the other cells.
func anyNumber(cell string) (float64, bool) {
	if cell == "" {
		return 0, false
	}
	if trimmed := table.Trim(cell); trimmed != cell {
		return Number(trimmed)
	}
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		x, err = strconv.ParseFloat(plainSpelling(cell), 64)
	}
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

// withDigits returns whole followed by the digits that s starts with, and how many those are.
func withDigits(whole int64, s string) (_ int64, n int) {
	for ; n < len(s) && s[n]-'0' <= 9; n++ {
		whole = whole*10 + int64(s[n]-'0')
	}
	return whole, n
}

var (
	plainSigns     = strings.NewReplacer("\u2212", "-", "\u00a0", "", "\u202f", "")
	groupedByComma = regexp.MustCompile(`^-?\d{1,3}(,\d{3})+(,\d{3}|\.\d*)$`)
	groupedByPoint = regexp.MustCompile(`^-?\d{1,3}(\.\d{3})+(\.\d{3}|,\d*)$`)
)

// plainSpelling rewrites a cell in the form that strconv takes.
func plainSpelling(cell string) string {
	cell = plainSigns.Replace(width.Narrow.String(cell))
	switch {
	case strings.Count(cell, ",")+strings.Count(cell, ".") < 2:
	case groupedByComma.MatchString(table.Trim(cell)):
		cell = strings.ReplaceAll(cell, ",", "")
	case groupedByPoint.MatchString(table.Trim(cell)):
		cell = strings.ReplaceAll(cell, ".", "")
	}
	return strings.Replace(cell, ",", ".", 1)
}

// IsNumber reports whether [Number] reads a cell.
func IsNumber(cell string) bool {
	_, ok := Number(cell)
	return ok
}

// Axes is a set of the axes x, y, z and w, with a bit for each.
type Axes uint8

// All returns the set of all the axes that have these columns.
func All(columns []int) Axes { return 1<<len(columns) - 1 }

// Reading puts the numbers in the columns of a row in v, and returns the axes that have one.
func Reading(v *[4]float64, cells []string, columns []int) (found Axes) {
	for axis, column := range columns {
		if column >= len(cells) {
			continue
		}
		if x, ok := Number(cells[column]); ok {
			v[axis], found = x, found|1<<axis
		}
	}
	return found
}

// HasReading reports whether each of the columns holds a number.
func HasReading(cells []string, columns []int) bool {
	return Reading(new([4]float64), cells, columns) == All(columns)
}

var absent = []string{"", "-", "nan", "null", "none", "nil", "undefined", "na", "n/a", "#n/a", "<na>"}

// Absent reports whether a cell is empty, or holds some language's word for no value.
func Absent(cell string) bool { return cell == "" || slices.Contains(absent, strings.ToLower(cell)) }
