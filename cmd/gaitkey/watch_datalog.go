package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/cli"
)

type datalogCommand struct {
	Log string `required:"" placeholder:"FILE" help:"The file from \"gaitkey watch --data-log\"."`
	Out string `required:"" placeholder:"FOLDER" help:"Where to write session1.csv, session2.csv and so on."`
	attemptFlags
	JSON bool `help:"Print one JSON object."`
}

func (*datalogCommand) Help() string {
	return `Unlocks the record with the owner's walk, and decrypts the log with the key. It writes each session as a CSV recording, and prints the files' names. Anyone who has those recordings can unlock the record with them, so guard them as you would the key.

Example:

	gaitkey datalog --record me.record --log today.log --out today walk.csv`
}

func (cmd *datalogCommand) Run(ctx context.Context, c *cli.Console) error {
	log, err := os.Open(cmd.Log)
	if err != nil {
		return err
	}
	defer log.Close()
	key, err := cmd.unlock(ctx, c, false)
	if err != nil {
		return err
	}
	defer key.Wipe()
	if err := os.MkdirAll(cmd.Out, 0o700); err != nil {
		return err
	}
	result := struct {
		Files []string `json:"files"`
	}{[]string{}}
	for session, err := range continuous.StreamDataLog(log, key) {
		if err != nil {
			return fmt.Errorf("%s: %w", cmd.Log, err)
		}
		path := filepath.Join(cmd.Out, fmt.Sprintf("session%d.csv", len(result.Files)+1))
		written, err := writeSession(path, session)
		if err != nil {
			return err
		}
		if written {
			result.Files = append(result.Files, path)
		}
		if written && !cmd.JSON {
			c.Print("%s", path)
		}
	}
	if cmd.JSON {
		return c.JSON(result)
	}
	return nil
}

// writeSession writes the sound samples of a session to a new file, unless there are none.
// It uses no temporary file, which a kill could leave as a second copy of the walk.
func writeSession(path string, session gaitkey.Source) (written bool, err error) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return false, err
	}
	err = imu.WriteCSV(f, session.Sensors(), func(yield func(imu.Sample, error) bool) {
		for s, damage := range session.All() {
			if damage != nil || !yield(s, nil) { // the log reports its damage next
				return
			}
			written = true
		}
	})
	err = errors.Join(err, f.Sync(), f.Close())
	if err != nil || !written {
		return false, errors.Join(err, os.Remove(path))
	}
	return true, nil
}
