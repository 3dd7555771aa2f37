package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/cli"
)

type enrollCommand struct {
	Record  string   `required:"" placeholder:"FILE" help:"Where to write the record: a file, or a folder for an app's Keeper."`
	Force   bool     `help:"Replace an existing record, whose key is then lost."`
	Discard []string `enum:"pin,gaits,level" placeholder:"WHAT" help:"When enrolling again under the same key, give up the old record's pin, its taught gaits or its stricter level."`
	cli.SecretFlag
	cli.PINFlags
	keyFlags
	stageFlags
	Continuous bool `help:"Also write RECORD.templates, encrypted, for \"watch --verifier direction\" or \"fused\"."`
	keyOutput
	cli.ReadFlags
	Paths []string `arg:"" name:"path" help:"Recordings of one person: files, .gz, .zip or export folders."`
}

func (*enrollCommand) Help() string {
	return `Prints the key as 64 hex digits. Record four walks of 30 s with the phone in a front trouser pocket. Put it back afresh for each, and use every pocket that you will use later. Walks that differ are kept apart, as gaits. One long walk also enrols, but is refused more often afterwards.

With --key-file or --ask-key it enrols again under that key, as after a forgotten PIN or a lost secret. The record then has only these walks and the PIN given now. To go without a PIN, or to forget gaits that were taught, say so with --discard.

Examples:

	gaitkey enroll --record me.record monday.zip tuesday.zip
	gaitkey enroll --record me.record --level strict --ask-pin walk.csv
	gaitkey enroll --record me.record --key-file code.txt --ask-pin --discard gaits walk.csv`
}

func (cmd *enrollCommand) Run(ctx context.Context, c *cli.Console) error {
	store, err := cmd.store()
	if err != nil {
		return err
	}
	o, err := cmd.options(c)
	if err != nil {
		return err
	}
	defer o.Key.Wipe()
	guard, err := cmd.SecretOrNew(c)
	if err != nil {
		return err
	}
	err = cmd.enroll(ctx, c, c.NewKeeper(guard, store), o)
	switch {
	case errors.Is(err, gaitkey.ErrEnrolled) && !cmd.hasKey():
		return fmt.Errorf("%s has a key already; --force replaces it, and it is then lost", cmd.Record)
	case errors.Is(err, gaitkey.ErrWrongKey):
		return fmt.Errorf("%s: %w; --force replaces the record, and its key is then lost", cmd.Record, gaitkey.ErrWrongKey)
	case err != nil:
		return cli.Explain(cmd.Record, err)
	}
	cmd.adviseOnRecovery(c)
	return cmd.printKey(c, o.Key)
}

// store returns where the record goes. With --force, the Keeper is not shown the old one.
func (cmd *enrollCommand) store() (gaitkey.Store, error) {
	_, inFolder := cli.FolderOf(cmd.Record)
	if !inFolder {
		// A record may be replaced under its own key, which the Keeper checks.
		if _, err := cli.Record.Claim(cmd.Record, cmd.Force || cmd.hasKey()); err != nil {
			return nil, err
		}
	}
	store := cli.StoreAt(cmd.Record, "")
	if cmd.Force || !exists(cmd.Record) {
		return cli.Replacing(store)
	}
	return store, nil
}

func (cmd *enrollCommand) options(c *cli.Console) (gaitkey.Options, error) {
	o, err := cmd.stages()
	if err != nil {
		return o, err
	}
	o.Discard = gaitkey.Discard{
		PIN:   slices.Contains(cmd.Discard, "pin"),
		Level: slices.Contains(cmd.Discard, "level"),
		Gaits: slices.Contains(cmd.Discard, "gaits"),
	}
	o.Key = gaitkey.NewKey()
	if cmd.hasKey() {
		o.Key, err = cmd.key(c, cmd.Record)
	}
	if err != nil {
		return o, err
	}
	o.PIN, err = cmd.PIN(c, true)
	return o, err
}

func (cmd *enrollCommand) enroll(ctx context.Context, c *cli.Console, keeper *gaitkey.Keeper, o gaitkey.Options) error {
	enroller, err := keeper.NewEnroller(ctx, imu.Sensors{Gyro: true}, o)
	if err != nil {
		return err
	}
	defer enroller.Close()
	err = enroller.Add(c.Walks(cmd.Paths, cmd.Reading(cmd.NoGyro))...)
	quality := enroller.Quality()
	if err := cmp.Or(err, quality.Problem); err != nil {
		return err
	}
	// The templates are made first, so that a walk which is no use for them changes no file.
	writeTemplates, err := cmd.templates(o.Key)
	if err != nil {
		return err
	}
	key, _, err := keeper.Finish(ctx, enroller)
	if err != nil {
		return err
	}
	key.Wipe()
	reportEnrolment(c, cmd.Paths, quality)
	return writeTemplates()
}

// reportEnrolment says what was left out or repaired, and which recordings make each gait.
func reportEnrolment(c *cli.Console, paths []string, q gaitkey.Quality) {
	members := map[int][]string{}
	for i, r := range q.Recordings {
		members[r.Gait] = append(members[r.Gait], paths[i])
		switch {
		case r.Problem != nil:
			c.Say("%s is left out: %v", paths[i], r.Problem)
		case r.LeftOut >= time.Second:
			c.Say("%s: %.0f s of walking unlike the rest are left out.", paths[i], r.LeftOut.Seconds())
		}
	}
	for _, note := range q.Notes {
		c.Say("Note: %s", note)
	}
	c.Say("Enrolled %s on %.0f s of walking.", countOfGaits(q.Gaits), q.Walking.Seconds())
	if q.Gaits == 1 {
		return
	}
	for gait := 1; gait <= q.Gaits; gait++ {
		c.Say("  gait %d: %s", gait, strings.Join(members[gait], ", "))
	}
	c.Say("Each gait opens the record. If one is somebody else's, enrol again without it.")
}

func (cmd *enrollCommand) adviseOnRecovery(c *cli.Console) {
	blob := cmd.blobPath(cmd.Record)
	switch {
	case !exists(blob):
		c.Say(`Some day a walk will fail. Keep the key, or make a recovery code with "gaitkey new-code".`)
	case !cmd.hasKey():
		c.Say(`%s is for an earlier key, not this one. "gaitkey new-code --force" replaces it.`, blob)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
