package papers

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/eval"
)

// The signs of random projections of two vectors differ with probability angle/π.
func TestIECODistancesFollowTheAngle(t *testing.T) {
	var walkers []keyPerson
	for _, v := range [][]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
		walkers = append(walkers, keyPerson{[][]float64{v, v}, [][]float64{v, {-v[0], -v[1], -v[2]}}})
	}
	all, err := tryOwners(t.Context(), len(walkers), func(owner int) (eval.Trials, error) { return tryIECO(walkers, owner, 2) })
	require.NoError(t, err)
	require.Equal(t, []Figure{rate("FAR", 0, 12), rate("FRR", 3, 6)}, errorRates(all))
	genuine, impostor := all.Scores()
	require.InDeltaSlice(t, []float64{1, 0, 1, 0, 1, 0}, genuine, 0.03)
	require.InDeltaSlice(t, slices.Repeat([]float64{0.5}, 12), impostor, 0.08)
}

func TestIECOTables(t *testing.T) {
	report, err := Run(t.Context(), "ieco", simulatedWalkers(3), nil)
	require.NoError(t, err)
	rates, distances := report.Tables[0].Rows[1], report.Tables[1].Rows[1]
	require.Equal(t, "φ = 2", rates.Setting)
	require.Equal(t, 2*rates.Figures[1].Of, rates.Figures[0].Of, "each attempt meets two strangers' keys")
	require.Less(t, distances.Figures[0].Value, distances.Figures[2].Value/2)

	_, err = Run(t.Context(), "ieco", simulatedWalkers(1), nil)
	require.ErrorContains(t, err, "needs 2 test people")
}
