package main

import (
	"context"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/cli"
)

type unlockCommand struct {
	attemptFlags
	keyOutput
}

func (*unlockCommand) Help() string {
	return `Prints the key that enroll printed, and leaves the record as it is. Walk for 20 s or more. "gaitkey refresh" does the same and also learns.

Example:

	gaitkey unlock --record me.record later.zip`
}

func (cmd *unlockCommand) Run(ctx context.Context, c *cli.Console) error {
	return cmd.unlockAndPrint(ctx, c, false)
}

func (cmd *unlockCommand) unlockAndPrint(ctx context.Context, c *cli.Console, learn bool) error {
	key, err := cmd.unlock(ctx, c, learn)
	defer key.Wipe()
	if err != nil {
		return err
	}
	return cmd.printKey(c, key)
}

type refreshCommand struct {
	unlockCommand
	Add []string `placeholder:"PATH" sep:"none" help:"Learn this walk of the owner's instead, even if it would not unlock."`
}

func (*refreshCommand) Help() string {
	return `Prints the key as unlock does, once the record has learned from the walk. Use it for every unlock, so that the record follows a gait that drifts.

Examples:

	gaitkey refresh --record me.record today.zip
	gaitkey refresh --record me.record --add new-shoes.zip old-shoes.zip`
}

func (cmd *refreshCommand) Run(ctx context.Context, c *cli.Console) error {
	if len(cmd.Add) == 0 {
		return cmd.unlockAndPrint(ctx, c, true)
	}
	owner := ownerFlags{RecordFlags: cmd.RecordFlags, SensorFlags: cmd.SensorFlags, Paths: cmd.Paths}
	return owner.asOwner(ctx, c, "", func(k cli.Credentials, key gaitkey.Key) error {
		if err := k.Teach(ctx, key, c.Walks(cmd.Add, cmd.ReadOptions()), k.Options); err != nil {
			return err
		}
		return cmd.printKey(c, key)
	})
}
