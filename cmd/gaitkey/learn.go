package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/cli"
)

type learnCommand struct {
	cli.RecordFlags
	keyFlags
	JSON bool `help:"Print one JSON object."`
	cli.SensorFlags
	Paths []string `arg:"" name:"path" help:"Recordings of the owner. Each will open the record."`
}

func (*learnCommand) Help() string {
	return `For the day that other trousers or shoes are refused. The key or the recovery code vouches for the walk, so whoever walked in it will get in. The record's PIN is needed too. Two minutes of walking teach more than 20 s.

Example:

	gaitkey learn --record me.record --key-file code.txt new-shoes.zip`
}

func (cmd *learnCommand) Run(ctx context.Context, c *cli.Console) error {
	k, err := cmd.Load(c, "")
	if err != nil {
		return err
	}
	key, err := cmd.key(c, cmd.Record)
	if err != nil {
		return err
	}
	defer key.Wipe()
	err = k.Teach(ctx, key, c.Walks(cmd.Paths, cmd.ReadOptions()), k.Options)
	if errors.Is(err, gaitkey.ErrOldRecord) {
		return fmt.Errorf(`%w; if the key and PIN are right, use "gaitkey refresh --add" with a walk that unlocks, or "gaitkey enroll --force --key-file"`, err)
	}
	if err != nil {
		return cli.Explain(cmd.Record, err)
	}
	status, err := k.Status(ctx)
	if err != nil {
		return err
	}
	if cmd.JSON {
		return c.JSON(gaitsResult{Gaits: status.Gaits})
	}
	c.Say("%s has learned, and now has %s.", cmd.Record, countOfGaits(status.Gaits))
	return nil
}
