// Package scheme binds a random message to a person's vectors, so that similar
// vectors give it back. A record then locks its key under that message.
//
// [Spherical], the default, loses no accuracy to rounding and leaks least.
// A [Chain] is any row of the stages that package stage describes, your own among
// them. [IECO] and [GrayFCS] are the two papers' chains, with settings that suit
// the default extractor. The zero value of each scheme but a Chain is its default.
//
// # Helper data
//
// docs/format.md specifies that of spherical, and the notation. Recovering takes
// time and memory linear in the helper data's length, plus one decoding for each
// probe. The first probe that decodes wins, and the message is k bytes, each 0 or 1.
//
// BCH codes are primitive and narrow-sense, with n = 2^m − 1 and α = x. The field
// polynomials for m = 2 to 10 are 0x7, 0xb, 0x13, 0x25, 0x43, 0x89, 0x11d, 0x211
// and 0x409. Bit i of a word is the coefficient of x^i, and the message is the last
// k bits. Decoding is bounded-distance, up to the largest designed t of the generator.
//
// The helper data of ieco is
//
//	1 ‖ flags (1) ‖ φ (1) ‖ n (2) ‖ k (2) ‖ P ‖ n point locks
//	P = rows (2) ‖ columns (2) ‖ step (float32) ‖ rows × columns int8, row by row
//
// Flag 1 marks a user's own quantizer and flag 2 a user's own code; the ID is then
// ieco-custom. P has n·φ rows, and an entry is its int8 times the step, which is
// positive and normal. Bit j of a probe x is 1 if (P·x)ⱼ > 0. Bit i of the word is 1
// if point lock i opens with the key made of bits iφ to iφ + φ − 1, a byte for each.
// The word is decoded with BCH(n, k).
//
// The helper data of gray-fcs is
//
//	1 ‖ flags (1) ‖ b (1) ‖ n (2) ‖ k (2) ‖ dimension (2) ‖ t (2) ‖ ⌈n/b⌉ components ‖ offset (n)
//	component = shift (float64) ‖ t terms
//	term      = a feature's index (2) ‖ weight (float32), both zero if unused
//
// The flags are 1 for a user's own quantizer, 2 for a user's own code, 4 for plain
// binary in place of Gray, 8 if components count modulo 1, and 16 if vectors are
// scaled to length 1. A component's value is its shift plus the sum of weight ×
// feature. The range from 0 to 1 is cut into 2^b levels. The reading is the first n
// bits of the levels' codes, highest bit first. It is XORed with the offset, which
// has a byte for each bit, and decoded with BCH(n, k).
//
// The helper data of chain is
//
//	1 ‖ unit (1) ‖ dimension (4) ‖ check (12) ‖ states ‖ the Binding's helper data
//	check = the number of Transforms (4) ‖ the Quantizer's width (4) ‖ a reading's length (4)
//	state = rows (4) ‖ for each row, its length (4) and its values (float32)
//
// If unit is 1, a probe is first scaled to length 1. It then goes through the chain's
// Transforms, its Selection and its Levels, each with its state; a selection's is one row
// of indices. A linear transform's state is its product with the selection and the linear
// transforms that directly follow it, which have none. The reading is the Quantizer's first bits.
package scheme
