package imu_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gaitkey/gaitkey/imu"
)

// written fills in a pattern for each of n moments 20 ms apart, and joins the results.
func written(n int, pattern, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		at := float64(i) / 50
		a, w, l := accAt(at), gyroAt(at), linearAt(at)
		number := func(x float64) string { return fmt.Sprintf("%.6f", x) }
		parts[i] = pattern
		for _, swap := range [][2]string{
			{"$t", number(at)}, {"$ms", fmt.Sprint(1_700_000_000_000 + 20*int64(i))}, {"$i", fmt.Sprint(i)},
			{"$ax", number(a[0])}, {"$ay", number(a[1])}, {"$az", number(a[2])}, {"$a", cells(a, 1)},
			{"$wx", number(w[0])}, {"$wy", number(w[1])}, {"$wz", number(w[2])}, {"$w", cells(w, 1)},
			{"$l", cells(l, 1)}, {"$deg", cells(w, inDegrees)}, {"$user", cells(l, -inG)}, {"$mg", cells(a, 1000*inG)},
		} {
			parts[i] = strings.ReplaceAll(parts[i], swap[0], swap[1])
		}
	}
	return strings.Join(parts, separator)
}

func lines(pattern string) string { return written(rows, pattern, "\n") + "\n" }
func list(pattern string) string  { return "[" + written(rows, pattern, ",") + "]" }

const (
	accObject  = `"x":$ax,"y":$ay,"z":$az`
	gyroObject = `"x":$wx,"y":$wy,"z":$wz`
)

// layouts each hold both sensors of the tests' signal.
var layouts = sync.OnceValue(writeLayouts)

func writeLayouts() map[string]string {
	column := func(name, value string) string { return `"` + name + `":` + list(value) }
	indexed := func(name, value string) string { return `"` + name + `":{` + written(rows, `"$i":`+value, ",") + "}" }
	both := func(f func(name, value string) string) string {
		return "{" + strings.Join([]string{f("t", "$t"), f("ax", "$ax"), f("ay", "$ay"), f("az", "$az"), f("gx", "$wx"), f("gy", "$wy"), f("gz", "$wz")}, ",") + "}"
	}
	const flat = `{"t":$t,"ax":$ax,"ay":$ay,"az":$az,"gx":$wx,"gy":$wy,"gz":$wz}`
	return map[string]string{
		"log with a header":     "timestamp,sensor,x,y,z\n" + lines("$ms,ACC,$a\n$ms,GYRO,$w\n$ms,MAG,20,-8,-36\n$ms,LIGHT,300,,"),
		"log in sections":       "sensor,time,ax,ay,az\n" + lines("gyroscope,$t,$deg") + lines("accelerometer,$t,$a"),
		"log of gravity apart":  "t,type,x,y,z,w\n" + lines("$t,LINEAR_ACCELERATION,$l,\n$t,GRAVITY,0,9.81,0,\n$t,GYROSCOPE,$w,"),
		"log of Android types":  "timestamp,type,values[0],values[1],values[2]\n" + lines("$ms,1,$a\n$ms,4,$w\n$ms,2,20,-8,-36"),
		"log of letters":        "time,sensor,x,y,z\n" + lines("$t,A,$a\n$t,G,$w"),
		"log of numbered cells": "timestamp,sensor,value1,value2,value3\n" + lines("$ms,android.sensor.accelerometer,$a\n$ms,android.sensor.gyroscope,$w"),
		"log without a header": strings.ReplaceAll("#,startTime:1\n"+lines("$ms,TYPE_WIFI,gyro-cafe,00:00,-60,2412\n$ms,TYPE_ACCELEROMETER,$a,3\n"+
			"$ms,TYPE_GYROSCOPE_UNCALIBRATED,$w,0.1,0.1,0.1,3\n$ms,TYPE_GYROSCOPE,$w,3\n$ms,TYPE_ROTATION_VECTOR,0.1,0.2,0.3,3"), ",", "\t"),
		"log with two clocks":  "# Accel,millis,nanos,X,Y\n" + lines("Accel,$ms,$ms000000,$a\nGyro,$ms,$ms000000,$w\nFix,GPS,50.1,8.6"),
		"log with an accuracy": lines("$i,accelerometer,$ms,3,$a\n$i,gyroscope,$ms,3,$w"),
		"log under its legend": "% Accelerometer: 'ACCE;Time(s);Acc_X(m/s^2);Acc_Y(m/s^2);Acc_Z(m/s^2)'\n% Gyroscope: 'GYRO;Time(s);Gyr_X;Gyr_Y;Gyr_Z'\n" +
			strings.ReplaceAll(lines("ACCE,$t,$a\nGYRO,$t,$w\nPRES,$t,900"), ",", ";"),
		"an activity's type": "t,type,ax,ay,az,gx,gy,gz\n" + lines("$t,A,$a,$w"),

		"JSON list":              list(flat),
		"JSON under a comment":   "// a walk\n" + list(flat),
		"log in mixed case":      "t,sensor,x,y,z\n" + strings.Replace(lines("$t,ACC,$a\n$t,GYRO,$w"), "ACC", "Acc", 9),
		"bare log in mixed case": strings.Replace(lines("$t,acc,$a\n$t,gyro,$w"), "acc", "ACC", 1),
		"JSON by moment":         list(`{"timestamp":$t,"sensors":[{"type":"accelerometer",` + accObject + `},{"type":"gyroscope",` + gyroObject + `}]}`),
		"log of Java's lists":    "timestamp,sensor,values\n" + lines(`$ms,accelerometer,"[$ax, $ay, $az]"`+"\n$ms,gyroscope,[$wx, $wy, $wz]"),
		"JSON lines":             lines(flat),
		"JSON, indented":         strings.NewReplacer("{", "{\n  ", ",", ",\n  ", "[", "\n[\n").Replace(list(flat)),
		"JSON in a wrapper":      `{"device":{"name":"phone"},"data":` + list(flat) + `,"end":true}`,
		"JSON, nested":           list(`{"timestamp":$ms,"accel":{` + accObject + `},"gyro":[$w]}`),
		"JSON by sensor":         `{"gyroscope":` + list(`{"t":$t,`+gyroObject+`}`) + `,"accelerometer":` + list(`[$t,$a]`) + `}`,
		"JSON under a label":     `[{"sensor":"gyro","data":` + list(`{"t":$t,`+gyroObject+`}`) + `},{"sensor":"accel","data":` + list(`{"t":$t,`+accObject+`}`) + `}]`,
		"JSON events":            lines(`{"type":"android.sensor.accelerometer","timestamp":$ms,"values":[$a]}` + "\n" + `{"type":4,"timestamp":$ms,"values":[$w]}`),
		"JSON messages":          lines(`{"messageId":$i,"payload":[{"name":"totalacceleration","time":$ms,"values":{` + accObject + `}},{"name":"gyroscope","time":$ms,"values":{` + gyroObject + `}}]}`),
		"JSON from a browser":    list(`{"timeStamp":$t,"acceleration":[$l],"accelerationIncludingGravity":{` + accObject + `},"rotationRate":{"alpha":$wx,"beta":$wy,"gamma":$wz}}`),
		"JSON columns":           both(column),
		"JSON indexed":           both(indexed),
		"JSON under IDs":         "{" + written(rows, `"-Nx$i":`+flat, ",") + "}",
		"JSON, split":            `{"columns":["t","ax","ay","az","gx","gy","gz"],"data":` + list(`[$t,$a,$w]`) + "}",
		"JSON with a header":     `[["t","ax","ay","az","gx","gy","gz"],` + list(`[$t,$a,$w]`)[1:],
		"JSON triples":           "{" + column("t", "$t") + "," + column("acc", "[$a]") + "," + column("gyro", "[$w]") + "," + column("mag", "[20,-8,-36]") + "}",
		"JSON triples by sensor": `{"accelerometer":{` + column("t", "$t") + "," + column("values", "[$a]") + `},"gyroscope":{` + column("t", "$t") + "," + column("values", "[$w]") + "}}",
		"JSON triples under a label": `[{"type":"gyro",` + column("time_ms", "$ms") + "," + column("samples", "{"+gyroObject+"}") + `},` +
			`{"type":"accel",` + column("time_ms", "$ms") + "," + column("samples", "[$a]") + "}]",
		"JSON in batches":      lines(`{"sensor":"gyro","data":[{"t":$t,` + gyroObject + `}]}` + "\n" + `{"sensor":"accel","data":[{"t":$t,` + accObject + `}]}`),
		"JSON with two clocks": list(`{"timestamp":$t,"time":"12:00:00","acc":[$a],"gyro":[$w]}`),
		"a long title in JSON": strings.Repeat(`{"rate":50}`+"\n", 5) + "t,ax,ay,az,gx,gy,gz,\n" + lines("$t,$a,$w,"),
		"an indented title":    "{\n  \"rate\": 50,\n  \"ranges\": [\n    4,\n    2000\n  ]\n}\n\nt,ax,ay,az,gx,gy,gz\n" + lines("$t,$a,$w"),
		"a title after JSON":   `[{"rate":50}] on Monday` + "\n,t,ax,ay,az,gx,gy,gz\n" + lines("$i,$t,$a,$w"),
		"a title in JSON":      `{"rate":50}` + "\nt,ax,ay,az,gx,gy,gz\n" + lines("$t,$a,$w"),

		"unnamed last columns": "t,ax,ay,az,gx,gy,gz\n" + lines("$t,$a,$w,3,ok"),
		"rows that end in ;":   "t,ax,ay,az,gx,gy,gz;\n" + lines("$t,$a,$w;"),
		"rows that end in ,;":  "t,ax,ay,az,gx,gy,gz\n" + lines("$t,$a,$w,;"),
		"milli-g, unstated":    "t,ax,ay,az,gx,gy,gz\n" + lines("$t,$mg,$deg"),
		"milli-g, spelled":     "t,ax (milli-g),ay (milli-g),az (milli-g),gx,gy,gz\n" + lines("$t,$mg,$w"),
		"Core Motion":          "timestamp,user_acc_x,user_acc_y,user_acc_z,gravity_x,gravity_y,gravity_z,rot_rate_x,rot_rate_y,rot_rate_z\n" + lines("$t,$user,0,-1.000342,0,$w"),
		"Xsens MTi": "// Device information:\n//  ProductCode: MTi-630\nPacketCounter,SampleTimeFine,Acc_X,Acc_Y,Acc_Z,Gyr_X,Gyr_Y,Gyr_Z" +
			tableOf("", func(i int, at float64) string {
				return fmt.Sprint(i, ",", 7000+200*i, ",", accCells(at), ",", gyroCells(at))
			}),
	}
}

func TestLayoutsGiveTheSignalHoweverTheyAreSaved(t *testing.T) {
	for name, text := range layouts() {
		t.Run(name, func(t *testing.T) {
			file := "walk.txt"
			if strings.HasPrefix(name, "JSON") {
				file = "walk.json"
			}
			windows, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			require.NoError(t, err)
			files := folder("plain/"+file, text, "walk.zip", string(zipped(t, folder(file, windows))), "walk.gz", string(gzipped(t, text)))
			for _, path := range []string{"plain/" + file, "plain", "walk.zip", "walk.gz"} {
				got, err := readFS(files, path, imu.Options{})
				require.NoError(t, err, path)
				require.True(t, got.Sensors.Gyro, path)
				assert.Empty(t, got.Dropped, path)
				requireSignal(t, got, rows, 1e-4)
			}
		})
	}
}

func readFrom(src io.Reader, o imu.Options) (result, error) {
	r, err := imu.NewReader(src, "pipe", o)
	if err != nil {
		return result{}, err
	}
	defer r.Close()
	rec, err := r.ReadAll()
	return result{rec, r.Report()}, err
}

func TestLayoutsThroughAPipe(t *testing.T) {
	all := layouts()
	for name, live := range map[string]bool{
		"a title in JSON":   true,
		"log with a header": true, "log without a header": true, "JSON lines": true, "JSON messages": true, "log in sections": false, "JSON by sensor": false,
	} {
		got, err := readFrom(iotest.HalfReader(strings.NewReader(all[name])), imu.Options{Live: live})
		require.NoError(t, err, name)
		require.True(t, got.Sensors.Gyro, name)
		requireSignal(t, got, rows, 1e-4)
	}
}

func TestSensorLoggerJSONTakesItsSignFromTheLastRecord(t *testing.T) {
	record := func(sensor, values string) string {
		return written(rows, `{"sensor":"`+sensor+`","time":"$ms000000","seconds_elapsed":"$t",`+values+`},`, "")
	}
	text := "[" + record("TotalAcceleration", accObject) + record("WristMotion", `"accelerationX":0,"accelerationY":1,"accelerationZ":$wz`)
	requireSignal(t, mustRead(t, text+`{"sensor":"Metadata","platform":"ios","standardisation":"true"}]`), rows, 1e-4)
	mirrored := mustRead(t, text+`{"sensor":"Metadata","platform":"ios"}]`)
	assert.InDelta(t, -accAt(0)[1], mirrored.Samples[0].Acc[1], 1e-4)
}

// Each sensor's rows outnumber what is held in memory, so each is read at its own place in the file.
func TestLongLogInSections(t *testing.T) {
	const n = 90_000
	text := []byte("sensor,t,x,y,z\n")
	for sensor, values := range map[string]func(float64) string{"acc": accCells, "gyro": gyroCells} {
		for i := range n {
			text = fmt.Appendf(text, "%s,%.2f,%s\n", sensor, float64(i)/50, values(float64(i)/50))
		}
	}
	got := mustRead(t, string(text))
	require.Len(t, got.Samples, n)
	piped, err := readFrom(bytes.NewBuffer(text), imu.Options{})
	require.NoError(t, err)
	require.True(t, slices.Equal(got.Samples, piped.Samples), "a pipe's rows are all held")
	last := got.Samples[n-1]
	assert.InDelta(t, gyroAt(last.T.Seconds())[0], last.Gyro[0], 1e-5)
	assert.InDelta(t, accAt(last.T.Seconds())[0], last.Acc[0], 1e-5)
}

func TestJSONCutShortKeepsItsWholeRecords(t *testing.T) {
	text := layouts()["JSON list"]
	for _, cut := range []int{2, 5, 14, 30} {
		got := mustRead(t, text[:len(text)-cut])
		requireSignal(t, got, rows-1, 1e-4)
		assert.Contains(t, got.Dropped[0], "cut short")
	}
}

// after returns a table whose signal follows some seconds of other readings.
func after(seconds int, header string, before, signal func(at float64) string) string {
	text := []byte(header + "\n")
	for i := -50 * seconds; i < 2*rows; i++ {
		at, readings := float64(i)/50, signal
		if i < 0 {
			readings = before
		}
		text = fmt.Appendf(text, "%.2f,%s\n", at, readings(at))
	}
	return string(text)
}

// requireSignalFrom checks the samples from a time on.
func requireSignalFrom(t *testing.T, got result, from time.Duration) {
	t.Helper()
	require.True(t, got.Sensors.Gyro)
	checked := 0
	for _, s := range got.Samples {
		if s.T >= from {
			requireAt(t, s, got.Sensors, s.T.Seconds(), 1e-4)
			checked++
		}
	}
	require.Equal(t, 2*rows-int(50*from.Seconds()), checked)
}

func TestUnitsComeFromTheWalkingAndNotFromWhatPrecedesIt(t *testing.T) {
	for name, before := range map[string]func(at float64) (linear, gyro imu.Vec){
		"shaken": func(at float64) (linear, gyro imu.Vec) {
			return imu.Vec{25 * math.Sin(28*at), math.Sin(at), 8 * math.Cos(28*at)}, imu.Vec{25 * math.Cos(28*at), 9 * math.Sin(28*at), math.Sin(at)}
		},
		"swung": func(at float64) (linear, gyro imu.Vec) {
			return imu.Vec{math.Sin(6 * at), 6 + math.Sin(at), math.Cos(6 * at)}, imu.Vec{math.Sin(at), 0, 5.5 + math.Cos(at)}
		},
		"swung at one g": func(at float64) (linear, gyro imu.Vec) {
			return imu.Vec{math.Sin(6 * at), 9.5 + math.Sin(at), math.Cos(6 * at)}, imu.Vec{math.Sin(at), 0, 8 + math.Cos(at)}
		},
		"a rough ride": func(at float64) (linear, gyro imu.Vec) {
			noise := rand.New(rand.NewPCG(math.Float64bits(at), 0)).NormFloat64
			return imu.Vec{noise(), noise(), noise()}, imu.Vec{0.03 * noise(), 0.03 * noise(), 0.03 * noise()}
		},
		"still": func(at float64) (linear, gyro imu.Vec) {
			return imu.Vec{0.02 * math.Sin(99*at)}, imu.Vec{0.03 + 0.001*math.Sin(77*at)}
		},
	} {
		for _, unit := range []struct{ acc, gyro float64 }{{1, 1}, {inG, inDegrees}, {inG, 1}} {
			row := func(linear, gyro imu.Vec) string {
				total := imu.Vec{linear[0], linear[1] + 9.81, linear[2]}
				return cells(linear, 1) + "," + cells(total, unit.acc) + "," + cells(gyro, unit.gyro)
			}
			t.Run(fmt.Sprint(name, unit), func(t *testing.T) {
				text := after(50, "t,ax,ay,az,acc_x,acc_y,acc_z,gx,gy,gz",
					func(at float64) string { return row(before(at)) }, func(at float64) string { return row(linearAt(at), gyroAt(at)) })
				requireSignalFrom(t, mustRead(t, text), 0)
			})
		}
	}
}

func TestLiveDegreesAfterAStillStart(t *testing.T) {
	text := after(10, "t,ax,ay,az,gx,gy,gz",
		func(at float64) string { return fmt.Sprintf("%.3f,9.81,0,0.2,0.1,0", 0.02*math.Sin(99*at)) },
		func(at float64) string { return accCells(at) + "," + cells(gyroAt(at), inDegrees) })
	got, err := readFrom(strings.NewReader(text), imu.Options{Live: true})
	require.NoError(t, err)
	requireSignalFrom(t, got, 100*time.Millisecond)
	assert.Contains(t, strings.Join(got.Assumed, ""), "deg/s, going by the size of its readings")

	biased, err := readFrom(strings.NewReader(strings.ReplaceAll(text, ",0.2,0.1,0", ",2,1,0")), imu.Options{Live: true})
	require.NoError(t, err)
	assert.InDelta(t, 2/inDegrees, biased.Samples[300].Gyro[0], 1e-9, "a phone at rest does not turn at 2 rad/s")
}

func TestLateGyroscope(t *testing.T) {
	for _, seconds := range []int{3, 25, 60} {
		for _, absent := range []string{",,", "NaN,NaN,NaN", "null,null,null", "0,0,0"} {
			text := after(seconds, "t,ax,ay,az,gx,gy,gz",
				func(at float64) string { return accCells(at) + "," + absent }, func(at float64) string { return accCells(at) + "," + gyroCells(at) })
			for _, live := range []bool{false, true} {
				got, err := readFrom(strings.NewReader(text), imu.Options{Live: live})
				require.NoError(t, err)
				requireSignalFrom(t, got, 0)
				assert.InDelta(t, 2*rows, len(got.Samples), 2, "%d s of %s", seconds, absent)
			}
		}
	}

	untimed := "ax,ay,az,gx,gy,gz\n" + written(100, "$a,,,", "\n") + "\n" + strings.SplitN(lines("$a,$w"), "\n", 101)[100]
	got, err := read(untimed, imu.Options{RateHz: 50})
	require.NoError(t, err)
	assert.InDelta(t, gyroAt(got.Samples[200].T.Seconds())[0], got.Samples[200].Gyro[0], 1e-5, "rows pair the sensors")

	late := mustRead(t, written(100, `{"t":$t,"a":[$a]}`, "\n")+strings.SplitN(lines(`{"t":$t,"a":[$a],"gyro":[$w]}`), "\n", 101)[100])
	assert.True(t, late.Sensors.Gyro, "a key that early records lack")
}

func TestLiveGyroscopeInBatches(t *testing.T) {
	for _, batch := range []int{150, 500} {
		text := "t,ax,ay,az,gx,gy,gz\n"
		acc, gyro := strings.SplitAfter(written(3000, "$t,$a,,,\n", ""), "\n"), strings.SplitAfter(written(3000, "$t,,,,$w\n", ""), "\n")
		for i := 0; i < 3000; i += batch {
			text += strings.Join(acc[i:i+batch], "") + strings.Join(gyro[i:i+batch], "")
		}
		got, err := readFrom(strings.NewReader(text), imu.Options{Live: true})
		require.NoError(t, err)
		require.True(t, got.Sensors.Gyro)
		requireSignal(t, got, 3000, 1e-4)
	}
}

func TestRawCounts(t *testing.T) {
	whole := func(v imu.Vec, scale float64) string {
		return fmt.Sprintf("%.0f,%.0f,%.0f", scale*v[0], scale*v[1], scale*v[2])
	}
	text := measured("ax,ay,az,gx,gy,gz", func(at float64) string { return whole(accAt(at), 8192*inG) + "," + whole(gyroAt(at), 16.4*inDegrees) })
	_, err := read(text, imu.Options{})
	require.ErrorContains(t, err, "raw counts")

	got, err := read(text, imu.Options{CountsPerG: 8192})
	require.NoError(t, err)
	assert.False(t, got.Sensors.Gyro, "counts are never taken for deg/s")
	assert.Contains(t, got.Dropped[0], "Options.CountsPerDPS")

	got, err = read(text, imu.Options{CountsPerG: 8192, CountsPerDPS: 16.4})
	require.NoError(t, err)
	require.True(t, got.Sensors.Gyro)
	requireSignal(t, got, rows, 1e-3)

	// An analogue sensor's counts about 512 have a steady part near 1,000, like milli-g.
	_, err = read(measured("ax,ay,az", func(at float64) string {
		a := accAt(at)
		return whole(imu.Vec{51 + a[0], 51 + a[1], 51 + a[2]}, 10)
	}), imu.Options{})
	assert.ErrorContains(t, err, "raw counts")
}

func TestXsensWithoutStampsTakesARate(t *testing.T) {
	text := "PacketCounter,SampleTimeFine,Acc_X,Acc_Y,Acc_Z\n" + lines("$i,,$a")
	_, err := read(text, imu.Options{})
	require.ErrorContains(t, err, "Options.RateHz")
	got, err := read(text, imu.Options{RateHz: 50})
	require.NoError(t, err)
	requireSignal(t, got, rows, 1e-4)
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	const oldExcel = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	workbook := string(zipped(t, folder("xl/workbook.xml", "<workbook/>")))
	for _, c := range []struct{ file, text, cause string }{
		{"walk.xls", oldExcel + "\n" + clean(), "(.xls)"},
		{"walk.xlsx", workbook, "a part of the workbook is missing"},
		{"walk.json", strings.Replace(layouts()["JSON list"], `"t":1.000000`, `"t":NaN`, 1), "record 51: it is not valid JSON"},
		{"walk.json", strings.Repeat("[", 100), "levels of nesting"},
		{"walk.json", `["` + strings.Repeat("x", 2<<20), "limit"},
	} {
		files := folder("in/"+c.file, c.text, "in.zip", string(zipped(t, folder(c.file, c.text))))
		for _, path := range []string{"in/" + c.file, "in", "in.zip"} {
			_, err := readFS(files, path, imu.Options{})
			require.ErrorIs(t, err, imu.ErrBadRecording)
			assert.ErrorContains(t, err, c.cause, path)
		}
	}
}

func TestFilesPassedOverAreReported(t *testing.T) {
	got, err := readFS(folder("monday.csv", clean(), "monday.json", layouts()["JSON list"], "tuesday.csv", "", "friday.zip", "PK", "README.txt", "walks"), ".", imu.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"friday.zip", "tuesday.csv"}, got.Skipped)
	assert.Len(t, got.Dropped, 2)

	got, err = readFS(folder("Accelerometer.csv", clean(), "Gyroscope.csv", "garbled", "Barometer.csv", "t,pressure\n0,990\n"), ".", imu.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"Gyroscope.csv"}, got.Skipped)
}

// failingAt is a file on a disk that fails part of the way in.
type failingAt struct {
	*bytes.Reader
	from, to int64
}

var errDisk = errors.New("input/output error")

func (f failingAt) ReadAt(p []byte, offset int64) (int, error) {
	if offset < f.to && offset+int64(len(p)) > f.from {
		return 0, errDisk
	}
	return f.Reader.ReadAt(p, offset)
}

func TestAFailingSourceIsNoFaultOfTheFile(t *testing.T) {
	for _, data := range [][]byte{[]byte(clean()), []byte(layouts()["JSON list"]), gzipped(t, clean()), zipped(t, folder("a.csv", clean()))} {
		for _, n := range []int{0, 3, 5000} {
			for _, src := range []io.Reader{
				io.MultiReader(bytes.NewReader(data[:n]), iotest.ErrReader(errDisk)),
				failingAt{bytes.NewReader(data), int64(n), int64(n + 1)},
			} {
				_, err := readFrom(src, imu.Options{})
				require.ErrorIs(t, err, errDisk)
				assert.NotErrorIs(t, err, imu.ErrBadRecording)
				assert.NotContains(t, err.Error(), "damaged")
			}
		}
	}
}

func TestAClosedReaderFails(t *testing.T) {
	r, err := imu.NewReader(strings.NewReader(clean()), "walk", imu.Options{})
	require.NoError(t, err)
	require.NoError(t, r.Close())
	_, err = r.ReadAll()
	assert.ErrorIs(t, err, fs.ErrClosed)
	assert.NoError(t, r.Close())
}
