package cli

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/atomicfile"
)

// A secret file is one line: secretPrefix and 64 hex digits.
const secretPrefix = "gaitkey-secret-1:"

// SecretFlag names the secret's file.
type SecretFlag struct {
	Secret string `placeholder:"FILE" help:"The device secret (default: gaitkey/secret in your configuration folder)."`
}

// SecretPath returns the name of the secret's file.
func (f SecretFlag) SecretPath() (string, error) {
	if f.Secret != "" {
		return f.Secret, nil
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w; name the secret's file with --secret", err)
	}
	return filepath.Join(dir, "gaitkey", "secret"), nil
}

// LoadSecret reads the secret, which must exist.
func (f SecretFlag) LoadSecret() (gaitkey.Secret, error) {
	path, err := f.SecretPath()
	if err != nil {
		return gaitkey.Secret{}, err
	}
	text, err := ReadText(path)
	if err != nil {
		return gaitkey.Secret{}, fmt.Errorf("reading the secret: %w", err)
	}
	digits, prefixed := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), secretPrefix)
	raw, err := hex.DecodeString(digits)
	defer clear(raw)
	secret, sizeErr := gaitkey.SecretFromBytes(raw)
	if !prefixed || err != nil || sizeErr != nil {
		return gaitkey.Secret{}, fmt.Errorf("%s is not a gaitkey secret, or is damaged; restore it, or remove it and enrol again", path)
	}
	return secret, nil
}

// SecretOrNew returns the secret as a Guard. A missing file is made at first
// use, so that a refused enrolment leaves nothing behind.
func (f SecretFlag) SecretOrNew(c *Console) (gaitkey.Guard, error) {
	secret, err := f.LoadSecret()
	if !errors.Is(err, os.ErrNotExist) {
		return secret, err
	}
	path, _ := f.SecretPath() // LoadSecret has just looked there.
	return lazySecret(sync.OnceValues(func() (gaitkey.Secret, error) {
		if err := createSecret(c, path); err != nil && !errors.Is(err, os.ErrExist) {
			return gaitkey.Secret{}, fmt.Errorf("making the secret: %w", err)
		}
		return f.LoadSecret()
	})), nil
}

func createSecret(c *Console, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	line := fmt.Appendf(nil, "%s%x\n", secretPrefix, gaitkey.NewSecret().Bytes())
	defer clear(line)
	if err := atomicfile.CreateInPlace(path, line); err != nil {
		return err
	}
	c.Say("Made a new secret in %s. Without it, no record made with it opens.", path)
	return nil
}

type lazySecret func() (gaitkey.Secret, error)

func (l lazySecret) Derive(ctx context.Context, input []byte) ([32]byte, error) {
	secret, err := l()
	if err != nil {
		return [32]byte{}, err
	}
	return secret.Derive(ctx, input)
}
