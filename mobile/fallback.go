package mobile

import (
	"cmp"
	"crypto/rand"
	"fmt"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/locker"
)

// fallbackLabel is the input to the screen lock's Guard, and names the item's format.
const fallbackLabel = "gaitkey/1/fallback"

// AllowFallback keeps a copy of the key for FallBack, under a Guard that works
// only after the system's prompt for the screen lock. Whoever can pass that prompt
// then has the key, with no walk or PIN.
func (k *Keeper) AllowFallback(opened *Result, screenLock Guard) *Result {
	return k.do(nil, func(*Result, gaitkey.Options) error {
		key := orZero(opened).key
		if err := k.core.Accept(background, key); err != nil {
			return err
		}
		secret, err := record.Derive(background, hostGuard{screenLock}, []byte(fallbackLabel))
		if err != nil {
			return err
		}
		defer clear(secret[:])
		value := key.Bytes()
		defer clear(value)
		locked, err := locker.Lock(rand.Reader, secret[:], value)
		if err != nil {
			return err
		}
		return k.store.set(nameFallback, locked)
	})
}

// ForbidFallback deletes the copy that AllowFallback made.
func (k *Keeper) ForbidFallback() *Result {
	return resultOf(orZero(k).store.set(nameFallback, nil))
}

// FallBack gives the Key from the copy that AllowFallback made, and allows
// attempts again at once. Without a copy it gives CodeNotEnrolled.
func (k *Keeper) FallBack(screenLock Guard) *Result {
	return k.do(nil, func(r *Result, _ gaitkey.Options) error {
		locked, err := k.store.Load(nameFallback)
		if err != nil || len(locked) == 0 {
			return cmp.Or(err, fmt.Errorf("%w: no fallback has been allowed; use the recovery code", gaitkey.ErrNotEnrolled))
		}
		secret, err := record.Derive(background, hostGuard{screenLock}, []byte(fallbackLabel))
		if err != nil {
			return err
		}
		defer clear(secret[:])
		// If the lock does not open, there are no bytes to make a key of.
		value, _ := locker.Unlock(secret[:], locked)
		defer clear(value)
		r.key, err = gaitkey.KeyFromBytes(value)
		if err != nil {
			return fmt.Errorf("%w: the fallback is damaged, or is for another screen lock; use the recovery code", gaitkey.ErrBadRecord)
		}
		return k.core.Accept(background, r.key)
	})
}
