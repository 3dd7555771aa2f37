package imu_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/imu"
)

// reordered writes JSON again, with each object's sorted keys rearranged by arrange.
func reordered(t *testing.T, text string, arrange func(keys []string)) string {
	var out bytes.Buffer
	var write func(value any)
	write = func(value any) {
		switch value := value.(type) {
		case map[string]any:
			keys := slices.Sorted(maps.Keys(value))
			arrange(keys)
			out.WriteString("{")
			for i, key := range keys {
				fmt.Fprintf(&out, "%s%q:", ","[:min(i, 1)], key)
				write(value[key])
			}
			out.WriteString("}")
		case []any:
			out.WriteString("[")
			for i, item := range value {
				out.WriteString(","[:min(i, 1)])
				write(item)
			}
			out.WriteString("]")
		default:
			require.NoError(t, json.NewEncoder(&out).Encode(value))
		}
	}
	values := json.NewDecoder(strings.NewReader(strings.TrimPrefix(text, "// a walk")))
	values.UseNumber()
	for values.More() {
		var value any
		require.NoError(t, values.Decode(&value))
		write(value)
	}
	return out.String()
}

func TestTheOrderOfKeysHasNoEffect(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	shuffle := func(keys []string) { rng.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] }) }
	for _, name := range slices.Sorted(maps.Keys(layouts())) {
		if text := layouts()[name]; strings.HasPrefix(name, "JSON") {
			want := mustRead(t, text)
			for _, arrange := range []func([]string){func([]string) {}, slices.Reverse[[]string], shuffle} {
				got, err := read(reordered(t, text, arrange), imu.Options{})
				require.NoError(t, err, name)
				require.True(t, slices.Equal(want.Samples, got.Samples), name)
				assert.Equal(t, want.Report, got.Report, name)
			}
		}
	}
}

// These rows are too many to wait for what describes them, so the file is read again.
func TestADescriptionLongAfterItsRows(t *testing.T) {
	const n = 1000
	padding := strings.Repeat("x", 20_000) // counts as many values
	sensor := func(name, values string) string {
		return `{"data":[` + written(n, `{"t":$t,`+values+`,"note":"`+padding+`"}`, ",") + `],"name":"` + name + `"}`
	}
	text := "[" + sensor("gyroscope", gyroObject) + "," + sensor("accelerometer", accObject) + "]"
	got := mustRead(t, text)
	require.True(t, got.Sensors.Gyro)
	requireSignal(t, got, n, 1e-4)

	_, err := readFrom(io.MultiReader(strings.NewReader(text)), imu.Options{})
	assert.ErrorContains(t, err, "too long after its readings for a pipe")
}

func TestZerosLeftOutOfJSON(t *testing.T) {
	type record struct {
		T float64 `json:"t,omitempty"`
		X float64 `json:"x,omitempty"`
		Y float64 `json:"y,omitempty"`
		Z float64 `json:"z,omitempty"`
	}
	sensors := map[string][]record{}
	var want []imu.Sample
	for i := range rows {
		at := float64(i) / 50
		a, w := accAt(at), gyroAt(at) // at the start, both have axes of zero
		if i%7 == 3 {
			a[2], w[i%3] = 0, 0
		}
		sensors["acc"], sensors["gyro"] = append(sensors["acc"], record{at, a[0], a[1], a[2]}), append(sensors["gyro"], record{at, w[0], w[1], w[2]})
		want = append(want, imu.Sample{T: 20e6 * time.Duration(i), Acc: a, Gyro: w})
	}
	text, err := json.Marshal(sensors)
	require.NoError(t, err)
	got := mustRead(t, string(text))
	assert.True(t, slices.Equal(want, got.Samples))
	assert.Empty(t, got.Dropped)

	// A writer that has shown a zero does not leave them out, so this record is damaged.
	damaged := mustRead(t, strings.Replace(list(`{"t":$t,`+accObject+`}`), `"t":1.000000,"x"`, `"t":1.000000,"?"`, 1))
	requireSignal(t, damaged, rows-1, 1e-4)
}

func TestTriplesNeedAsManyTimes(t *testing.T) {
	got := mustRead(t, `{"t":`+list("$t")+`,"acc":`+list("[$a]")+`,"gyro":[`+written(rows/2, "[$w]", ",")+"]}")
	assert.False(t, got.Sensors.Gyro)
	assert.Contains(t, got.Dropped[0], "no column gives the time")
}

func TestColumnsNameJSONFromTheLeft(t *testing.T) {
	got, err := read(list(`{"when":$t,"side":$ax,"up":$ay,"ahead":$az}`), imu.Options{Columns: []string{"t", "ax", "ay", "az"}})
	require.NoError(t, err)
	requireSignal(t, got, rows, 1e-4)
}

func TestTimesLongAfterTheirTriples(t *testing.T) {
	const n = 25_000
	got := mustRead(t, `{"acc":[`+written(n, "[$a]", ",")+`],"t":[`+written(n, "$t", ",")+"]}")
	requireSignal(t, got, n, 1e-4)
}

func TestStrayLinesInJSONAreNoTable(t *testing.T) {
	_, err := read(withLines(lines(`{"t":$t,`+accObject+`}`), map[int]string{3: "connected\nsending"}), imu.Options{})
	assert.ErrorContains(t, err, "it is not valid JSON")
}
