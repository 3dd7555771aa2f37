// Package learned is the extractor "neural": a trained network in place of the
// aligned stride. It is a package of its own so that only its importers carry
// the weights.
//
// Pass [Default] as the extractor when enrolling and unlocking. [Train] makes a model
// from other people's walks. To load one, pass a [Recipe] to [extract.Load].
//
// # The weights file
//
// It is a safetensors file of F32 arrays. Its metadata has "format", which is
// gaitkey-network/1; "content", the architecture as JSON; and "sha256", the digest of
// the content and then of each array's bytes, in order of name. The arrays and their
// shapes are these, and each weight has a bias:
//
//	cnn.0.conv.weight, or cnn.0.acc.… and cnn.0.gyro.…        filters × (taps · channels)
//	cnn.N.conv.weight                                         taps × filters × inputs
//	cnn.N.norm.weight, .running_mean, .running_var            filters
//	lstm.CHANNEL.LAYER.weight, .recurrent                     4 · units × inputs
//	cnn.hidden.weight, cnn.output.weight, lstm.output.weight  outputs × inputs
//
// The LSTM's gates are in PyTorch's order. tools/peers/neural/model.py writes such a
// file from PyTorch, whose outputs ours match to 1e-5. Reading refuses a wrong checksum,
// values that are not finite, arrays that do not fit, a header over 4 MiB, and weights
// over 64 MiB.
package learned
