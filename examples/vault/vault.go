package main

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"

	"github.com/gaitkey/gaitkey"
)

// vault is stored as JSON. With the recovery code it needs no other file.
type vault struct {
	Version int `json:"vault"`
	// ID finds the vault's Keeper, wherever the file has moved.
	ID         string `json:"id"`
	Recovery   []byte `json:"recovery"`
	Ciphertext []byte `json:"ciphertext"`
	// Record is what version 1 has in place of an ID and a Keeper.
	Record []byte `json:"record,omitempty"`
}

const version = 2

// keeper returns the vault's Keeper on this device, which is empty before a seal.
// With createSecret, a device that has no secret gets one.
func (v vault) keeper(secretPath string, createSecret bool) (*gaitkey.Keeper, error) {
	secret, err := readSecret(secretPath, createSecret)
	if err != nil {
		return nil, err
	}
	// The hash keeps a vault from naming a folder of its own choice.
	name := sha256.Sum256(append([]byte(v.ID), v.Record...))
	keeper := gaitkey.NewKeeper(secret, gaitkey.Dir(fmt.Sprintf("%s-keepers/%x", secretPath, name[:16])))
	keeper.Warn = func(err error) { log.Print(err) }
	if v.Recovery == nil {
		return keeper, nil
	}
	// The vault may be of version 1, or from another computer.
	err = keeper.Adopt(gaitkey.Stored{Record: v.Record, Recovery: v.Recovery})
	if err != nil && !errors.Is(err, gaitkey.ErrEnrolled) {
		return nil, err
	}
	return keeper, nil
}

func (v *vault) encrypt(key gaitkey.Key, plain []byte) error {
	aead, err := cipherOf(key)
	if err != nil {
		return err
	}
	v.Ciphertext = aead.Seal(nil, nil, plain, nil)
	return nil
}

func (v vault) decrypt(key gaitkey.Key) ([]byte, error) {
	aead, err := cipherOf(key)
	if err != nil {
		return nil, err
	}
	plain, err := aead.Open(nil, nil, v.Ciphertext, nil)
	if err != nil {
		return nil, errors.New("the key is right, but the vault's contents are damaged")
	}
	return plain, nil
}

// cipherOf uses a sub-key, which leaves the gait key free for other purposes.
func cipherOf(key gaitkey.Key) (cipher.AEAD, error) {
	sub := key.Derive("vault/1/contents")
	defer sub.Wipe()
	block, err := aes.NewCipher(sub.Bytes())
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
