package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/internal/table"
	"github.com/gaitkey/gaitkey/internal/testenv"
)

// gaitkeyOutput runs the command, which TestMain has put on the path, and returns
// its exit status and both its streams.
func gaitkeyOutput(args ...string) (status int, out, messages string) {
	var stderr strings.Builder
	command := exec.Command("gaitkey", args...)
	command.Stderr = &stderr
	stdout, _ := command.Output()
	return command.ProcessState.ExitCode(), string(stdout), stderr.String()
}

func TestPublishedLayoutsReadAndUnlock(t *testing.T) {
	dir, work := testenv.Shared(t, "layouts"), t.TempDir()
	f, err := os.Open(filepath.Join(dir, "expected.csv"))
	require.NoError(t, err)
	defer f.Close()
	_, rows, err := table.ReadColumns(f, []string{"path", "flags", "refusal", "seconds", "median_acc", "gyro", "verdict"})
	require.NoError(t, err)
	require.NotEmpty(t, rows)

	recordFlags := func(gyro string) []string {
		return []string{"--secret", filepath.Join(work, "secret"), "--record", filepath.Join(work, gyro)}
	}
	keys := map[string]string{}
	for gyro, flags := range map[string][]string{"true": nil, "false": {"--no-gyro"}} {
		status, key, messages := gaitkeyOutput(append(append([]string{"enroll", filepath.Join(dir, "source.csv.gz")}, recordFlags(gyro)...), flags...)...)
		require.Zero(t, status, messages)
		keys[gyro] = key
	}
	for _, row := range rows {
		walk := append(strings.Fields(row.Cells[1]), filepath.Join(dir, row.Cells[0]))
		refusal, gyro, verdict := row.Cells[2], row.Cells[5], row.Cells[6]
		t.Run(row.Cells[0], func(t *testing.T) {
			status, out, messages := gaitkeyOutput(append([]string{"inspect", "--json"}, walk...)...)
			if refusal != "" {
				assert.Equal(t, 2, status)
				assert.Contains(t, strings.ReplaceAll(messages, row.Cells[0], ""), refusal)
				return
			}
			require.Zero(t, status, messages)
			var got inspection
			require.NoError(t, json.Unmarshal([]byte(out), &got))
			seconds, _ := strconv.ParseFloat(row.Cells[3], 64)
			medianAcc, _ := strconv.ParseFloat(row.Cells[4], 64)
			assert.InEpsilon(t, seconds, got.Seconds, 0.01)
			assert.InEpsilon(t, medianAcc, got.MedianAcc, 0.01)
			assert.Equal(t, gyro, strconv.FormatBool(got.Gyro))

			switch {
			case verdict == "":
				status, key, messages := gaitkeyOutput(append(append([]string{"unlock"}, walk...), recordFlags(gyro)...)...)
				require.Zero(t, status, messages)
				assert.Equal(t, keys[gyro], key)
			case verdict == "sound":
				assert.True(t, got.EnrollsGyro)
				assert.NotContains(t, strings.Join(got.Checks, "")+got.Verdict, "gyroscope")
			case !got.CanEnroll:
				assert.Contains(t, got.Verdict, verdict)
			}
		})
	}
}
