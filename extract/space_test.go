package extract_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// Records commit to their gaits in these spaces, and would not open in any others.
func TestTheShippedSpacesNeverChange(t *testing.T) {
	for path, digest := range map[string]string{
		"models/stride2.spaces.json": "7709012032bf05653f02b75ca48c256cddd5890c28e5364fdff0db7104571f71",
		"models/stride.spaces.json":  "15d6b7fe7402f5c7b38ce2e0665f4ce874ed6dd6518c7242d8fa03e295f70e68",
	} {
		file, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, digest, fmt.Sprintf("%x", sha256.Sum256(bytes.TrimSpace(file))), path)
	}
}

func TestASpaceMirrorsAsItsModelDoes(t *testing.T) {
	for _, m := range []*extract.Model{extract.Default(), extract.StrideV1Model()} {
		for _, sensors := range []imu.Sensors{{}, withGyro} {
			space, mean := m.Space(sensors), extract.Mean(windowsOf(t, m, walk(1, sim.Options{Sensors: sensors})))
			require.True(t, space.Takes(len(mean.Vector)))
			require.Greater(t, vec.Cosine(space.Mirrored(space.Apply(mean.Vector)), space.Apply(mean.Mirror)), 0.98, "%s, %+v", m.ID(), sensors)
		}
	}
	require.Nil(t, extract.StatsModel().Space(imu.Sensors{}))
}
