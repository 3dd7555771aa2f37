package main

import (
	"fmt"
	"io"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/cli"
)

var templatesFile = cli.Kind{Noun: "file of templates", Start: "^GKCT"}

// maxTemplates is well over the size of any file of templates.
const maxTemplates = 1 << 20

func templatesPath(record string) string { return record + ".templates" }

// continuousFlag asks an enrolment for the direction verifier's templates.
type continuousFlag struct {
	Continuous bool `help:"Also write RECORD.templates, encrypted, for \"watch --verifier direction\" or \"fused\"."`
}

// templates makes the templates, if they were asked for. write puts them beside the
// record, and is called once that is written.
func (f continuousFlag) templates(key gaitkey.Key, record string, force bool, paths []string, o imu.Options) (write func() error, err error) {
	if !f.Continuous {
		return func() error { return nil }, nil
	}
	output, err := templatesFile.Claim(templatesPath(record), force)
	if err != nil {
		return nil, err
	}
	quiet := &cli.Console{Err: io.Discard} // The enrolment has already said what each recording lost.
	templates, err := continuous.EnrollTemplates(key, quiet.Walks(paths, o))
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
