package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/cli"
)

var blobFile = cli.Kind{Noun: "recovery blob", Start: `^GAITREC[\x01-\x08]`, Loss: "its code then works only with a copy"}

type newCodeCommand struct {
	Force bool `help:"Replace the recovery code, once the new one has been printed."`
	JSON  bool `help:"Print one JSON object."`
	ownerFlags
}

func (*newCodeCommand) Help() string {
	return `Prints a recovery code, and writes the small file that it opens, the recovery blob, to RECORD.recovery. Together they give the key with no walk, PIN or secret, so write the code down, back the blob up, and keep the two apart.

Examples:

	gaitkey new-code --record me.record walk.csv
	gaitkey new-code --record me.record --key-file key.txt`
}

func (cmd *newCodeCommand) Run(ctx context.Context, c *cli.Console) error {
	if c.Discards() {
		return errors.New("standard output is closed or leads nowhere, so nobody would see the code")
	}
	blobPath := cmd.blobPath(cmd.Record)
	_, inFolder := cli.FolderOf(cmd.Record)
	if inFolder {
		blobPath = cmd.Record
	} else if _, err := blobFile.Claim(blobPath, cmd.Force); err != nil {
		return err
	}
	return cmd.asOwner(ctx, c, blobPath, func(k cli.Credentials, key gaitkey.Key) error {
		// Listing the gaits tests the PIN, which making a code does not.
		if _, err := k.Gaits(ctx, key, k.Options); err != nil {
			return err
		}
		status, err := k.Status(ctx)
		if err != nil {
			return err
		}
		if status.Recoverable && !cmd.Force {
			return fmt.Errorf("%s has a recovery code; --force replaces it", cmd.Record)
		}
		code, err := k.NewRecoveryCode(ctx, key)
		if err != nil {
			return err
		}
		// The old code goes on working unless the new one has been printed.
		if err := (secretResult{Code: code.Reveal()}).print(c, cmd.JSON); err != nil {
			return err
		}
		c.Say("Write this code down, and back up %s away from it.", blobPath)
		return k.ConfirmCode(ctx, code.Reveal())
	})
}

type recoverCommand struct {
	Record string `placeholder:"FILE" help:"The record whose key it is. It may be lost."`
	keyFlags
	cli.SecretFlag
	keyOutput
}

func (*recoverCommand) Help() string {
	return `Prints the key, given the code and its blob. It needs no walk, PIN, secret or record, but checks the key against the record if it can, and says so if it cannot.

Examples:

	gaitkey recover --record me.record --ask-key
	gaitkey recover --recovery backup/me.record.recovery --key-file code.txt`
}

func (cmd *recoverCommand) Run(ctx context.Context, c *cli.Console) error {
	if cmd.Record == "" && cmd.Recovery == "" {
		return errors.New("name the recovery blob with --recovery, or its record with --record")
	}
	key, err := cmd.key(c, cmd.Record)
	if err != nil {
		return err
	}
	defer key.Wipe()
	err = cmd.check(ctx, c, key)
	if errors.Is(err, gaitkey.ErrWrongKey) {
		return fmt.Errorf("%s: %w; for an earlier enrolment's key, pass --recovery and no --record", cmd.Record, err)
	}
	if err != nil {
		c.Say("This is the blob's key, but it has not been checked against a record: %v", err)
	}
	return cmd.printKey(c, key)
}

// check returns nil if key is the record's. Any error but [gaitkey.ErrWrongKey]
// means that it cannot tell.
func (cmd *recoverCommand) check(ctx context.Context, c *cli.Console, key gaitkey.Key) error {
	if cmd.Record == "" {
		return errors.New("--record names none")
	}
	k, err := cli.RecordFlags{Record: cmd.Record, SecretFlag: cmd.SecretFlag}.Load(c, "")
	if err != nil {
		return err
	}
	return k.Accept(ctx, key)
}
