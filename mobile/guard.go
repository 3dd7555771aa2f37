package mobile

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gaitkey/gaitkey"
)

// Guard is the keyed function, kept on the device, that seals a record. On
// Android it is an HMAC key in the Keystore, and on iOS a SecretGuard.
type Guard interface {
	// Derive returns 32 bytes that depend only on the input and a secret key, such
	// as HMAC-SHA-256. It must not call the Keeper or its Jobs. Only a screen lock's
	// Guard may wait for the user: the Keeper's own holds up the events, and Cancel.
	Derive(input []byte) ([]byte, error)
}

// RandomSecret returns 32 random bytes for a SecretGuard. Keep them in the Keychain.
func RandomSecret() []byte {
	secret := gaitkey.NewSecret()
	defer secret.Wipe()
	return secret.Bytes()
}

// SecretGuard is a Guard in memory: HMAC-SHA-256 under a secret.
type SecretGuard struct {
	secret gaitkey.Secret
	err    error
}

// NewSecretGuard returns the Guard of the bytes from RandomSecret. With any
// other length, each use gives CodeGuardUnavailable.
func NewSecretGuard(secret []byte) *SecretGuard {
	g := new(SecretGuard)
	g.secret, g.err = gaitkey.SecretFromBytes(secret)
	return g
}

// Derive implements Guard.
func (g *SecretGuard) Derive(input []byte) ([]byte, error) {
	g = orZero(g)
	output, err := g.secret.Derive(context.Background(), input)
	return output[:], cmp.Or(g.err, err)
}

// Close overwrites the secret.
func (g *SecretGuard) Close() { orZero(g).secret.Wipe() }

// hostGuard makes a [gaitkey.Guard] of the host's.
type hostGuard struct{ host Guard }

func (g hostGuard) Derive(_ context.Context, input []byte) (value [32]byte, err error) {
	if g.host == nil {
		return value, errors.New("the Guard is nil")
	}
	output, err := g.host.Derive(input)
	switch {
	case err != nil:
		return value, err
	case len(output) != len(value):
		return value, fmt.Errorf("the Guard returned %d bytes, and must return %d", len(output), len(value))
	}
	return [32]byte(output), nil
}
