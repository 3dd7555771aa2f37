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
// The notation is that of docs/format.md. Recovering takes time and memory linear in
// the helper data's length, plus one decoding for each probe.
//
// BCH codes are primitive and narrow-sense, with n = 2^m − 1 and α = x. The field
// polynomials for m = 2 to 10 are 0x7, 0xb, 0x13, 0x25, 0x43, 0x89, 0x11d, 0x211
// and 0x409. Bit i of a word is the coefficient of x^i, and the message is the last
// k bits. Decoding is bounded-distance, up to the largest designed t of the generator.
//
// The helper data of spherical is
//
//	2 ‖ b (1) ‖ MinCosine (float64) ‖ k (1) ‖ L (2) ‖ d (2) ‖ step (float32) ‖ Q
//
// Q has L rows of d entries, each a level l of b bits, highest bit first, with zero
// bits to fill the last byte. An entry is (2l − 2^b + 1) × step, with b from 3 to 7.
// Version 1 is 1 ‖ k ‖ L ‖ d ‖ step ‖ Q, where an entry is an int8 times the step.
// L is at most 64 and at most d. MinCosine serves only to bind further gaits alike.
//
// Its message has k bits, from 1 to 20. The code's length N is the least of 8, 16, 32
// and 64 that is at least L; m = log₂ N, and k ≤ N − 1 − m. Position i < N − 1 stands
// for the field element α^i, and position N − 1 for 0. The codeword c of the message M
// is the XOR of the rows j for which bit j of M is set:
//
//   - Row 0 is all ones.
//   - Row 1 + j, for j < m, is bit j of each position's element.
//   - Then come the BCH codes of length N − 1 with dimension k′ > m + 1, in rising
//     order. With generator g, and k″ the dimension before, each adds x^s·g(x) for s
//     from 0 to k′ − k″ − 1, with its parity in position N − 1.
//
// For a unit probe x and y = Q·x, the fit is Σ yᵢ·(−1)^cᵢ / √L over the first L
// positions. The message is the M with the greatest fit over all probes, as 4 bytes.
// Where k is 16 or more, the candidates are the best M for each value of its four
// highest bits. gaitkey first rounds y × 32703 / max(8, Σ|yᵢ|) to integers, and breaks
// ties by the earlier probe and the lower M.
//
// Under the other schemes the first probe that decodes wins, and the message is k
// bytes, each 0 or 1. The helper data of ieco is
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
