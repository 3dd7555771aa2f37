package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gaitkey/gaitkey"
)

// maxPlain bounds the memory, since a file is encrypted whole.
const maxPlain = 256 << 20

func readFile(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d bytes", path, limit)
	}
	return data, err
}

// writeVault makes a whole file or none, and never replaces one.
func writeVault(path string, v vault) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = json.NewEncoder(f).Encode(v)
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func readVault(path string) (v vault, err error) {
	data, err := readFile(path, 2*maxPlain)
	if err != nil {
		return v, err
	}
	if err := json.Unmarshal(data, &v); err != nil || v.Version < 1 || v.Version > version {
		return v, fmt.Errorf("%s is not a vault of version %d or earlier, or is damaged", path, version)
	}
	return v, nil
}

// readSecret returns the device secret. With create, it makes one if there is none.
func readSecret(path string, create bool) (secret gaitkey.Secret, err error) {
	if create {
		folder := gaitkey.Dir(filepath.Dir(path))
		if _, err := folder.Swap(filepath.Base(path), nil, gaitkey.NewSecret().Bytes()); err != nil {
			return secret, err
		}
	}
	data, err := readFile(path, 1024)
	if err != nil {
		return secret, fmt.Errorf("reading the secret: %w", err)
	}
	defer clear(data)
	secret, err = gaitkey.SecretFromBytes(data)
	if err != nil {
		return secret, fmt.Errorf("%s: %w", path, err)
	}
	return secret, nil
}
