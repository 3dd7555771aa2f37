package mobile

import "github.com/gaitkey/gaitkey/imu"

// PushAndroid takes a SensorEvent of TYPE_ACCELEROMETER or TYPE_GYROSCOPE, in
// Android's own units and signs. It reports whether any Job still wants events.
// An event that no sensor could give is left out.
func (k *Keeper) PushAndroid(sensorType int32, timestampNanos int64, x, y, z float32) bool {
	return k.push(func(j *Job) error {
		return j.merger.Android(int(sensorType), timestampNanos, []float32{x, y, z})
	})
}

// PushDeviceMotion is PushAndroid for a CMDeviceMotion's timestamp,
// userAcceleration (a), gravity (g) and rotationRate (r).
func (k *Keeper) PushDeviceMotion(timestamp, ax, ay, az, gx, gy, gz, rx, ry, rz float64) bool {
	sample, err := imu.CoreMotion{
		Timestamp:        timestamp,
		UserAcceleration: imu.Vec{ax, ay, az},
		Gravity:          imu.Vec{gx, gy, gz},
		RotationRate:     imu.Vec{rx, ry, rz},
	}.Sample()
	return k.push(func(j *Job) error {
		if err == nil {
			j.take(sample)
		}
		return err
	})
}

// PushAccelerometer is PushAndroid for a CMAccelerometerData's timestamp and
// acceleration. It is for a Keeper without a gyroscope.
func (k *Keeper) PushAccelerometer(timestamp, x, y, z float64) bool {
	return k.push(func(j *Job) error {
		return j.merger.AppleAccelerometer(timestamp, imu.Vec{x, y, z})
	})
}

// push gives one sensor event to every Job, and reports whether any is left.
func (k *Keeper) push(event func(*Job) error) (wanted bool) {
	k.eachJob(func(j *Job) {
		if err := event(j); err != nil {
			j.problem = err
		}
	})
	k.eachJob(func(*Job) { wanted = true }) // An observer may have started another.
	return wanted
}

// What a [Keeper] needs of its host.
const (
	// NeedNothing means that no Job is left. Stop the sensors and the ticks.
	NeedNothing int32 = 0
	// NeedEvents means to run the sensors, and to keep the phone awake.
	NeedEvents int32 = 1
	// NeedWaking means that only Watch runs, with no session, and the phone lies
	// still. Let it sleep. If a sensor can wake it when it is carried off, stop the
	// others, and call Wake when that sensor fires.
	NeedWaking int32 = 2
	// NeedSensors means that the phone lies still during a session. Let it sleep, but
	// leave the sensors on, since only they can tell that someone has picked it up.
	// The session ends once they have been silent for ten seconds.
	NeedSensors int32 = 3
)

// Tick reports progress, ends the Jobs that have timed out, and returns what the
// Keeper now needs.
func (k *Keeper) Tick() int32 {
	k.eachJob((*Job).tick)
	need := NeedNothing
	k.eachJob(func(j *Job) {
		need = NeedEvents
		if w, ok := j.task.(*watchTask); ok && len(k.jobs) == 1 {
			need = w.need()
		}
	})
	return need
}
