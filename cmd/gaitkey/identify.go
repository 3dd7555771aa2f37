package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/identify"
	"github.com/gaitkey/gaitkey/internal/classify/gallery"
	"github.com/gaitkey/gaitkey/internal/cli"
)

var groupFile = cli.Kind{Noun: "group", Start: "^GAITGRP"}

type identifyCommand struct {
	Learn string `placeholder:"FOLDER" help:"Learn the group from this folder: a sub-folder of recordings for each person."`
	Group string `placeholder:"FILE" help:"The group's file. With --learn it is written, and otherwise it is read."`
	Force bool   `help:"Replace an existing group."`
	JSON  bool   `help:"Print one JSON object."`
	cli.SecretFlag
	extractorFlags
	cli.SensorFlags
	Paths []string `arg:"" optional:"" name:"path" help:"Recordings of the walker. Several must all be of one person."`
}

func (*identifyCommand) Help() string {
	return `First learn a group from a folder, which has a sub-folder of recordings for each person, named after them. Then give a recording: the command prints the walker's name, or prints "nobody known" and exits with status 1.

With --group, the group is kept in a file, encrypted under the secret. Without it, the group is learned for this one answer. Up to 1 stranger's walk in 20 may be given a name, so do not guard anything with this command.

Examples:

	gaitkey identify --learn family --group family.group
	gaitkey identify --group family.group walk.csv
	gaitkey identify --learn family walk.csv`
}

func (cmd *identifyCommand) Run(ctx context.Context, c *cli.Console) error {
	var group *identify.Group
	extractor, err := cmd.extractor()
	switch {
	case err != nil:
		return err
	case cmd.Learn == "" && cmd.Group == "":
		return errors.New("name the people with --learn FOLDER, or a learned group with --group FILE")
	case len(cmd.Paths) == 0 && cmd.Learn == "":
		return errors.New("name a recording to identify")
	case len(cmd.Paths) == 0 && cmd.Group == "":
		return errors.New("name a recording to identify, or keep the group with --group FILE")
	case cmd.Group == "":
		group, err = cmd.learnFolder(ctx, c, extractor)
	case cmd.Learn != "":
		group, err = cmd.learnAndStore(ctx, c, extractor)
	default:
		group, err = cmd.load(ctx, extractor)
	}
	if err != nil {
		return err
	}
	if len(cmd.Paths) > 0 {
		return cmd.name(c, group)
	}
	if cmd.JSON {
		return c.JSON(struct {
			People []string `json:"people"`
		}{group.Names()})
	}
	c.Print("%s", strings.Join(group.Names(), "\n"))
	return nil
}

// learnAndStore claims the file first, so that a refusal to replace it comes before the long work.
func (cmd *identifyCommand) learnAndStore(ctx context.Context, c *cli.Console, extractor extract.Extractor) (*identify.Group, error) {
	output, err := groupFile.Claim(cmd.Group, cmd.Force)
	if err != nil {
		return nil, err
	}
	group, err := cmd.learnFolder(ctx, c, extractor)
	if err != nil {
		return nil, err
	}
	guard, err := cmd.SecretOrNew(c)
	if err != nil {
		return nil, err
	}
	stored, err := group.Seal(ctx, guard)
	if err != nil {
		return nil, err
	}
	return group, output.Write(stored)
}

func (cmd *identifyCommand) learnFolder(ctx context.Context, c *cli.Console, extractor extract.Extractor) (*identify.Group, error) {
	people, err := identify.Folder(cmd.Learn, nil)
	if err != nil {
		return nil, err
	}
	var walks []*cli.Input
	for _, p := range people {
		for i, path := range p.Paths {
			walk := &cli.Input{Path: path, Options: cmd.ReadOptions()}
			if err := walk.Open(); err != nil {
				return nil, err
			}
			walk.Close() // It opens again when it is read, so that few files are open at once.
			p.Walks[i], walks = walk, append(walks, walk)
		}
	}
	group, err := identify.Learn(ctx, people, identify.Options{Extractor: extractor, NoGyro: cmd.NoGyro, Progress: c.Progress("learning")})
	for _, walk := range walks {
		for _, dropped := range walk.Report.Dropped {
			c.Say("%s: left out %s", walk.Path, dropped)
		}
	}
	return group, err
}

func (cmd *identifyCommand) load(ctx context.Context, extractor extract.Extractor) (*identify.Group, error) {
	if extractor == nil {
		extractor = cli.Shipped("neural") // The library finds the other shipped models by itself.
	}
	stored, err := cli.ReadFile(cmd.Group, gallery.MaxSealedSize)
	if err != nil {
		return nil, fmt.Errorf("reading the group: %w; --learn FOLDER makes one", err)
	}
	secret, err := cmd.LoadSecret()
	if err != nil {
		return nil, err
	}
	group, err := identify.Unseal(ctx, secret, stored, extractor)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd.Group, err)
	}
	return group, nil
}

func (cmd *identifyCommand) name(c *cli.Console, group *identify.Group) error {
	name, err := group.IdentifyFrom(c.Walks(cmd.Paths, cmd.ReadOptions())...)
	switch {
	case err != nil && !errors.Is(err, gaitkey.ErrNoMatch):
	case cmd.JSON:
		err = errors.Join(err, c.JSON(struct {
			Known bool   `json:"known"`
			Name  string `json:"name,omitempty"`
		}{err == nil, name}))
	case err != nil:
		c.Print("nobody known")
	default:
		c.Print("%s", name)
	}
	return err
}
