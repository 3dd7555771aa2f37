package gaitkey

import (
	"context"

	"github.com/gaitkey/gaitkey/internal/attempt"
)

// Gait is one way of walking that opens a record, such as in one pair of trousers.
type Gait struct {
	ID     GaitID `json:"id"`
	Origin Origin `json:"origin"`
}

// GaitID names a gait for as long as its record lasts. A later gait has a higher
// one, and none is used twice.
type GaitID uint32

// Origin says how a gait came into a record.
type Origin string

const (
	// Enrolled gaits are those of the enrolment's recordings.
	Enrolled Origin = "enrolled"
	// Learned gaits began with a walk that unlocked, but only narrowly.
	Learned Origin = "learned"
	// Taught gaits began with a walk that the app vouched for.
	Taught Origin = "taught"
)

// Gaits lists the record's gaits, the most recently matched first. The options carry the PIN.
func (k *Keeper) Gaits(ctx context.Context, key Key, o Options) ([]Gait, error) {
	t := k.target(ctx, o)
	defer t.wipe()
	if err := t.openWithKey(key, nil); err != nil {
		return nil, err
	}
	var gaits []Gait
	for _, g := range t.open.Contents.Gaits {
		gaits = append(gaits, Gait{ID: GaitID(g.ID), Origin: Origin(g.Origin.String())})
	}
	return gaits, nil
}

// DropGait forgets one gait, such as a lesson that was a mistake, and keeps the
// others. The last enrolled one cannot be dropped.
func (k *Keeper) DropGait(ctx context.Context, key Key, id GaitID, o Options) error {
	return k.edit(ctx, key, o, func(u *attempt.Unlocked) error {
		return u.Setup.Drop(u.Contents, uint32(id))
	}, nil)
}
