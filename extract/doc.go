// Package extract turns motion into vectors whose cosine says how alike two walks are.
//
// [Default] returns the extractor that ships with the library. It is a [Model]: a
// [Recipe] for raw features, and what [Train] has learned from labelled people,
// namely which walking is usable, which directions tell people apart, and how
// near strangers come. [Train] takes any recipe and any people, and [Load] and
// [Model.Save] keep the result in a file. An [Extractor] need not be a Model.
//
// # The model file
//
// It is JSON, of at most [MaxFileSize] bytes. Long lists are little-endian float32 in
// base64, and matrices go row by row. A model's ID holds the first 8 bytes of the
// SHA-256 of the content in compact form. The fields are these:
//
//   - format is "gaitkey-model", and version is 1, 2 or 3.
//   - recipe is the recipe's name, and weights any state that it has learned.
//   - reference is the mean stride: the real and imaginary parts of 12 harmonics, up
//     and then forward.
//   - steadiness is the 26 weights that give a window's chance of being level walking.
//   - checks, from version 2, is the gyroscope's predictor and the judges of position
//     and sensors, as extract/internal/check defines them.
//   - gate, in version 1, is limits on position. It is unused, but counts in the ID.
//   - acc and gyro are the two projections, of which gyro may be missing. Each has a
//     centre, a basis and a calibration. From version 2 it has each condition's policy,
//     and from version 3 a space: the white space of docs/format.md.
//
// The shipped stride models keep their spaces beside them, in models/*.spaces.json.
// Version 1 uses the default model's checks and models/policies.json, and its
// gyroscope's vectors stand alone.
package extract
