package gaitkey

import (
	"context"
	"sync"
	"time"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/attempt"
	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// Keeper looks after one key for its whole life. It limits attempts, learns from
// each success, makes the recovery code, and saves every change atomically, in a
// [Store]. It is safe for concurrent use, once its fields are set.
type Keeper struct {
	// Clock times the limiter's waits and an [Evidence]'s life. Nil is [time.Now].
	// See [NewLimiter] for which clock to use on a phone.
	Clock func() time.Time
	// Warn, if set, hears of a failure that did not stop the call, such as an
	// unlock that could not save what it had learned.
	Warn func(error)

	door
	store Store
	// changing lets one ChangeGuard run at a time, since there is only one next.
	changing sync.Mutex

	mu    sync.Mutex // for the rest
	guard Guard
	// next takes the place of guard once the stored item says that guard, whose mark is
	// retiring, is retired. So the Keeper is right even if it never hears that the save worked.
	next     Guard
	retiring keyitem.Mark
}

// door lets package continuous start a live unlock that gives a Handle. A session
// goes on checking the walker, for which it needs the gaits.
type door = attempt.Door[func(imu.Sensors, Options) (*Unlocker, error)]

// NewKeeper returns the Keeper of the key in a store, which may be empty.
func NewKeeper(g Guard, store Store) *Keeper {
	k := &Keeper{guard: g, store: store}
	k.door = attempt.DoorTo(func(sensors imu.Sensors, o Options) (*Unlocker, error) {
		return startLiveUnlock(k.target(context.Background(), o), sensors, (*target).handle)
	})
	return k
}

// Unlock returns the key if the owner walked, as the function [Unlock] does, and
// learns from that walk.
func (k *Keeper) Unlock(ctx context.Context, walks []Source, o Options) (Key, error) {
	t := k.target(ctx, o)
	defer t.wipe()
	if err := t.openWithWalks(walks); err != nil {
		return Key{}, err
	}
	return keyOf(&t.open), nil
}

// NewUnlocker is [Keeper.Unlock] for live events. By the time that it gives the
// key, the record has learned from the walk and is saved. The context must last
// as long as the attempt.
func (k *Keeper) NewUnlocker(ctx context.Context, sensors imu.Sensors, o Options) (*KeyUnlocker, error) {
	return startLiveUnlock(k.target(ctx, o), sensors, func(t *target) *Key { return new(keyOf(&t.open)) })
}

// target returns the stored record, to be tried under the Keeper's limiter.
func (k *Keeper) target(ctx context.Context, o Options) *target {
	o.Limiter = k.limiter()
	return &target{ctx: ctx, options: o, clock: k.Clock, keeper: k}
}

func (k *Keeper) limiter() *Limiter { return &Limiter{store: k.store, now: k.Clock} }

func (k *Keeper) warn(err error) {
	if err != nil && k.Warn != nil {
		k.Warn(err)
	}
}
