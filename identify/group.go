package identify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/classify/gallery"
	"github.com/gaitkey/gaitkey/internal/evidence"
)

// ErrNobodyKnown is the answer to a walk that is no member's. It wraps [gaitkey.ErrNoMatch].
var ErrNobodyKnown error = strangerError{}

type strangerError struct{}

func (strangerError) Error() string { return "the walk matches nobody in the group" }
func (strangerError) Unwrap() error { return gaitkey.ErrNoMatch }

var errNoGroup = errors.New("the group is empty; Learn or Unseal returns one")

// Group is people who can be told apart. It never changes, and is safe for concurrent use.
type Group struct {
	names   []string
	gallery gallery.Gallery
}

// Names returns the members, in the order in which they were learned.
func (g *Group) Names() []string {
	return slices.Clone(g.names)
}

// String shows the size of the group, and none of its templates.
func (g Group) String() string { return fmt.Sprintf("a group of %d", len(g.names)) }

// Format prints [Group.String] under every verb.
func (g Group) Format(f fmt.State, _ rune) { _, _ = fmt.Fprint(f, g.String()) }

// Identify returns the name of the one person whose walks these are. The error
// is [ErrNobodyKnown] for a stranger, and as from [gaitkey.Unlock] for walks
// that cannot be used.
func (g *Group) Identify(walks ...imu.Recording) (name string, err error) {
	return g.IdentifyFrom(gaitkey.Recordings(walks...)...)
}

// IdentifyFrom is [Group.Identify] in constant memory.
func (g *Group) IdentifyFrom(walks ...gaitkey.Source) (name string, err error) {
	if g.names == nil {
		return "", errNoGroup
	}
	probe, err := evidence.ReadProbe(context.Background(), g.gallery.Judge(), walks)
	if err != nil {
		return "", err
	}
	defer probe.Wipe()
	member, known, err := g.gallery.Nearest(probe)
	if err != nil {
		return "", err
	}
	if !known {
		return "", ErrNobodyKnown
	}
	return g.names[member], nil
}
