package imu_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/imu"
)

// sensorFile is one sensor's table, on a clock of its own.
func sensorFile(header string, start, step float64, value func(t float64) string) string {
	return tableOf(header, func(i int, _ float64) string {
		at := start + float64(i)*step
		return fmt.Sprint(at, ",", value(at))
	})
}

const phyphoxAcc, phyphoxGyro = "Time (s),X (m/s^2),Y (m/s^2),Z (m/s^2)", "Time (s),X (rad/s),Y (rad/s),Z (rad/s)"

func TestSeparateClocksAreInterpolated(t *testing.T) {
	export := folder(
		"export/Beschleunigung.csv", sensorFile(phyphoxAcc, 0, 0.02, accCells),
		"export/Ohne g.csv", sensorFile(phyphoxAcc, 0, 0.02, func(at float64) string { return cells(linearAt(at), 1) }),
		"export/Drehrate.csv", sensorFile(phyphoxGyro, -0.013, 0.023, gyroCells),
		"export/._Beschleunigung.csv", clean(),
		"export/notes.txt", "a walk",
	)
	archive := zipped(t, export)
	fromFolder, err := readFS(export, "export", imu.Options{})
	require.NoError(t, err)
	require.True(t, fromFolder.Sensors.Gyro)
	requireSignal(t, fromFolder, rows, 0.006) // a line's error is at most step²·|f″|/8; the nearest reading's would be 0.14

	for _, src := range []io.Reader{bytes.NewReader(archive), bytes.NewBuffer(archive)} { // one seeks, one does not
		r, err := imu.NewReader(src, "export.zip", imu.Options{})
		require.NoError(t, err)
		fromZip, err := r.ReadAll()
		require.NoError(t, err)
		assert.Equal(t, fromFolder.Recording, fromZip)
	}
}

func TestOneRowForEachEvent(t *testing.T) {
	for _, empty := range []string{",,", "NaN,NaN,NaN"} {
		got := mustRead(t, tableOf("t,ax,ay,az,gx,gy,gz", func(_ int, at float64) string {
			return fmt.Sprintf("%g,%s,%s\n%g,%s,%s", at-0.01, empty, gyroCells(at-0.01), at, accCells(at), empty)
		}))
		got.Samples = got.Samples[:rows-1] // the last has no later rotation
		require.True(t, got.Sensors.Gyro)
		requireSignal(t, got, rows-1, 0.006)
		assert.Empty(t, got.Dropped)
	}
}

func TestGyroscopeIsNeverInvented(t *testing.T) {
	with := func(gyro string) result {
		got, err := readFS(folder("a.csv", sensorFile(phyphoxAcc, 0, 0.02, accCells), "g.csv", gyro), ".", imu.Options{})
		require.NoError(t, err)
		require.Len(t, got.Dropped, 1)
		return got
	}
	short := with(sensorFile(phyphoxGyro, 0, 0.016, gyroCells))
	assert.InDelta(t, 8, short.Duration().Seconds(), 0.06)
	assert.InDelta(t, 9.98, short.Span.Seconds(), 1e-6)

	for fault, gyro := range map[string]string{
		"covers little": sensorFile(phyphoxGyro, 500, 0.02, gyroCells),
		"never change":  sensorFile(phyphoxGyro, 0, 0.02, func(float64) string { return "0,0,0" }),
		"rate is 2 Hz":  sensorFile(phyphoxGyro, 0, 0.5, gyroCells),
		"raw counts":    sensorFile("t,gx (lsb),gy (lsb),gz (lsb)", 0, 0.02, gyroCells),
	} {
		got := with(gyro)
		assert.False(t, got.Sensors.Gyro)
		assert.Contains(t, got.Dropped[0], fault)
		requireSignal(t, got, rows, 1e-4)
	}
}

func TestSensorLoggerSigns(t *testing.T) {
	logger := func(value func(float64) imu.Vec, scale float64) string {
		return tableOf("time,seconds_elapsed,x,y,z", func(i int, at float64) string {
			return fmt.Sprint(int64(1.7e18)+20e6*int64(i), ",", at, ",", cells(value(at), scale))
		})
	}
	gravity := func(float64) imu.Vec { return imu.Vec{1: 9.81} }
	for metadata, sign := range map[string]float64{
		"Title\nPlatform;version\n;\nios;2":       -1,
		"platform,version\nios,2":                 -1,
		"platform,standardisation\nios,false":     -1,
		"platform,standardisation\nios,true":      1,
		"platform,standardisation\nandroid,false": 1,
	} {
		got, err := readFS(folder("Metadata.csv", metadata, "Accelerometer.csv", logger(linearAt, sign), "Gravity.csv", logger(gravity, sign),
			"WristMotion.csv", strings.Replace(logger(accAt, inG), "x,y,z", "accelerationX,accelerationY,accelerationZ", 1),
		), ".", imu.Options{})
		require.NoError(t, err, metadata)
		requireSignal(t, got, rows, 1e-4)
	}

	got, err := readFS(folder("AccelerometerUncalibrated.csv", logger(accAt, -inG)), "AccelerometerUncalibrated.csv", imu.Options{})
	require.NoError(t, err)
	requireSignal(t, got, rows, 1e-4)

	_, err = readFS(folder("Accelerometer.csv", logger(linearAt, 1), "AccelerometerUncalibrated.csv", "time,seconds_elapsed,x,y,z\n"), ".", imu.Options{})
	assert.ErrorContains(t, err, "gravity has been removed")
	assert.ErrorContains(t, err, "turn on Gravity")
}

func TestOnlySensorLoggersMetadataGivesTheSign(t *testing.T) {
	for _, metadata := range []string{`{"platform":"ios"}`, `{"platform":NaN}`, strings.Repeat("x", 100_000)} {
		got, err := readFS(folder("metadata.json", metadata, "walk.csv", clean()), ".", imu.Options{})
		require.NoError(t, err)
		requireSignal(t, got, rows, 1e-4)
	}
	_, err := readFS(folder("Metadata.csv.gz", string(gzipped(t, "platform,version\nios,2\n")[:20]), "walk.csv", clean()), ".", imu.Options{})
	assert.ErrorContains(t, err, "damaged", "the sign would be a guess")
}

func TestFolderOfSeveralRecordingsIsRefused(t *testing.T) {
	_, err := readFS(folder("monday.csv", clean(), "tuesday.csv", clean()), ".", imu.Options{})
	assert.ErrorContains(t, err, "several recordings, such as monday.csv and tuesday.csv")
}

func TestUnreadableGyroscopeLeavesALongTableWhole(t *testing.T) {
	text := []byte("t,ax,ay,az,gx,gy,gz\n")
	for i := range 5000 {
		text = fmt.Appendf(text, "%g,%s,n/a,n/a,n/a\n", float64(i)/50, accCells(float64(i)/50))
	}
	got := mustRead(t, string(text))
	requireSignal(t, got, 5000, 1e-4)
	assert.Contains(t, got.Dropped[0], "the gyroscope")
}

func TestSensorLoggerOrientationRestoresGravity(t *testing.T) {
	logger := func(names string, readings func(at float64) string) string {
		return tableOf("time,seconds_elapsed,"+names, func(i int, at float64) string {
			return fmt.Sprint(int64(1.7e18)+20e6*int64(i), ",", at, ",", readings(at))
		})
	}
	// The phone swings about its x axis, so gravity lies along (0, sin, cos) of that angle.
	angle := func(at float64) float64 { return math.Pi/2 + 0.4*math.Sin(6*at) }
	orientation := logger("qz,qy,qx,qw,roll,pitch,yaw", func(at float64) string {
		return fmt.Sprintf("0,0,%v,%v,0,0,0", math.Sin(angle(at)/2), math.Cos(angle(at)/2))
	})
	for platform, sign := range map[string]float64{"android": 1, "ios": -1} {
		linear := logger("x,y,z", func(at float64) string {
			a := accAt(at)
			return cells(imu.Vec{a[0], a[1] - imu.Gravity*math.Sin(angle(at)), a[2] - imu.Gravity*math.Cos(angle(at))}, sign)
		})
		got, err := readFS(folder("Metadata.csv", "version,platform\n3,"+platform, "Accelerometer.csv", linear, "Orientation.csv", orientation), ".", imu.Options{})
		require.NoError(t, err, platform)
		requireSignal(t, got, rows, 1e-4)
	}
}

func TestAGyroscopesFaultMattersOnlyBesideAccelerations(t *testing.T) {
	withStray := func(line int) (result, error) {
		gyro := withLines(sensorFile(phyphoxGyro, 0, 0.04, gyroCells), map[int]string{line: "1e8,1,1,1"}) // twice as long
		return readFS(folder("a.csv", sensorFile(phyphoxAcc, 0, 0.02, accCells), "g.csv", gyro), ".", imu.Options{})
	}
	got, err := withStray(490)
	require.NoError(t, err)
	require.True(t, got.Sensors.Gyro)
	requireSignal(t, got, rows, 0.02)

	_, err = withStray(100)
	assert.ErrorContains(t, err, "g.csv, line 100: the time stamp is over the limit")
}
