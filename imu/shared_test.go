package imu_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/table"
	"github.com/gaitkey/gaitkey/internal/testenv"
)

func TestRealExports(t *testing.T) {
	dir := testenv.Shared(t, "exports")
	f, err := os.Open(filepath.Join(dir, "expected.csv"))
	require.NoError(t, err)
	defer f.Close()
	_, rows, err := table.ReadColumns(f, []string{"path", "refusal", "seconds", "median_acc", "gyro"})
	require.NoError(t, err)
	require.NotEmpty(t, rows)
	for _, row := range rows {
		path, refusal, seconds, medianAcc, gyro := row.Cells[0], row.Cells[1], row.Cells[2], row.Cells[3], row.Cells[4]
		t.Run(path, func(t *testing.T) {
			rec, err := imu.Open(filepath.Join(dir, path))
			if refusal != "" {
				require.ErrorIs(t, err, imu.ErrBadRecording)
				assert.ErrorContains(t, err, refusal)
				return
			}
			require.NoError(t, err)
			var lengths []float64
			for _, s := range rec.Samples {
				lengths = append(lengths, floats.Norm(s.Acc[:], 2))
			}
			slices.Sort(lengths)
			assert.InEpsilon(t, number(t, seconds), rec.Duration().Seconds(), 0.03)
			assert.InEpsilon(t, number(t, medianAcc), lengths[len(lengths)/2], 0.03)
			assert.Equal(t, gyro, strconv.FormatBool(rec.Sensors.Gyro))
		})
	}
}

func number(t *testing.T, cell string) float64 {
	x, err := strconv.ParseFloat(cell, 64)
	require.NoError(t, err)
	return x
}

// Falls, hopping and sitting bring clipping, repeated stamps and gaps.
func TestWholeCorpusReadsWithNothingDropped(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus"), "*", "*", "*.csv.gz"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		r, err := imu.OpenReader(path, imu.Options{})
		require.NoError(t, err)
		for err == nil {
			_, err = r.Read()
		}
		require.EqualError(t, err, "EOF")
		require.Empty(t, r.Report().Dropped, path)
		require.NoError(t, r.Close())
	}
}

func TestRealWalksInUnstatedDegreesAndG(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus"), "*", "*", "walk*.csv.gz"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for i := 0; i < len(paths); i += 20 {
		want, err := imu.Open(paths[i])
		require.NoError(t, err)
		if !want.Sensors.Gyro {
			continue
		}
		text := []byte("t,ax,ay,az,gx,gy,gz\n")
		for _, s := range want.Samples {
			text = fmt.Appendf(text, "%.4f,%s,%s\n", s.T.Seconds(), cells(s.Acc, inG), cells(s.Gyro, inDegrees))
		}
		got, err := read(string(text), imu.Options{})
		if assert.NoError(t, err, paths[i]) {
			assert.InDeltaSlice(t, want.Samples[100].Acc[:], got.Samples[100].Acc[:], 1e-4, paths[i])
			assert.InDeltaSlice(t, want.Samples[100].Gyro[:], got.Samples[100].Gyro[:], 1e-4, paths[i])
		}
	}
}
