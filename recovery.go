package gaitkey

import (
	"bytes"
	"crypto/rand"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gaitkey/gaitkey/internal/record/keyitem"
	"github.com/gaitkey/gaitkey/internal/secret"
	"github.com/gaitkey/gaitkey/locker"
)

const (
	recoverySize = 20 // bytes in a code: 160 bits, 32 characters
	// recoveryAlphabet is Crockford's, which has no I, L, O or U to misread.
	recoveryAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
)

// RecoveryCode is 160 random bits for the user to print or write down. It
// prints as "[redacted]"; [RecoveryCode.Reveal] gives its text.
type RecoveryCode struct {
	redacted
	bits secret.Bytes
}

// Reveal returns the code as eight groups of four characters, or "" for the zero value.
func (c RecoveryCode) Reveal() string {
	bits := c.bits.Reveal()
	defer clear(bits)
	text := base32.NewEncoding(recoveryAlphabet).AppendEncode(nil, bits)
	return string(bytes.Join(slices.Collect(slices.Chunk(text, 4)), []byte("-")))
}

// NewRecovery returns a code and a small blob that together give key back with
// no walk, PIN or Guard. The blob holds nothing of the walk and is useless
// without the code, so back it up off the device.
func NewRecovery(key Key) (code RecoveryCode, blob []byte, err error) {
	code = newRecoveryCode()
	blob, err = code.lock(key)
	if err != nil {
		return RecoveryCode{}, nil, err
	}
	return code, blob, nil
}

func newRecoveryCode() RecoveryCode { return RecoveryCode{bits: secret.Random(recoverySize)} }

// lock returns the code's part of a recovery blob for key.
func (c RecoveryCode) lock(key Key) ([]byte, error) {
	value, err := key.value()
	if err != nil {
		return nil, err
	}
	defer clear(value)
	bits := c.bits.Reveal()
	defer clear(bits)
	locked, err := locker.Lock(rand.Reader, bits, value)
	return append([]byte(keyitem.CodeHeader), locked...), err
}

// Recover returns the key of a recovery blob, given its code as the user typed
// it: letter case, spaces and dashes do not matter. To put the key under a walk
// again, enrol with it as [Options.Key].
func Recover(code string, blob []byte) (Key, error) {
	key, _, err := openBlob(code, blob)
	return key, err
}

// openBlob also returns which of the blob's codes was given.
func openBlob(code string, blob []byte) (key Key, index int, err error) {
	bits, typoErr := parseCode(code)
	defer clear(bits)
	parts := keyitem.CodesOf(blob)
	// A locker vouches for itself, so a part is tried even if its header is damaged.
	for i, part := range parts {
		value, ok := locker.Unlock(bits, part[len(keyitem.CodeHeader):])
		if ok {
			defer clear(value)
			return newKey(value), i, nil
		}
	}
	switch {
	case len(parts) == 0 || !bytes.HasPrefix(blob, []byte(keyitem.CodeHeader)):
		return Key{}, 0, fmt.Errorf("%w: it is not a whole recovery blob of a version that this release reads", ErrBadRecord)
	case typoErr != nil:
		return Key{}, 0, typoErr
	}
	return Key{}, 0, fmt.Errorf("%w: it is mistyped, or the blob is damaged or for another code", ErrBadRecoveryCode)
}

func parseCode(typed string) ([]byte, error) {
	encoding := base32.NewEncoding(recoveryAlphabet)
	groups := strings.FieldsFunc(strings.ToUpper(typed), func(r rune) bool { return unicode.In(r, unicode.White_Space, unicode.Dash) })
	typed = strings.NewReplacer("O", "0", "I", "1", "L", "1").Replace(strings.Join(groups, ""))
	bits, err := encoding.DecodeString(typed)
	if err != nil || len(bits) != recoverySize {
		clear(bits)
		return nil, fmt.Errorf("%w: it must be %d letters and digits, with no U, and %d were typed",
			ErrBadRecoveryCode, encoding.EncodedLen(recoverySize), len([]rune(typed)))
	}
	return bits, nil
}
