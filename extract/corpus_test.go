package extract_test

import (
	"flag"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/testenv"
	"github.com/gaitkey/gaitkey/internal/vec"
)

var (
	rebuild  = flag.Bool("rebuild", false, "run the tests that train the default model again")
	crowding = flag.Bool("crowding", false, "train the networks that estimate crowding again, and write internal/check/crowding.json")
	leaveOut = flag.String("leave-out", "", "with -crowding, a set to leave out")
)

// trainingPeople returns those of the default model, in the order of the model card's command.
func trainingPeople(t *testing.T) (all []extract.Person) {
	t.Helper()
	for folder, names := range [][]string{
		{"bbmas", "brajdic", "motionsense", "santos", "wisdm"},
		{"back-pocket", "bag", "chest", "hand", "hip", "typing", "wrist"},
	} {
		for _, name := range names {
			set, err := eval.LoadSet(testenv.Shared(t, path.Join([]string{"corpus", "positions"}[folder], name)))
			require.NoError(t, err)
			all = append(all, set.Training()...)
		}
	}
	return all
}

func trainWithoutSantos(t *testing.T) *extract.Model {
	t.Helper()
	return train(t, slices.DeleteFunc(trainingPeople(t), func(p extract.Person) bool { return p.Site == "santos" }), extract.TrainOptions{})
}

func TestTheCorpusRebuildsTheShippedModel(t *testing.T) {
	if !*rebuild {
		t.Skip("it takes half a minute; pass -rebuild")
	}
	rebuilt := train(t, trainingPeople(t), extract.TrainOptions{})

	// Another processor rounds otherwise, and the shipped model did not learn from strides
	// of over 1.5 s, so what is compared is what the model does.
	for _, sensors := range []imu.Sensors{{}, withGyro} {
		var figures [2][]float64
		for i, m := range []*extract.Model{extract.Default(), rebuilt} {
			a := extract.Mean(windowsOf(t, m, walk(1, sim.Options{Sensors: sensors})))
			b := extract.Mean(windowsOf(t, m, walk(2, sim.Options{Sensors: sensors})))
			threshold, err := m.Threshold(sensors, a.Vector, 1e-3)
			require.NoError(t, err)
			figures[i] = []float64{threshold, a.Condition.Raise(), a.Weight / 17, vec.Cosine(a.Vector, b.Vector), vec.Cosine(a.Vector, b.Mirror)}
		}
		assert.InDeltaSlice(t, figures[0], figures[1], 0.02)
	}
}

func TestTheCorpusRebuildsTheCrowding(t *testing.T) {
	if !*crowding {
		t.Skip("it takes minutes; pass -crowding")
	}
	// Santos's people were recorded with a sensor strapped to the leg. The default's
	// projection has learned to keep these very people apart, so one that has not scores them.
	withoutSantos := trainWithoutSantos(t)
	var sites []extract.Site
	for _, s := range []struct {
		name  string
		share int
	}{
		{"bbmas", 11}, {"brajdic", 3}, {"motionsense", 4}, {"wisdm", 3}, {"mcgill", 1}, {"santos", 1},
	} {
		set, err := eval.LoadSet(testenv.Shared(t, "corpus", s.name))
		require.NoError(t, err)
		site := extract.Site{People: set.Training(), Model: extract.Default(), Share: s.share}
		if set.Name == "santos" {
			site.Model, site.Strapped = withoutSantos, true
		}
		if set.Name != *leaveOut {
			sites = append(sites, site)
		}
	}
	// A simulated walk has no noise above its harmonics, and would otherwise pass for a filtered
	// one. Without a gyroscope it still does: learning such walks let in more strangers behind a resonance.
	simulated := extract.Site{Model: extract.Default(), Share: 1}
	for seed := range uint64(40) {
		r := sim.NewWalker(1000 + seed).Walk(sim.Options{RateHz: 50 * float64(1+seed%2), Sensors: withGyro})
		simulated.People = append(simulated.People, extract.Person{Walks: []func() (imu.Recording, error){func() (imu.Recording, error) { return r, nil }}})
	}
	file, err := extract.FitCrowding(sites, append(sites, simulated))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("internal/check/crowding.json", file, 0o644))
}
