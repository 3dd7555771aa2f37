package main

import (
	"context"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/cli"
)

type changePINCommand struct {
	NewPINFile string `name:"new-pin-file" xor:"new" required:"" placeholder:"FILE" help:"Read the new PIN from a file of one line."`
	AskNewPIN  bool   `name:"ask-new-pin" xor:"new" required:"" help:"Prompt for the new PIN."`
	NoPIN      bool   `name:"no-pin" xor:"new" required:"" help:"Remove the PIN."`
	ownerFlags
}

func (*changePINCommand) Help() string {
	return `It takes the old PIN, if there is one, and a walk, the key or the recovery code. Copies of the old record keep the old PIN. For a forgotten PIN, enrol again with --key-file.

Examples:

	gaitkey change-pin --record me.record --ask-new-pin today.zip
	gaitkey change-pin --record me.record --ask-pin --no-pin --key-file code.txt`
}

func (cmd *changePINCommand) Run(ctx context.Context, c *cli.Console) error {
	err := cmd.asOwner(ctx, c, "", func(k cli.Credentials, key gaitkey.Key) error {
		pin, err := cli.PINFlags{AskPIN: cmd.AskNewPIN, PINFile: cmd.NewPINFile}.PIN(c, true)
		if err != nil {
			return err
		}
		return k.ChangePIN(ctx, key, pin, k.Options)
	})
	if err != nil {
		return err
	}
	if cmd.NoPIN {
		c.Say("%s now has no PIN.", cmd.Record)
	} else {
		c.Say("%s now has the new PIN.", cmd.Record)
	}
	return nil
}
