package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/cli"
)

// attemptFlags open a record by walking.
type attemptFlags struct {
	cli.RecordFlags
	cli.SensorFlags
	Paths []string `arg:"" name:"path" help:"Recordings of one person, which together are one attempt."`
}

// unlock returns the key. If the record is to learn, it is an error that this cannot
// be saved, though to a Keeper it is only a warning.
func (f attemptFlags) unlock(ctx context.Context, c *cli.Console, learn bool) (gaitkey.Key, error) {
	k, err := f.Load(c, "")
	if err != nil {
		return gaitkey.Key{}, err
	}
	var unsaved error
	k.Warn = func(err error) { unsaved = err }
	k.Options.NoLearning = !learn
	key, err := k.Unlock(ctx, c.Walks(f.Paths, f.ReadOptions()), k.Options)
	return key, cli.Explain(f.Record, cmp.Or(err, unsaved))
}

// ownerFlags get a record's key from a walk, or from the user.
type ownerFlags struct {
	cli.RecordFlags
	keyFlags
	cli.SensorFlags
	Paths []string `arg:"" optional:"" name:"path" help:"A walk that unlocks, in place of the key."`
}

// asOwner calls act with the record's Keeper and its key. blobPath is as for [cli.RecordFlags.Load].
func (f ownerFlags) asOwner(ctx context.Context, c *cli.Console, blobPath string, act func(cli.Credentials, gaitkey.Key) error) error {
	if f.hasKey() == (len(f.Paths) > 0) {
		return errors.New("give either a walk that unlocks, or the key or recovery code with --key-file or --ask-key")
	}
	k, err := f.Load(c, blobPath)
	if err != nil {
		return err
	}
	var key gaitkey.Key
	if f.hasKey() {
		key, err = f.key(c, f.Record)
	} else {
		// The key cannot open a record of version 1, so only such a one learns from
		// the walk, which brings it to the present version.
		status, _ := k.Status(ctx) // Unlock meets the same error.
		o := k.Options
		o.NoLearning = status.Version != 1
		key, err = k.Unlock(ctx, c.Walks(f.Paths, f.ReadOptions()), o)
	}
	if err == nil {
		defer key.Wipe()
		err = act(k, key)
	}
	if errors.Is(err, gaitkey.ErrOldRecord) {
		return fmt.Errorf("%w; this command also takes a walk in place of the key", err)
	}
	return cli.Explain(f.Record, err)
}
