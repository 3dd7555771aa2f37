// Package packed stores long lists of numbers compactly in a model's JSON, and reads the embedded files.
package packed
