package audit

import (
	"context"
	"encoding/binary"
	"io"
	"math"

	"github.com/gaitkey/gaitkey/internal/vec"
)

const (
	// linkingPairs puts the floor of D_sys near 0.001, under the 0.0028 to be resolved.
	linkingPairs = 1 << 20
	// comparedWords is how many words of a record are compared, evenly spaced.
	comparedWords = 256
)

// attackSealed tries to link records without the secret. It seals them anew
// with the given salts until there are about as many mated pairs as asked for.
func (s *study) attackSealed(targets []*target, pairs int, salts io.Reader) Sealed {
	copies := 1 + int(math.Ceil(math.Sqrt(2*float64(pairs)/float64(len(targets)))))
	strings := make([][]bitString, len(targets))
	lengths := map[int]bool{}
	for i, t := range targets {
		lengths[len(t.stored)] = true
		for range copies {
			strings[i] = append(strings[i], wordsOf(must(t.record.Seal(context.Background(), salts, t.setup.Guard))))
		}
	}
	return Sealed{len(lengths), linkStrings(strings, 64*len(strings[0][0]), s.random("sealed pairs", 0))}
}

// wordsOf samples a record, but for its first word: the magic and the version.
func wordsOf(stored []byte) bitString {
	words := make(bitString, len(stored)/8-1)
	must(binary.Decode(stored[8:], binary.BigEndian, words))
	return vec.Spaced(words, comparedWords)
}
