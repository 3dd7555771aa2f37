package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/cli"
	"github.com/gaitkey/gaitkey/internal/record"
)

var movingFile = cli.Kind{Noun: "file for moving a key", Start: `^GAITMOV[\x01-\x08]`}

type moveOutCommand struct {
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the file."`
	Force  bool   `help:"Replace an earlier such file."`
	ownerFlags
}

func (*moveOutCommand) Help() string {
	return `Writes one file with every gait and the recovery blob, for "gaitkey move-in" on the new device. The file needs no secret, and opens only with the key or the recovery code, and the PIN if there is one. The record here stays as it is.

Example:

	gaitkey move-out --record me.record -o me.move walk.csv`
}

func (cmd *moveOutCommand) Run(ctx context.Context, c *cli.Console) error {
	output, err := movingFile.Claim(cmd.Output, cmd.Force)
	if err != nil {
		return err
	}
	return cmd.asOwner(ctx, c, cmd.blobPath(cmd.Record), func(k cli.Credentials, key gaitkey.Key) error {
		file, err := k.MoveOut(ctx, key, k.Options)
		if err != nil {
			return err
		}
		return output.Write(file)
	})
}

type moveInCommand struct {
	cli.RecordFlags
	keyFlags
	keyOutput
	File string `arg:"" help:"The file from \"gaitkey move-out\"."`
}

func (*moveInCommand) Help() string {
	return `Writes the record under this device's secret, and its recovery blob, and prints the key. It never replaces a record.

Example:

	gaitkey move-in --record me.record --ask-key me.move`
}

func (cmd *moveInCommand) Run(ctx context.Context, c *cli.Console) error {
	file, err := cli.ReadFile(cmd.File, 2*record.MaxSize)
	if err != nil {
		return err
	}
	blobPath := cmd.blobPath(cmd.Record)
	if _, err := blobFile.Claim(blobPath, true); err != nil {
		return err
	}
	o, err := cmd.Options(c)
	if err != nil {
		return err
	}
	var code string
	o.Key, code, err = cmd.keyOrCode(c)
	if err != nil {
		return err
	}
	guard, err := cmd.SecretOrNew(c)
	if err != nil {
		return err
	}
	key, err := c.NewKeeper(guard, cli.StoreAt(cmd.Record, blobPath)).MoveIn(ctx, file, code, o)
	if errors.Is(err, gaitkey.ErrEnrolled) {
		return fmt.Errorf("%s has a record already, or the recovery blob of another key; name another file", cmd.Record)
	}
	if err != nil {
		return fmt.Errorf("moving %s to %s: %w", cmd.File, cmd.Record, err)
	}
	defer key.Wipe()
	return cmd.printKey(c, key)
}
