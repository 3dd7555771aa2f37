package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
)

func main() {
	owner, thief := sim.NewWalker(1), sim.NewWalker(2)
	keeper := gaitkey.NewKeeper(gaitkey.NewSecret(), new(gaitkey.Memory))
	enrolment := gaitkey.Recordings(owner.Walk(sim.Options{Duration: 90 * time.Second}))
	enrolled, _, err := keeper.Enroll(context.Background(), enrolment, gaitkey.Options{})
	if err != nil {
		log.Fatal(err)
	}

	monitor, err := continuous.Watch(keeper, imu.Sensors{}, continuous.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer monitor.Close()

	var clock time.Duration
	for _, scene := range []struct {
		title  string
		events imu.Recording
	}{
		{"The owner walks.", owner.Walk(sim.Options{Seed: 1})},
		{"The owner stands for a minute.", sim.Stand(sim.Options{})},
		{"A thief walks off with the phone.", thief.Walk(sim.Options{Duration: 15 * time.Second})},
		{"The owner gets it back.", owner.Walk(sim.Options{Seed: 2})},
		{"The owner falls.", sim.Fall()},
		{"The owner walks on.", owner.Walk(sim.Options{Seed: 3})},
		{"A thief carries the phone off in a hand.", thief.Walk(sim.Options{Duration: 30 * time.Second, Position: sim.Hand})},
	} {
		fmt.Println(scene.title)
		// An app pushes each sensor event as it comes, and calls Tick every second.
		for _, event := range scene.events.Samples {
			event.T += clock
			changes, err := monitor.Push(event)
			if err != nil {
				log.Fatal(err)
			}
			for _, change := range changes {
				key, _ := monitor.Key()
				fmt.Printf("  %s (%s); the app has the key: %t\n", change.State, change.Cause, key.Equal(enrolled))
			}
		}
		clock += scene.events.Duration() + 20*time.Millisecond
	}
}
