package gaitkey_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
)

// In these examples sources and walks return simulated recordings. An app passes
// gaitkey.Files, or sensor events.
func Example() {
	ctx := context.Background()
	keeper := gaitkey.NewKeeper(gaitkey.NewSecret(), new(gaitkey.Memory))
	key, code, err := keeper.Enroll(ctx, sources(owner, 0, 60), gaitkey.Options{})
	if err != nil {
		log.Fatal(err)
	}
	printed := code.Reveal()
	check(keeper.ConfirmCode(ctx, printed)) // once the user has written it down

	// A bad day: the walk fails, the user falls back, and the record learns that walk.
	var failed gaitkey.Evidence
	_, err = keeper.Unlock(ctx, sources(otherTrousers, 1, 20), gaitkey.Options{Evidence: &failed})
	fmt.Println(errors.Is(err, gaitkey.ErrNoMatch))
	recovered, err := keeper.Recover(ctx, printed)
	if err != nil {
		log.Fatal(err)
	}
	if err := keeper.Teach(ctx, recovered, failed.Walks(), gaitkey.Options{}); err != nil {
		log.Fatal(err)
	}

	again, err := keeper.Unlock(ctx, sources(otherTrousers, 2, 20), gaitkey.Options{})
	fmt.Println(again.Equal(key), err)
	// Output:
	// true
	// true <nil>
}

func ExampleEnroll() {
	secret := gaitkey.NewSecret()
	key, record, err := gaitkey.Enroll(secret, walks(owner, 0, 90), gaitkey.Options{})
	if err != nil {
		log.Fatal(err)
	}

	again, err := gaitkey.Unlock(secret, record, walks(owner, 1, 20), gaitkey.Options{})
	fmt.Println(again, again.Equal(key), err)

	_, err = gaitkey.Unlock(secret, record, walks(stranger, 1, 20), gaitkey.Options{})
	fmt.Println(errors.Is(err, gaitkey.ErrNoMatch))
	// Output:
	// [redacted] true <nil>
	// true
}

func ExampleKeeper_NewUnlocker() {
	ctx := context.Background()
	keeper := gaitkey.NewKeeper(gaitkey.NewSecret(), new(gaitkey.Memory))
	enrolled, _, err := keeper.Enroll(ctx, sources(owner, 0, 60), gaitkey.Options{})
	check(err)

	unlocker, err := keeper.NewUnlocker(ctx, imu.Sensors{Gyro: true}, gaitkey.Options{})
	check(err)
	defer unlocker.Close()
	var key *gaitkey.Key
	for _, sample := range walks(owner, 1, 60)[0].Samples {
		key, err = unlocker.Push(sample)
		if key != nil || err != nil {
			break
		}
	}
	if key == nil && err == nil { // The events have stopped.
		key, err = unlocker.Finish()
	}
	check(err)
	fmt.Println(key.Equal(enrolled))
	// Output: true
}

func ExampleEnroller() {
	ctx := context.Background()
	keeper := gaitkey.NewKeeper(gaitkey.NewSecret(), new(gaitkey.Memory))
	enroller, err := keeper.NewEnroller(ctx, imu.Sensors{Gyro: true}, gaitkey.Options{})
	check(err)
	for n := uint64(0); enroller.Quality().Next != gaitkey.Done; n++ {
		for _, sample := range walks(owner, n, 35)[0].Samples {
			check(enroller.Push(sample))
		}
		q := enroller.Quality() // An app asks every second, and shows q.Advice.
		fmt.Println(q.Walk, "of", q.Walks, q.Next)
	}
	_, _, err = keeper.Finish(ctx, enroller)
	fmt.Println(err)
	// Output:
	// 1 of 4 repocket
	// 2 of 4 repocket
	// 3 of 4 repocket
	// 4 of 4 done
	// <nil>
}

func ExampleNewRecovery() {
	key, _, err := gaitkey.Enroll(gaitkey.NewSecret(), walks(owner, 0, 90), gaitkey.Options{})
	if err != nil {
		log.Fatal(err)
	}
	code, blob, err := gaitkey.NewRecovery(key)
	if err != nil {
		log.Fatal(err)
	}
	printed := code.Reveal()

	// The phone is lost, and the secret with it.
	recovered, err := gaitkey.Recover(printed, blob)
	fmt.Println(recovered.Equal(key), err)
	// Output: true <nil>
}

func ExampleWalkingError() {
	_, _, err := gaitkey.Enroll(gaitkey.NewSecret(), walks(owner, 0, 3), gaitkey.Options{})
	if short, ok := errors.AsType[*gaitkey.WalkingError](err); ok {
		fmt.Println(short.Found, short.Needed, short.Recorded.Round(time.Second), short.Cause == "")
	}
	// Output: 0s 15s 3s true
}
