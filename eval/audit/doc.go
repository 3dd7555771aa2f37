// Package audit attacks the records that this library writes, and reports what
// each attack gains: with the device secret stolen, and without it.
//
// The victims are a set's test people, and their records are those that package
// eval leaves. Any scheme can be audited, but the attacks that read helper data know
// only the built-in ones.
//
// The attacker has the model, as many simulated walkers as they like, and the walks
// of everyone in the set but the victim. Every attack is also run on a weak control,
// where it must succeed, so that its failure elsewhere means something.
//
// A figure is what the best of these attacks achieved. A better attack may
// exist, so read a cost as an upper bound. docs/security.md explains each one.
//
// # How guessing costs are estimated
//
// The attacker tries both sides of each walk, and either takes a record's commitments
// in turns or keeps to the first. High ranks are estimated from a sample, and each
// attack's best settings are reported. Costs with pairs of commitments and with second
// records are estimated from the true message's likelihood under a Gaussian model, for
// an attacker who is told how alike the commitments are.
package audit
