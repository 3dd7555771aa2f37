package record

import (
	"bytes"
	"context"
	"crypto/cipher"
	"crypto/subtle"
	"fmt"
	"io"
	"slices"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/gaitkey/gaitkey/guard"
)

const (
	magicSize    = 7
	headerSize   = magicSize + 1 + saltSize
	sealOverhead = headerSize + chacha20poly1305.Overhead
)

// Envelope is a kind of file that is sealed under a Guard. Only its magic, a
// version and a fresh salt are in the clear.
type Envelope struct {
	Magic   string // seven letters
	Version byte   // the version to write, and the last to read; zero means 1
	Label   string // sets this kind's keys apart from every other's
	Noun    string // what errors call it
	Bad     error  // what errors about its bytes wrap
	MaxSize int
}

var recordEnvelope = Envelope{Magic: "GAITKEY", Version: version, Label: "gaitkey/1/seal", Noun: "record", Bad: ErrBad, MaxSize: MaxSize}

// Seal returns the record's bytes, to store.
func (r *Record) Seal(ctx context.Context, rand io.Reader, g guard.Guard) ([]byte, error) {
	body := r.marshal()
	defer clear(body)
	return recordEnvelope.Seal(ctx, rand, g, body)
}

// Unseal checks and parses a stored record.
func Unseal(ctx context.Context, g guard.Guard, stored []byte) (*Record, error) {
	body, err := recordEnvelope.Unseal(ctx, g, stored)
	if err != nil {
		return nil, err
	}
	return parse(body, int(stored[magicSize]))
}

// Seal returns the header and the encrypted body.
func (e Envelope) Seal(ctx context.Context, rand io.Reader, g guard.Guard, body []byte) ([]byte, error) {
	if len(body) > e.MaxSize-sealOverhead {
		return nil, fmt.Errorf("a %s holds at most %d MiB", e.Noun, e.MaxSize>>20)
	}
	var salt [saltSize]byte
	if _, err := io.ReadFull(rand, salt[:]); err != nil {
		return nil, fmt.Errorf("drawing a salt: %w", err)
	}
	header := slices.Concat([]byte(e.Magic), []byte{e.version()}, salt[:])
	aead, nonce, err := e.cipher(ctx, g, salt[:])
	if err != nil {
		return nil, err
	}
	return aead.Seal(bytes.Clone(header), nonce, body, header), nil
}

// Unseal returns the body of stored bytes, if they are whole and were sealed under g.
func (e Envelope) Unseal(ctx context.Context, g guard.Guard, stored []byte) ([]byte, error) {
	switch {
	case len(stored) == 0:
		return nil, fmt.Errorf("%w: it is empty", e.Bad)
	case len(stored) > e.MaxSize:
		return nil, fmt.Errorf("%w: it is over %d MiB", e.Bad, e.MaxSize>>20)
	case !bytes.HasPrefix(stored, []byte(e.Magic)):
		return nil, fmt.Errorf("%w: it is not a gaitkey %s", e.Bad, e.Noun)
	case len(stored) < sealOverhead:
		return nil, fmt.Errorf("%w: it is cut short", e.Bad)
	case stored[magicSize] < 1 || stored[magicSize] > e.version():
		return nil, fmt.Errorf("%w: it has format version %d, and this release reads up to version %d; upgrade gaitkey",
			e.Bad, stored[magicSize], e.version())
	}
	header := stored[:headerSize]
	aead, nonce, err := e.cipher(ctx, g, header[headerSize-saltSize:])
	if err != nil {
		return nil, err
	}
	body, err := aead.Open(nil, nonce, stored[headerSize:], header)
	if err != nil {
		return nil, fmt.Errorf("%w: it is damaged, or was made under another secret (format version %d)", e.Bad, stored[magicSize])
	}
	return body, nil
}

func (e Envelope) version() byte { return max(1, e.Version) }

// cipher returns the cipher for one salt. Each key seals once, so the nonce is zero.
func (e Envelope) cipher(ctx context.Context, g guard.Guard, salt []byte) (aead cipher.AEAD, nonce []byte, err error) {
	key, err := Derive(ctx, g, []byte(e.Label), salt)
	if err != nil {
		return nil, nil, err
	}
	defer clear(key[:])
	aead, err = chacha20poly1305.New(key[:])
	return aead, make([]byte, chacha20poly1305.NonceSize), err
}

// Derive calls the Guard on the parts, joined. Its errors wrap [guard.ErrUnavailable].
func Derive(ctx context.Context, g guard.Guard, parts ...[]byte) ([32]byte, error) {
	if g == nil {
		return [32]byte{}, fmt.Errorf("%w: none was given; pass a Secret", guard.ErrUnavailable)
	}
	input := slices.Concat(parts...)
	defer clear(input)
	out, err := g.Derive(ctx, input)
	switch {
	case err != nil:
		return [32]byte{}, fmt.Errorf("%w: %w", guard.ErrUnavailable, err)
	case subtle.ConstantTimeCompare(out[:], make([]byte, len(out))) == 1:
		// A Guard that swallows its own failure would seal under a known key.
		return out, fmt.Errorf("%w: it returned only zeros", guard.ErrUnavailable)
	}
	return out, nil
}
