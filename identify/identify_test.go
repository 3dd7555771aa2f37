package identify_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/identify"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/internal/testenv"
)

var add = flag.Bool("add", false, "write the sealed group if testdata lacks it")

func walk(walker, occasion uint64) imu.Recording {
	return sim.NewWalker(walker).Walk(sim.Options{Seed: occasion, Duration: 30 * time.Second, Sensors: imu.Sensors{Gyro: true}})
}

func person(name string, r imu.Recording) identify.Person {
	return identify.Person{Name: name, Walks: gaitkey.Recordings(r)}
}

func learn(tb testing.TB, people int, o identify.Options) *identify.Group {
	var members []identify.Person
	for i := range uint64(people) {
		members = append(members, person(fmt.Sprint("walker ", i), walk(i, 0)))
	}
	group, err := identify.Learn(tb.Context(), members, o)
	require.NoError(tb, err)
	return group
}

func TestNamesMembersAndNotStrangers(t *testing.T) {
	for _, people := range []int{1, 5} {
		group := learn(t, people, identify.Options{})
		for i, want := range group.Names() {
			for _, r := range []imu.Recording{walk(uint64(i), 1), sim.Mirror(walk(uint64(i), 2))} {
				name, err := group.Identify(r)
				require.NoError(t, err)
				assert.Equal(t, want, name)
			}
		}
		_, err := group.Identify(walk(50, 1))
		assert.ErrorIs(t, err, identify.ErrNobodyKnown)
		assert.ErrorIs(t, err, gaitkey.ErrNoMatch)
		assert.Equal(t, fmt.Sprint("a group of ", people), fmt.Sprintf("%#v", *group))
	}
}

func TestWalksThatCannotBeUsed(t *testing.T) {
	group, flat, broken := learn(t, 2, identify.Options{}), walk(0, 1), walk(0, 1)
	flat.Sensors.Gyro, broken.Samples[9].Acc[1] = false, math.NaN()
	for want, r := range map[error]imu.Recording{
		gaitkey.ErrMissingSensor:    flat,
		gaitkey.ErrBadRecording:     broken,
		gaitkey.ErrNotEnoughWalking: sim.Stand(sim.Options{Sensors: imu.Sensors{Gyro: true}}),
	} {
		_, err := group.Identify(r)
		assert.ErrorIs(t, err, want)
	}
	name, err := learn(t, 2, identify.Options{NoGyro: true}).Identify(flat)
	require.NoError(t, err)
	assert.Equal(t, "walker 0", name)
}

func TestPeopleWhoCannotBeLearned(t *testing.T) {
	good := person("a", walk(0, 0))
	for want, people := range map[string][]identify.Person{
		"this one has 0":        nil,
		"this one has 501":      make([]identify.Person, 501),
		`"A" is named twice`:    {good, {Name: "A"}},
		"text on one line":      {{Name: "b\nc"}},
		"b: not enough walking": {good, person("b", sim.Stand(sim.Options{}))},
		"c: not enough walking": {{Name: "c"}, good},
	} {
		_, err := identify.Learn(t.Context(), people, identify.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestAMemberIsNotNamedInARefusedCondition(t *testing.T) {
	group := learn(t, 2, identify.Options{})
	carried := func(at sim.Position) imu.Recording {
		return sim.NewWalker(1).Walk(sim.Options{Duration: 30 * time.Second, Position: at, Sensors: imu.Sensors{Gyro: true}})
	}
	for name, r := range map[string]imu.Recording{
		"in a hand":            carried(sim.Hand),
		"on a wrist":           carried(sim.Wrist),
		"at 12 Hz":             fault.Decimate(walk(1, 1), 12),
		"a gyroscope of zeros": fault.ReplaceGyro(walk(1, 1), func(imu.Sample) imu.Vec { return imu.Vec{} }),
	} {
		_, err := group.Identify(r)
		assert.True(t, gaitkey.IsUnusable(err), "%s: %v", name, err)
	}
	_, err := identify.Learn(t.Context(), []identify.Person{person("a", carried(sim.Wrist))}, identify.Options{})
	assert.ErrorIs(t, err, gaitkey.ErrUnsupportedPosition)
}

func TestAGroupWithAStuckGyroscopeUsesTheAccelerometer(t *testing.T) {
	stuck := func(r imu.Recording) imu.Recording {
		return fault.ReplaceGyro(r, func(imu.Sample) imu.Vec { return imu.Vec{} })
	}
	group, err := identify.Learn(t.Context(), []identify.Person{person("a", walk(0, 0)), person("b", stuck(walk(1, 0)))}, identify.Options{})
	require.NoError(t, err)
	name, err := group.Identify(stuck(walk(1, 1)))
	require.NoError(t, err)
	assert.Equal(t, "b", name)
}

func TestAGroupWithoutAGyroscopeIfOneWalkHasNone(t *testing.T) {
	flat := walk(1, 0)
	flat.Sensors.Gyro = false
	group, err := identify.Learn(t.Context(), []identify.Person{person("a", walk(0, 0)), person("b", flat)}, identify.Options{})
	require.NoError(t, err)
	name, err := group.Identify(flat)
	require.NoError(t, err)
	assert.Equal(t, "b", name)
}

func TestAGroupThatWasNeverLearned(t *testing.T) {
	var group identify.Group
	assert.Empty(t, group.Names())
	_, err := group.Identify(walk(0, 0))
	assert.ErrorContains(t, err, "empty")
	_, err = group.Seal(t.Context(), gaitkey.NewSecret())
	assert.ErrorContains(t, err, "empty")
	_, err = identify.Learn(t.Context(), []identify.Person{{Name: "a", Walks: []gaitkey.Source{nil}}}, identify.Options{})
	assert.ErrorIs(t, err, gaitkey.ErrBadRecording)
}

// renamed is the default extractor under another ID.
type renamed struct{ extract.Extractor }

func (renamed) ID() string { return "own/1" }

func TestSealedGroup(t *testing.T) {
	ctx, secret, own := t.Context(), gaitkey.NewSecret(), renamed{extract.Default()}
	for _, people := range []int{1, 3} {
		stored, err := learn(t, people, identify.Options{Extractor: own}).Seal(ctx, secret)
		require.NoError(t, err)
		assert.NotContains(t, string(stored), "walker")

		group, err := identify.Unseal(ctx, secret, stored, own)
		require.NoError(t, err)
		name, err := group.Identify(walk(uint64(people-1), 1))
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprint("walker ", people-1), name)

		_, err = identify.Unseal(ctx, secret, stored, nil)
		assert.ErrorContains(t, err, `the extractor "own/1"`)
		_, err = identify.Unseal(ctx, gaitkey.NewSecret(), stored, own)
		assert.ErrorIs(t, err, identify.ErrBadGroup)
		_, err = identify.Unseal(ctx, secret, stored[:len(stored)-1], own)
		assert.ErrorIs(t, err, identify.ErrBadGroup)
	}
}

// Another simulated walker stands for the same person in other trousers.
func TestAMemberMayHaveSeveralGaits(t *testing.T) {
	people := []identify.Person{person("a", walk(0, 0)), {Name: "b", Walks: gaitkey.Recordings(walk(1, 0), walk(2, 0))}}
	group, err := identify.Learn(t.Context(), people, identify.Options{})
	require.NoError(t, err)
	secret := gaitkey.NewSecret()
	stored, err := group.Seal(t.Context(), secret)
	require.NoError(t, err)
	group, err = identify.Unseal(t.Context(), secret, stored, nil)
	require.NoError(t, err)
	for walker, want := range []string{"a", "b", "b"} {
		name, err := group.Identify(walk(uint64(walker), 1))
		require.NoError(t, err)
		assert.Equal(t, want, name)
	}
}

// Every release must open this file.
func TestVersion1Opens(t *testing.T) {
	const path = "testdata/v1.group"
	secret, err := gaitkey.SecretFromBytes(bytes.Repeat([]byte{1}, 32))
	require.NoError(t, err)
	own := renamed{extract.Default()}
	if _, err := os.Stat(path); err != nil && *add {
		stored, err := learn(t, 2, identify.Options{Extractor: own}).Seal(t.Context(), secret)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, stored, 0o644))
	}
	stored, err := os.ReadFile(path)
	require.NoError(t, err)
	group, err := identify.Unseal(t.Context(), secret, stored, own)
	require.NoError(t, err)
	assert.Equal(t, []string{"walker 0", "walker 1"}, group.Names())
}

func TestFolderLayouts(t *testing.T) {
	dir, export := t.TempDir(), os.DirFS(filepath.Join(testenv.Root(), "testdata", "exports", "phyphox"))
	for _, path := range []string{"a/1.csv", "a/2.csv", "a/.DS_Store", "a/Thumbs.db", "b.c.CSV.gz", "README.md", "__MACOSX/x"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, path), nil, 0o644))
	}
	for _, path := range []string{"d", "e/monday", "e/tuesday"} {
		require.NoError(t, os.CopyFS(filepath.Join(dir, path), export))
	}
	found := func() map[string][]string {
		var opened []string
		people, err := identify.Folder(dir, func(path string) (imu.Recording, error) {
			opened = append(opened, filepath.ToSlash(path[len(dir)+1:]))
			return imu.Recording{}, nil
		})
		require.NoError(t, err)
		paths := map[string][]string{}
		for _, p := range people {
			assert.Equal(t, filepath.Join(dir, opened[0]), p.Paths[0])
			assert.Len(t, p.Paths, len(p.Walks))
			paths[p.Name], opened = opened[:len(p.Walks)], opened[len(p.Walks):]
		}
		return paths
	}
	assert.Equal(t, map[string][]string{"a": {"a/1.csv", "a/2.csv"}, "b.c": {"b.c.CSV.gz"}, "d": {"d"}, "e": {"e/monday", "e/tuesday"}}, found())

	index := "file,subject,use,part\na/1.csv,x,train,enroll\na/2.csv,x,train,probe\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "index.csv"), []byte(index), 0o644))
	assert.Equal(t, map[string][]string{"x": {"a/1.csv"}}, found())

	_, err := identify.Folder(t.TempDir(), imu.Open)
	assert.ErrorContains(t, err, "is empty")
	_, err = identify.Folder(filepath.Join(dir, "README.md"), imu.Open)
	assert.ErrorContains(t, err, "sub-folder of recordings for each person")
}

func BenchmarkGroup(b *testing.B) {
	for _, people := range []int{20, 200} {
		var group *identify.Group
		b.Run(fmt.Sprint("Learn/", people), func(b *testing.B) {
			for b.Loop() {
				group = learn(b, people, identify.Options{})
			}
		})
		b.Run(fmt.Sprint("Identify/", people), func(b *testing.B) {
			r := walk(1, 1)
			for b.Loop() {
				_, _ = group.Identify(r)
			}
		})
	}
}

func Example() {
	// Here walk simulates a recording; [identify.Folder] finds real ones.
	people := []identify.Person{person("first", walk(1, 0)), person("second", walk(2, 0))}
	group, err := identify.Learn(context.Background(), people, identify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(group.Identify(walk(2, 1)))
	_, err = group.Identify(walk(50, 1))
	fmt.Println(err)
	// Output:
	// second <nil>
	// the walk matches nobody in the group
}
