// Gaitkey turns recorded walks into keys, and measures how well that works.
//
// Run "gaitkey help" for the commands; docs/cli.md is the reference.
//
// Results go to standard output, and messages to standard error. The exit status
// is 0 when done, 1 for a wrong walk, PIN, key or code, 2 for bad usage or an
// unreadable file, and 3 for a readable walk that cannot be used.
//
// # What inspect --json prints
//
//   - format is the app whose layout was recognised.
//   - samples is how many samples were kept, and seconds the time from the
//     accelerometer's first reading to its last.
//   - rate_hz is the mean rate outside gaps, and gaps the number of gaps over 0.3 s.
//   - gyro and orientation say whether every recording has that sensor.
//   - median_acc is the median size of the acceleration, in m/s² with gravity.
//   - walking_seconds is the walking that enrolment would use. can_enroll says whether
//     that is enough, and verdict why not.
//   - enrolls_gyro says whether enrolment would use the gyroscope, and checks what it
//     found wrong with the sensors.
//   - recognised, assumed and dropped are lists of sentences about how the files were read.
//
// # What eval --json prints
//
//   - subjects and failed_to_enroll count people.
//   - genuine and impostor count attempts, and false_rejects and false_accepts their errors.
//   - pairs counts pairs of people, and pairs_opened those with a false accept.
//     worst_pair is the pair with the highest share of them.
//   - frr, far and eer are fractions. Each has a _lower95 and an _upper95.
//
// Several sets are pooled, and sets holds each. With --life a false reject is a
// fallback, and life has the figures of the last third of the attempts.
package main
