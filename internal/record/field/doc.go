// Package field reads and writes the big-endian fields that records, their helper
// data and a Keeper's items are made of.
package field
