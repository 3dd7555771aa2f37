package gaitkey

import (
	"cmp"
	"fmt"
	"strings"
)

// Level is how rarely a stranger's walk may open a record.
type Level int

const (
	// Default lets in at most one stranger's attempt in 1,000.
	Default Level = iota
	// Strict aims at one in 10,000, and refuses the owner more often.
	Strict
)

var levels = map[Level]struct {
	name string
	far  float64
}{Default: {"default", 1e-3}, Strict: {"strict", 1e-4}}

// FAR returns the false accept rate that the level is calibrated to stay under,
// on average over people. It is 0 for an unknown level.
func (l Level) FAR() float64 { return levels[l].far }

func (l Level) String() string { return cmp.Or(levels[l].name, fmt.Sprintf("Level(%d)", int(l))) }

// MarshalText returns the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), l.check() }

func (l Level) check() error {
	if l.FAR() == 0 {
		return fmt.Errorf("unknown %v; use Default or Strict", l)
	}
	return nil
}

// UnmarshalText sets l from its name, in any letter case.
func (l *Level) UnmarshalText(text []byte) error {
	for known := range levels {
		if strings.EqualFold(string(text), known.String()) {
			*l = known
			return nil
		}
	}
	return fmt.Errorf("unknown level %q; use default or strict", text)
}
