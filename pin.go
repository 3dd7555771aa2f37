package gaitkey

import (
	"errors"
	"fmt"

	"golang.org/x/text/unicode/norm"

	"github.com/gaitkey/gaitkey/internal/secret"
)

// PIN is a PIN or a password. It prints as "[redacted]". The zero value is no PIN.
type PIN struct {
	redacted
	text secret.Bytes
}

// NewPIN returns the PIN for what the user typed. Letter case and spaces count;
// how a keyboard composes an accent does not (Unicode NFC). An empty text is no PIN.
func NewPIN(text string) PIN {
	if text == "" {
		return PIN{}
	}
	return PIN{text: secret.New(norm.NFC.Bytes([]byte(text)))}
}

// fits refuses no PIN where one is needed, and a PIN where none is. The error also
// matches wrong, which is what a wrong PIN would give.
func (p PIN) fits(needed bool, wrong error) error {
	switch {
	case needed && p.text.IsZero():
		return pinError{fmt.Errorf("%w; pass Options.PIN", ErrPINNeeded), wrong}
	case !needed && !p.text.IsZero():
		return pinError{errors.New("the record has no PIN, so give none"), wrong}
	}
	return nil
}

// pinError has the message of one error, and matches another too.
type pinError struct {
	error
	also error
}

func (e pinError) Unwrap() []error { return []error{e.error, e.also} }
