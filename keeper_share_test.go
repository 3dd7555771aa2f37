package gaitkey_test

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
)

// overtaken is a store in which another writer comes just before the first write of the key.
type overtaken struct {
	gaitkey.Store
	other func()
}

func (s *overtaken) Swap(name string, old, data []byte) (bool, error) {
	if other := s.other; name == "key" && other != nil {
		s.other = nil
		other()
	}
	return s.Store.Swap(name, old, data)
}

func TestAChangeIsMadeAgainWhereOnlyLearningCameBetween(t *testing.T) {
	ctx, none := t.Context(), gaitkey.Options{}
	k := keep(t, new(gaitkey.Memory), none)
	after := func(other func()) *gaitkey.Keeper {
		slow := gaitkey.NewKeeper(k.secret, &overtaken{Store: k.store, other: other})
		slow.Warn = k.Warn
		return slow
	}
	unlock := func() { k.opens(t, owner, gaitkey.Options{Automatic: true}) }

	require.NoError(t, after(unlock).Teach(ctx, k.key, sources(otherTrousers, 0, 20), none))
	k.opens(t, otherTrousers, none)

	var lesson []byte
	_, err := after(func() {
		require.NoError(t, k.Teach(ctx, k.key, sources(stranger, 0, 20), none))
		lesson = k.record(t)
	}).Unlock(ctx, sources(owner, 2, 20), none)
	require.NoError(t, err)
	require.NotEqual(t, lesson, k.record(t), "the unlock has learned too")
	k.opens(t, stranger, none)

	require.NoError(t, after(unlock).ChangePIN(ctx, k.key, gaitkey.NewPIN("2468"), none))
	k.opens(t, owner, withPIN("2468"))
}

func TestAnUnlockDoesNotBringBackAGaitThatWasDroppedMeanwhile(t *testing.T) {
	ctx, none := t.Context(), gaitkey.Options{}
	k := keep(t, new(gaitkey.Memory), none)
	require.NoError(t, k.Teach(ctx, k.key, sources(stranger, 0, 20), none))
	slow := gaitkey.NewKeeper(k.secret, &overtaken{Store: k.store, other: func() { require.NoError(t, k.DropLearned(ctx, k.key, none)) }})
	_, err := slow.Unlock(ctx, sources(stranger, 1, 20), none)
	require.NoError(t, err)
	k.refuses(t, stranger, none)
}

func TestAMissingPINIsNamedAtOnceAndCostsNothing(t *testing.T) {
	ctx := t.Context()
	k := keep(t, new(gaitkey.Memory), withPIN("2468"))
	for range 6 {
		_, err := k.NewUnlocker(ctx, bothSensors, gaitkey.Options{})
		require.ErrorIs(t, err, gaitkey.ErrPINNeeded)
		_, err = k.Unlock(ctx, gaitkey.Files("never read"), gaitkey.Options{})
		require.ErrorIs(t, err, gaitkey.ErrPINNeeded)
		require.ErrorIs(t, err, gaitkey.ErrNoMatch)
		require.ErrorIs(t, k.DropLearned(ctx, k.key, gaitkey.Options{}), gaitkey.ErrPINNeeded)
	}
	require.NoError(t, k.ChangePIN(ctx, k.key, gaitkey.PIN{}, withPIN("2468")))
	_, err := k.NewUnlocker(ctx, bothSensors, withPIN("2468"))
	require.ErrorContains(t, err, "has no PIN")
}

// cancelling is a source that cancels a context as its reading begins, and counts the samples taken.
type cancelling struct {
	gaitkey.Source
	cancel func()
	taken  *int
}

func (c cancelling) All() iter.Seq2[imu.Sample, error] {
	return func(yield func(imu.Sample, error) bool) {
		c.cancel()
		for s, err := range c.Source.All() {
			*c.taken++
			if !yield(s, err) {
				return
			}
		}
	}
}

func TestACancelledContextStopsEveryCall(t *testing.T) {
	k := keep(t, new(gaitkey.Memory), gaitkey.Options{})
	before := k.record(t)
	for name, call := range keeperCalls(t) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if !call.takesNoContext {
			require.ErrorIs(t, call.run(ctx, k.Keeper, &app{key: k.key, codes: []string{k.code}}), context.Canceled, name)
		}
	}
	require.Equal(t, before, k.record(t))

	ctx, cancel := context.WithCancel(t.Context())
	var taken int
	_, err := k.Unlock(ctx, []gaitkey.Source{cancelling{sources(owner, 1, 20)[0], cancel, &taken}}, gaitkey.Options{})
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, 1, taken)
}

func TestAChangeIsMadeOnceWhereOnlyACodeCameBetween(t *testing.T) {
	ctx, none := t.Context(), gaitkey.Options{}
	k := keep(t, new(gaitkey.Memory), none)
	require.NoError(t, k.Teach(ctx, k.key, sources(stranger, 0, 20), none))
	var code gaitkey.RecoveryCode
	slow := gaitkey.NewKeeper(k.secret, &overtaken{Store: k.store, other: func() { code = k.newCode(t) }})
	require.NoError(t, slow.DropGait(ctx, k.key, 2, none), "dropping it twice would give ErrNoGait")
	k.refuses(t, stranger, none)
	k.recovers(t, code.Reveal())
}

// deaf is a store that saves the key, and from then on fails until it is mended.
type deaf struct {
	gaitkey.Store
	broken bool
}

func (s *deaf) Load(name string) ([]byte, error) {
	if s.broken {
		return nil, errInjected
	}
	return s.Store.Load(name)
}

func (s *deaf) Swap(name string, old, data []byte) (bool, error) {
	swapped, err := s.Store.Swap(name, old, data)
	if name != "key" {
		return swapped, err
	}
	s.broken = true
	return false, errInjected
}

func TestAKeeperFollowsAChangeOfGuardThatItNeverHeardWasSaved(t *testing.T) {
	k := keep(t, new(gaitkey.Memory), gaitkey.Options{})
	store := &deaf{Store: k.store}
	k.Keeper = gaitkey.NewKeeper(k.secret, store)
	require.ErrorIs(t, k.ChangeGuard(t.Context(), k.key, gaitkey.NewSecret(), gaitkey.Options{}), gaitkey.ErrUncertain)
	store.broken = false
	k.opens(t, owner, gaitkey.Options{NoLearning: true})
}

func TestOfTwoChangesOfGuardAtOnceTheKeeperFollowsTheOneThatWasSaved(t *testing.T) {
	ctx, none := t.Context(), gaitkey.Options{}
	k := keep(t, new(gaitkey.Memory), none)
	// The first change is overtaken while it seals the record under its new Guard.
	second, secret := make(chan error, 1), gaitkey.NewSecret()
	overtake := sync.OnceFunc(func() {
		go func() { second <- k.ChangeGuard(ctx, k.key, gaitkey.NewSecret(), none) }()
		select {
		case err := <-second:
			second <- err
		case <-time.After(300 * time.Millisecond): // It is waiting for its turn.
		}
	})
	slow := guardFunc(func(ctx context.Context, input []byte) ([32]byte, error) {
		if bytes.HasPrefix(input, []byte("gaitkey/2/lock")) {
			overtake()
		}
		return secret.Derive(ctx, input)
	})
	err := k.ChangeGuard(ctx, k.key, slow, none)
	require.NoError(t, <-second)
	k.opens(t, owner, none)
	require.NoError(t, err)
}

func TestNoChangeIsLostAmongManyAtOnce(t *testing.T) {
	ctx, none := t.Context(), gaitkey.Options{}
	k := keep(t, new(gaitkey.Memory), none)
	var codes [3]gaitkey.RecoveryCode
	var errs [7]error
	var all sync.WaitGroup
	all.Go(func() { errs[6] = k.Teach(ctx, k.key, sources(otherTrousers, 0, 20), none) })
	for i := range codes {
		all.Go(func() { codes[i], errs[i] = k.NewRecoveryCode(ctx, k.key) })
		all.Go(func() { _, errs[3+i] = k.Unlock(ctx, sources(owner, 2, 20), none) })
	}
	all.Wait()
	require.NoError(t, errors.Join(errs[:]...))
	k.opens(t, otherTrousers, none)
	for _, code := range codes {
		require.True(t, k.backupOpens(t, code.Reveal()))
	}
}
