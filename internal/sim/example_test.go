package sim_test

import (
	"fmt"
	"time"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
)

func Example() {
	walk := sim.NewWalker(1).Walk(sim.Options{Seed: 2, Duration: 20 * time.Second, RateHz: 100, Sensors: imu.Sensors{Gyro: true}})
	fmt.Println(len(walk.Samples), len(fault.Decimate(walk, 20).Samples), walk.Duration().Round(time.Second))
	// Output: 2000 400 20s
}
