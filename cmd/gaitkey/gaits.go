package main

import (
	"context"
	"fmt"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/cli"
)

type gaitsCommand struct {
	Drop        *gaitkey.GaitID `xor:"drop" placeholder:"ID" help:"Forget one gait, and keep the others."`
	DropLearned bool            `xor:"drop" help:"Forget all that was learned or taught since the enrolment."`
	JSON        bool            `help:"Print one JSON object."`
	ownerFlags
}

type gaitsResult struct {
	Gaits int `json:"gaits"`
	// Learned, which counts taught gaits too, and List are known only once the record is open.
	Learned *int           `json:"learned,omitempty"`
	List    []gaitkey.Gait `json:"list,omitempty"`
}

func (*gaitsCommand) Help() string {
	return `A gait is one way of walking that opens the record, such as in one pair of trousers. A record has up to eight. The secret is enough to count them. Given the key or a walk, this lists them with the most recently used first, and can drop some. A later gait has a higher ID.

Examples:

	gaitkey gaits --record me.record
	gaitkey gaits --record me.record --key-file code.txt
	gaitkey gaits --record me.record --drop 3 --key-file code.txt`
}

func (cmd *gaitsCommand) Run(ctx context.Context, c *cli.Console) error {
	if cmd.Drop == nil && !cmd.DropLearned && !cmd.hasKey() && len(cmd.Paths) == 0 {
		return cmd.count(ctx, c)
	}
	return cmd.asOwner(ctx, c, "", func(k cli.Credentials, key gaitkey.Key) (err error) {
		switch {
		case cmd.Drop != nil:
			err = k.DropGait(ctx, key, *cmd.Drop, k.Options)
		case cmd.DropLearned:
			err = k.DropLearned(ctx, key, k.Options)
		}
		if err != nil {
			return err
		}
		gaits, err := k.Gaits(ctx, key, k.Options)
		if err != nil {
			return err
		}
		return cmd.list(c, gaits)
	})
}

func (cmd *gaitsCommand) count(ctx context.Context, c *cli.Console) error {
	k, err := cmd.Load(c, "")
	if err != nil {
		return err
	}
	status, err := k.Status(ctx)
	switch {
	case err != nil:
		return cli.Explain(cmd.Record, err)
	case !status.Enrolled:
		return cli.Explain(cmd.Record, gaitkey.ErrNotEnrolled)
	case cmd.JSON:
		return c.JSON(gaitsResult{Gaits: status.Gaits})
	}
	c.Print("%s", countOfGaits(status.Gaits))
	return nil
}

func (cmd *gaitsCommand) list(c *cli.Console, gaits []gaitkey.Gait) error {
	learned := 0
	for _, g := range gaits {
		if g.Origin != gaitkey.Enrolled {
			learned++
		}
	}
	if cmd.JSON {
		return c.JSON(gaitsResult{Gaits: len(gaits), Learned: &learned, List: gaits})
	}
	c.Print("%s: %d enrolled, %d learned", countOfGaits(len(gaits)), len(gaits)-learned, learned)
	for _, g := range gaits {
		c.Print("  gait %d: %s", g.ID, g.Origin)
	}
	return nil
}

func countOfGaits(n int) string {
	if n == 1 {
		return "1 gait"
	}
	return fmt.Sprintf("%d gaits", n)
}
