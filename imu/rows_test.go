package imu_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/imu"
)

// split writes each reading over rows 1 ms apart. Its pattern gives each axis's row, and axis writes one cell.
func split(patterns []string, row func(ms int, x, y, z string) string, axis func(name byte, value float64) string) (text string) {
	for i := range rows {
		pattern := patterns[i%len(patterns)]
		for part := 0; strings.ContainsRune(pattern, rune('0'+part)); part++ {
			var cells [3]string
			for j, value := range accAt(float64(i) / 50) {
				if int(pattern[j]-'0') == part {
					cells[j] = axis("xyz"[j], value)
				}
			}
			text += row(20*i+part, cells[0], cells[1], cells[2]) + "\n"
		}
	}
	return text
}

func TestAReadingSplitOverRows(t *testing.T) {
	asTable := func(patterns ...string) string {
		return "time (ms),x,y,z\n" + split(patterns,
			func(ms int, x, y, z string) string { return fmt.Sprint(ms, ",", x, ",", y, ",", z) },
			func(_ byte, value float64) string { return fmt.Sprint(value) })
	}
	asJSON := split([]string{"000", "000", "001", "101"},
		func(ms int, x, y, z string) string { return fmt.Sprint(`{"time_ms":`, ms, x, y, z, "}") },
		func(name byte, value float64) string { return fmt.Sprintf(`,"%c":%v`, name, value+1e-9) })
	for _, text := range []string{asTable("000", "001", "101"), asTable("012"), asTable("210", "000"), asJSON} {
		got := mustRead(t, text)
		requireSignal(t, got, rows, 1e-4)
		assert.Empty(t, got.Dropped)
	}

	// Halves of two different readings are never joined.
	a, b := accAt(1), accAt(1.02)
	got := mustRead(t, withLines(clean(), map[int]string{52: fmt.Sprintf("1,%v,%v,", a[0], a[1]), 53: fmt.Sprintf("1.02,,,%v", b[2])}))
	requireSignal(t, got, rows-2, 1e-4)
	assert.Contains(t, got.Dropped[0], "2 rows with a reading that is missing")
}

func TestRowsWithoutValuesBeforeTheSensorStarts(t *testing.T) {
	for _, word := range []string{"None", "NaN", "null", "undefined", "#N/A"} {
		var waiting string
		for i := -1500; i < 0; i++ {
			waiting += fmt.Sprintf("%g,%s,%[2]s,%[2]s\n", float64(i)/50, word)
		}
		text := waiting + lines("$t,$a")
		for header, o := range map[string]imu.Options{"t,x,y,z\n": {}, "t, x, y, z\n": {Live: true}, "": {Columns: []string{"t", "x", "y", "z"}}} {
			got, err := read(header+text, o)
			require.NoError(t, err, word)
			requireSignal(t, got, rows, 1e-4)
		}
	}
	triples := mustRead(t, `{"t":[-0.04,-0.02,`+list("$t")[1:]+`,"acc":[null,[null,null,null],`+list("[$a]")[1:]+"}")
	requireSignal(t, triples, rows, 1e-4)
}

func TestABlankTimeColumnBesideALateSensor(t *testing.T) {
	text := "SampleTimeFine,Acc_X,Acc_Y,Acc_Z\n" + strings.Repeat(",NaN,NaN,NaN\n", 200) + lines(",$a")
	got, err := read(text, imu.Options{RateHz: 50})
	require.NoError(t, err)
	requireSignal(t, got, rows, 1e-4)
}

func TestManyBadRowsEndALiveReadingAfterItsGoodOnes(t *testing.T) {
	r, err := imu.NewReader(strings.NewReader(clean()+strings.Repeat("10,x,y,?\n", 2000)), "pipe", imu.Options{Live: true})
	require.NoError(t, err)
	samples := -1
	for _, err = range r.All() {
		samples++
	}
	assert.InDelta(t, rows, samples, 6, "but for the last 0.1 s")
	assert.ErrorContains(t, err, "line 502: 1008 rows cannot be read")
}
