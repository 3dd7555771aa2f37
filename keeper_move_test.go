package gaitkey_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
)

func TestAKeyMovesWithItsGaitsAndItsCode(t *testing.T) {
	ctx, o := t.Context(), withPIN("2468")
	old := keep(t, new(gaitkey.Memory), o)
	require.NoError(t, old.Teach(ctx, old.key, sources(otherTrousers, 0, 20), o))
	file, err := old.MoveOut(ctx, old.key, o)
	require.NoError(t, err)
	backup, err := old.Export()
	require.NoError(t, err)
	_, err = old.MoveIn(ctx, file, old.code, o)
	require.ErrorIs(t, err, gaitkey.ErrEnrolled)

	k := &kept{Keeper: gaitkey.NewKeeper(gaitkey.NewSecret(), new(gaitkey.Memory)), key: old.key}
	require.NoError(t, k.Adopt(gaitkey.Stored{Recovery: backup.Recovery}), "the phone's backup has come first")
	for _, c := range []struct {
		file []byte
		code string
		o    gaitkey.Options
		want error
	}{
		{file, "", o, gaitkey.ErrBadRecoveryCode},
		{file, "", gaitkey.Options{PIN: o.PIN, Key: gaitkey.NewKey()}, gaitkey.ErrWrongKey},
		{file, old.code, gaitkey.Options{}, gaitkey.ErrPINNeeded},
		{file, old.code, withPIN("2469"), gaitkey.ErrWrongPIN},
		{file[:len(file)-1], old.code, o, gaitkey.ErrBadRecord},
		{file[:9], old.code, o, gaitkey.ErrBadRecord},
		{backup.Record, old.code, o, gaitkey.ErrBadRecord},
	} {
		_, err := k.MoveIn(ctx, c.file, c.code, c.o)
		require.ErrorIs(t, err, c.want)
		require.False(t, k.status(t).Enrolled)
	}

	key, err := k.MoveIn(ctx, file, old.code, o)
	require.NoError(t, err)
	require.True(t, key.Equal(old.key))
	old.secret.Wipe()
	require.True(t, k.status(t).Recoverable)
	k.opens(t, owner, o)
	k.opens(t, otherTrousers, o)
	k.refuses(t, stranger, o)
	k.recovers(t, old.code)
}

func TestMovingInNeverReplacesAnotherKeysBlob(t *testing.T) {
	ctx, old := t.Context(), keep(t, new(gaitkey.Memory), gaitkey.Options{})
	file, err := old.MoveOut(ctx, old.key, gaitkey.Options{})
	require.NoError(t, err)
	_, blob, err := gaitkey.NewRecovery(gaitkey.NewKey())
	require.NoError(t, err)
	k := gaitkey.NewKeeper(gaitkey.NewSecret(), new(gaitkey.Memory))
	require.NoError(t, k.Adopt(gaitkey.Stored{Recovery: blob}))
	_, err = k.MoveIn(ctx, file, "", gaitkey.Options{Key: old.key})
	require.ErrorIs(t, err, gaitkey.ErrEnrolled)
}

func TestOneLessonIsUndoneAndTheOthersStay(t *testing.T) {
	ctx, o := t.Context(), gaitkey.Options{}
	k := keep(t, new(gaitkey.Memory), o)
	require.NoError(t, k.Teach(ctx, k.key, sources(stranger, 0, 20), o))
	require.NoError(t, k.Teach(ctx, k.key, sources(otherTrousers, 0, 20), o))
	k.opens(t, owner, o)
	gaits, err := k.Gaits(ctx, k.key, o)
	require.NoError(t, err)
	require.Equal(t, []gaitkey.Gait{{ID: 1, Origin: gaitkey.Enrolled}, {ID: 3, Origin: gaitkey.Taught}, {ID: 2, Origin: gaitkey.Taught}}, gaits)

	require.NoError(t, k.DropGait(ctx, k.key, 2, o))
	k.refuses(t, stranger, o)
	k.opens(t, otherTrousers, o)
	require.ErrorIs(t, k.DropGait(ctx, k.key, 2, o), gaitkey.ErrNoGait)
	require.ErrorIs(t, k.DropGait(ctx, k.key, 1, o), gaitkey.ErrLastGait)
	k.opens(t, owner, o)
}

func TestMovingInKeepsACodeThatWasMadeAfterTheFile(t *testing.T) {
	ctx, old := t.Context(), keep(t, new(gaitkey.Memory), gaitkey.Options{})
	file, err := old.MoveOut(ctx, old.key, gaitkey.Options{})
	require.NoError(t, err)
	later := old.newCode(t).Reveal()
	backup, err := old.Export()
	require.NoError(t, err)

	k := &kept{Keeper: gaitkey.NewKeeper(gaitkey.NewSecret(), new(gaitkey.Memory)), key: old.key}
	require.NoError(t, k.Adopt(gaitkey.Stored{Recovery: backup.Recovery}))
	_, err = k.MoveIn(ctx, file, old.code, gaitkey.Options{})
	require.NoError(t, err)
	require.True(t, k.backupOpens(t, old.code) && k.backupOpens(t, later))
}

func TestAFileOfAnotherKeyDoesNotClearTheCount(t *testing.T) {
	ctx, none := t.Context(), gaitkey.Options{}
	k, other := keep(t, new(gaitkey.Memory), none), keep(t, new(gaitkey.Memory), none)
	file, err := other.MoveOut(ctx, other.key, none)
	require.NoError(t, err)
	for range 5 {
		k.refuses(t, stranger, none)
	}
	_, err = k.MoveIn(ctx, file, other.code, none)
	require.ErrorIs(t, err, gaitkey.ErrEnrolled)
	require.Equal(t, 30*time.Second, k.status(t).Wait)
}
