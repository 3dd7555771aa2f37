package main

import (
	"fmt"
	"io"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/internal/cli"
)

var templatesFile = cli.Kind{Noun: "file of templates", Start: "^GKCT"}

// maxTemplates is well over the size of any file of templates.
const maxTemplates = 1 << 20

func templatesPath(record string) string { return record + ".templates" }

// templates makes the templates, if they were asked for. write puts them beside the
// record, and is called once that is written.
func (cmd *enrollCommand) templates(key gaitkey.Key) (write func() error, err error) {
	if !cmd.Continuous {
		return func() error { return nil }, nil
	}
	output, err := templatesFile.Claim(templatesPath(cmd.Record), cmd.Force || cmd.hasKey())
	if err != nil {
		return nil, err
	}
	quiet := &cli.Console{Err: io.Discard} // The enrolment has already said what each recording lost.
	templates, err := continuous.EnrollTemplates(key, quiet.Walks(cmd.Paths, cmd.Reading(true)))
	if err != nil {
		return nil, err
	}
	return func() error {
		if err := output.Write(templates); err != nil {
			return fmt.Errorf("the record is written, and \"gaitkey unlock\" gives its key, but its templates are not: %w", err)
		}
		return nil
	}, nil
}
