package record

import (
	"crypto/rand"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey/guard"
	"github.com/gaitkey/gaitkey/internal/secret"
)

func sample(tb testing.TB, g guard.Guard) (*Record, *Contents) {
	tb.Helper()
	h := Header{Scheme: "scheme", Extractor: "name/digest", Gyro: true, Cost: InsecureCost()}
	c := &Contents{Key: [KeySize]byte{1, 2, 3}, FAR: 0.001, White: true, LastID: 9}
	for i, origin := range []Origin{Taught, Enrolled, Learned} {
		c.Gaits = append(c.Gaits, Gait{ID: uint32(2*i + 1), Origin: origin, Template: []float64{0, 0, -1}, Weight: 20})
	}
	c.AsEnrolled = []Gait{{ID: 3, Template: []float64{0, 1, 0}, Weight: 120}}
	for _, name := range []string{"a", "b"} {
		c.Commitments = append(c.Commitments, Commitment{Helper: []byte("helper " + name), Message: []byte("message " + name), Anchor: []float64{1, 0}})
	}
	r, err := Lock(tb.Context(), rand.Reader, Factors{Guard: g}, h, c)
	require.NoError(tb, err)
	return r, c
}

func TestRoundTrip(t *testing.T) {
	g := guard.NewSecret()
	r, want := sample(t, g)
	stored, err := r.Seal(t.Context(), rand.Reader, g)
	require.NoError(t, err)
	require.NotContains(t, string(stored), r.Scheme)

	again, err := Unseal(t.Context(), g, stored)
	require.NoError(t, err)
	require.Equal(t, r.Header, again.Header)
	require.Equal(t, []int{3, 1, 1}, []int{again.Gaits, again.Learned, again.Taught})
	for slot, m := range want.Commitments {
		got, err := again.Unlock(t.Context(), Factors{Guard: g}, slot, m.Message)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	for _, wrong := range []string{"", "message", "message a\x00", "message b"} {
		_, err = again.Unlock(t.Context(), Factors{Guard: g}, 0, []byte(wrong))
		require.ErrorIs(t, err, ErrNoMatch)
	}

	got, err := again.UnlockWithKey(t.Context(), Factors{Guard: g}, want.Key[:])
	require.NoError(t, err)
	require.Equal(t, want, got)
	_, err = again.UnlockWithKey(t.Context(), Factors{Guard: g}, make([]byte, KeySize))
	require.ErrorIs(t, err, ErrWrongKey)
	_, err = again.UnlockWithKey(t.Context(), Factors{Guard: g, PIN: secret.New([]byte("1"))}, want.Key[:])
	require.ErrorIs(t, err, ErrNoMatch)
}

func TestTheStampChangesOnlyWithAFactorOrTheKey(t *testing.T) {
	g := guard.NewSecret()
	for name, c := range map[string]struct {
		edit    func(*Contents)
		changes bool
	}{
		"a gait":       {func(c *Contents) { c.Gaits = c.Gaits[1:] }, false},
		"a commitment": {func(c *Contents) { c.Commitments = c.Commitments[1:] }, false},
		"a factor":     {(*Contents).ForgetFactors, true},
		"the key":      {func(c *Contents) { c.Key[0]++ }, true},
	} {
		before, contents := sample(t, g)
		c.edit(contents)
		after, err := Lock(t.Context(), rand.Reader, Factors{Guard: g}, before.Header, contents)
		require.NoError(t, err)
		require.Equal(t, c.changes, before.Stamp() != after.Stamp(), name)
		require.Len(t, after.marshal(), len(before.marshal()), name)
		_, err = after.UnlockWithKey(t.Context(), Factors{Guard: g}, contents.Key[:])
		require.NoError(t, err, name)
	}
}

func TestLockerIsTiedToEveryField(t *testing.T) {
	g := guard.NewSecret()
	for i, edit := range []func(*Record){
		func(r *Record) { r.Scheme = "other" },
		func(r *Record) { r.Extractor = "" },
		func(r *Record) { r.Gyro = false },
		func(r *Record) { r.PIN = true },
		func(r *Record) { r.Slots[0].Helper[0] ^= 1 },
		func(r *Record) { r.Slots[1].Helper[0] ^= 1 },
		func(r *Record) { r.Slots = r.Slots[:1] },
		func(r *Record) { r.keyCheck[0] ^= 1 },
		func(r *Record) { r.keySlot.locked[0] ^= 1 },
		func(r *Record) { r.White = false },
		func(r *Record) { r.Taught = 0 },
		func(r *Record) { r.FAR = 0.5 },
	} {
		r, _ := sample(t, g)
		edit(r)
		_, err := r.Unlock(t.Context(), Factors{Guard: g}, 0, []byte("message a"))
		require.ErrorIs(t, err, ErrNoMatch, "edit %d", i)
	}
}

func TestEachSealHasItsOwnSalt(t *testing.T) {
	g := guard.NewSecret()
	r, _ := sample(t, g)
	a, err := r.Seal(t.Context(), rand.Reader, g)
	require.NoError(t, err)
	b, err := r.Seal(t.Context(), rand.Reader, g)
	require.NoError(t, err)
	require.Equal(t, a[:magicSize+1], b[:magicSize+1])
	for i := magicSize + 1; i+8 <= len(a); i += 8 {
		require.NotEqual(t, a[i:i+8], b[i:i+8], "at byte %d", i)
	}
}

func TestRecordCannotAskForMoreThanTheFullCost(t *testing.T) {
	g := guard.NewSecret()
	for _, cost := range []Cost{
		{64<<10 + 1, 3, 4}, {math.MaxUint32, 1, 1}, {64 << 10, 4, 4}, {64 << 10, 3, 5}, {7, 1, 1}, {8, 0, 1}, {8, 1, 0}, {8, 1, 2},
	} {
		r, _ := sample(t, g)
		r.Cost = cost
		stored, err := r.Seal(t.Context(), rand.Reader, g)
		require.NoError(t, err)
		_, err = Unseal(t.Context(), g, stored)
		require.ErrorIs(t, err, ErrBad, "%+v", cost)
	}
}

// FuzzRecord puts its input under a valid seal as well, as a thief of the secret could.
func FuzzRecord(f *testing.F) {
	g, err := guard.SecretFromBytes(make([]byte, guard.SecretSize))
	require.NoError(f, err)
	r, c := sample(f, g)
	f.Add(r.marshal())
	f.Add(c.marshal())
	f.Add([]byte("GAITKEY\x01"))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := Unseal(t.Context(), g, data)
		require.ErrorIs(t, err, ErrBad)

		if c, err := r.parseContents(data); err == nil {
			require.Len(t, c.marshal(), len(data))
		}
		if c, err := r.contentsOfVersion1(data, nil); err == nil {
			require.NotEmpty(t, c.Gaits[0].Template)
		}
		if c, err := r.contentsOfVersion2(data); err == nil {
			require.NotEmpty(t, c.Gaits[0].Template)
		}
		if _, err := parse(data, 2); err != nil {
			require.ErrorIs(t, err, ErrBad)
		}
		if _, err := parse(data, 1); err != nil {
			require.ErrorIs(t, err, ErrBad)
		}

		stored, err := recordEnvelope.Seal(t.Context(), rand.Reader, g, data)
		require.NoError(t, err)
		r, err := Unseal(t.Context(), g, stored)
		if err != nil {
			require.ErrorIs(t, err, ErrBad)
			return
		}
		require.Equal(t, data, r.marshal())
		r.Cost = InsecureCost()
		_, err = r.Unlock(t.Context(), Factors{Guard: g}, 0, []byte("another message"))
		require.ErrorIs(t, err, ErrNoMatch)
	})
}
