package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/gaitkey/gaitkey"
)

// PINFlags say where a PIN comes from. It is never an argument, which other users could read.
type PINFlags struct {
	AskPIN  bool   `name:"ask-pin" xor:"pin" help:"Prompt for a PIN."`
	PINFile string `name:"pin-file" xor:"pin" placeholder:"FILE" help:"Read a PIN from a file of one line."`
}

// PIN returns the PIN, or none if no flag names one. isNew is as for [Console.Password].
func (f PINFlags) PIN(c *Console, isNew bool) (gaitkey.PIN, error) {
	if !f.AskPIN && f.PINFile == "" {
		return gaitkey.PIN{}, nil
	}
	text, err := c.Password("PIN", f.PINFile, isNew)
	return gaitkey.NewPIN(text), err
}

// Password reads one line from a file or, if none is named, from the terminal.
//
// A new password must be one that its owner can give again: it is prompted for
// twice, and a file with more in it than meets the eye is refused. For an
// existing password such a file draws only a warning, since it may have set it.
func (c *Console) Password(name, file string, isNew bool) (string, error) {
	if file == "" {
		return c.typedPassword(name, isNew)
	}
	text, err := ReadText(file)
	if err != nil {
		return "", fmt.Errorf("reading the %s: %w", name, err)
	}
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	if len(lines) > 1 {
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	}
	if len(lines) == 0 {
		return "", fmt.Errorf("the %s is empty", name)
	}
	if len(lines) > 1 {
		return "", fmt.Errorf("%s has several lines; it must hold only the %s", file, name)
	}
	text = lines[0]
	if flaw := hiddenFlaw(text); flaw != "" {
		if isNew {
			return "", fmt.Errorf("the %s in %s %s", name, file, flaw)
		}
		c.Say("The %s in %s %s, unless the %[1]s was set that way.", name, file, flaw)
	}
	return text, nil
}

// hiddenFlaw says how text differs from what its owner would type, and the cure.
// It is empty if there is no difference.
func hiddenFlaw(text string) string {
	switch {
	case !utf8.ValidString(text), strings.ContainsAny(text, "\x00\uFFFD"):
		return "is not in UTF-8; save the file as UTF-8"
	case strings.TrimSpace(text) != text:
		return `starts or ends with a space, as "echo 1234 > file" leaves on Windows; remove the space`
	}
	return ""
}

func (c *Console) typedPassword(name string, isNew bool) (string, error) {
	text, err := c.prompt(name)
	if err != nil {
		return "", fmt.Errorf("reading the %s: %w", name, err)
	}
	if text == "" {
		return "", fmt.Errorf("the %s is empty", name)
	}
	if !isNew {
		return text, nil
	}
	again, err := c.prompt(name + " again")
	if err != nil || again != text {
		return "", errors.Join(err, fmt.Errorf("the %s was typed differently the second time", name))
	}
	return text, nil
}

func (c *Console) prompt(label string) (string, error) {
	fd, ok := Terminal(c.In)
	if !ok {
		return "", errors.New("standard input is not a terminal; give it in a file")
	}
	_, _ = fmt.Fprintf(c.Err, "%s: ", label)
	defer c.Say("")
	typed, err := term.ReadPassword(fd)
	return string(typed), err
}
