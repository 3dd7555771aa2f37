// Package record is the stored format: the seal around it, a slot for each
// commitment, a slot for the key, and the locker that holds the key and the gaits.
// docs/format.md specifies the bytes of the present version.
//
// Each commitment has helper data and a message of its own. With one message for
// all, a thief of the secret could add up what each of them says about it.
//
// The package takes its randomness and the locker's cost as parameters, so that
// evaluation and test vectors run the product's own code. Its [Envelope] seals
// every other kind of file that is kept under a Guard.
//
// # Versions 1 and 2
//
// These are read, and never written. They differ from docs/format.md as follows.
//
// Version 2 has a slot for each gait, no flag 4, and templates in float32. The stamp
// uses the first slot's salt.
//
//	fields   = header ‖ n (1) ‖ n slots ‖ [Lock("gaitkey/2/key" ‖ key, first slot's message)]
//	contents = key (32) ‖ FAR (float64) ‖ least cosine (float64) ‖ d (4) ‖ a gait for each slot
//	gait     = not enrolled (1) ‖ slot key (32) ‖ [message] ‖ weight (float32) ‖ template
//	           ‖ anchor (d fractions)
//
// Version 1 has no PIN flag, and its password's label is gaitkey/1/lock. It is read as
// one gait of weight 120 with a zero anchor.
//
//	body     = header ‖ salt (32) ‖ [helper data] ‖ Lock(slot key, contents)
//	contents = key (32) ‖ FAR (float64) ‖ least cosine (float64) ‖ template (d float64)
package record
