package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/gaitkey/gaitkey"
)

const usage = `usage:
  vault [-secret FILE] seal FILE VAULT WALK...
  vault [-secret FILE] open VAULT WALK...
  vault [-secret FILE] teach VAULT WALK...
  vault recover VAULT`

func main() {
	log.SetFlags(0)
	secretPath := ""
	if dir, err := os.UserConfigDir(); err == nil {
		secretPath = filepath.Join(dir, "gaitkey", "vault-secret")
	}
	flag.StringVar(&secretPath, "secret", secretPath, "the `file` of the device secret")
	flag.Parse()

	var output []byte
	ctx, err := context.Background(), errors.New(usage)
	switch args := flag.Args(); {
	case flag.Arg(0) == "seal" && len(args) > 3:
		err = seal(ctx, secretPath, args[1], args[2], gaitkey.Files(args[3:]...))
	case flag.Arg(0) == "open" && len(args) > 2:
		output, err = open(ctx, secretPath, args[1], gaitkey.Files(args[2:]...))
	case flag.Arg(0) == "teach" && len(args) > 2:
		err = teach(ctx, secretPath, args[1], gaitkey.Files(args[2:]...))
	case flag.Arg(0) == "recover" && len(args) == 2:
		output, err = openWithCode(args[1])
	}
	if err == nil {
		_, err = os.Stdout.Write(output)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// seal prints the recovery code, once the vault is on disk.
func seal(ctx context.Context, secretPath, plainPath, vaultPath string, walks []gaitkey.Source) error {
	plain, err := readFile(plainPath, maxPlain)
	if err != nil {
		return err
	}
	v := vault{Version: version, ID: rand.Text()}
	keeper, err := v.keeper(secretPath, true)
	if err != nil {
		return err
	}
	key, code, err := keeper.Enroll(ctx, walks, gaitkey.Options{})
	if err != nil {
		return err
	}
	defer key.Wipe()
	stored, err := keeper.Export()
	if err != nil {
		return err
	}
	v.Recovery = stored.Recovery
	if err := v.encrypt(key, plain); err != nil {
		return err
	}
	if err := writeVault(vaultPath, v); err != nil {
		return errors.Join(err, keeper.Forget(""))
	}
	log.Print("Write this recovery code down, away from the vault. It opens the vault with no walk and no secret.")
	if _, err := fmt.Println(code.Reveal()); err != nil {
		return err
	}
	return keeper.ConfirmCode(ctx, code.Reveal())
}

func open(ctx context.Context, secretPath, vaultPath string, walks []gaitkey.Source) ([]byte, error) {
	v, err := readVault(vaultPath)
	if err != nil {
		return nil, err
	}
	var key gaitkey.Key
	keeper, err := v.keeper(secretPath, false)
	if err == nil {
		key, err = keeper.Unlock(ctx, walks, gaitkey.Options{})
	}
	if err != nil {
		return nil, fmt.Errorf("%w; you can still use the recovery code", err)
	}
	defer key.Wipe()
	return v.decrypt(key)
}

// teach makes the walks open the vault on this device.
func teach(ctx context.Context, secretPath, vaultPath string, walks []gaitkey.Source) error {
	v, err := readVault(vaultPath)
	if err != nil {
		return err
	}
	keeper, err := v.keeper(secretPath, true)
	if err != nil {
		return err
	}
	key, err := keeper.Recover(ctx, askCode())
	defer key.Wipe()
	if errors.Is(err, gaitkey.ErrUnchecked) { // The vault itself can tell whether it is the right key.
		_, err = v.decrypt(key)
	}
	if err != nil {
		return err
	}
	err = keeper.Teach(ctx, key, walks, gaitkey.Options{})
	if errors.Is(err, gaitkey.ErrNotEnrolled) || errors.Is(err, gaitkey.ErrBadRecord) || errors.Is(err, gaitkey.ErrOldRecord) {
		log.Print("No record here can learn, so these walks are enrolled afresh.")
		_, _, err = keeper.Enroll(ctx, walks, gaitkey.Options{Key: key, Discard: gaitkey.Discard{Key: true}})
	}
	return err
}

// openWithCode goes without the Keeper, so that it works whatever else is lost.
func openWithCode(vaultPath string) ([]byte, error) {
	v, err := readVault(vaultPath)
	if err != nil {
		return nil, err
	}
	key, err := gaitkey.Recover(askCode(), v.Recovery)
	if err != nil {
		return nil, err
	}
	defer key.Wipe()
	return v.decrypt(key)
}

// askCode reads standard input, since other users can see an argument.
func askCode() string {
	log.Print("Recovery code:")
	lines := bufio.NewScanner(os.Stdin)
	lines.Scan() // With no line the code is empty, which Recover reports.
	return lines.Text()
}
