package mobile

import "github.com/gaitkey/gaitkey"

// Gait is one way of walking that opens the record.
type Gait struct {
	// ID stays the same as the gait learns.
	ID int32
	// Origin is "enrolled", "learned" or "taught".
	Origin string
}

// Gaits lists the record's gaits in the Result's GaitCount and Gait. The options carry the PIN.
func (k *Keeper) Gaits(opened *Result, options *Options) *Result {
	return k.do(options, func(r *Result, o gaitkey.Options) (err error) {
		r.gaits, err = k.core.Gaits(background, orZero(opened).key, o)
		return err
	})
}

// GaitCount returns how many gaits Keeper.Gaits has listed.
func (r *Result) GaitCount() int32 { return int32(len(orZero(r).gaits)) }

// Gait returns one of them, counting from 0, or nil if there is none at that index.
func (r *Result) Gait(index int32) *Gait {
	if index < 0 || index >= r.GaitCount() {
		return nil
	}
	return &Gait{ID: int32(r.gaits[index].ID), Origin: string(r.gaits[index].Origin)}
}

// Teach makes the walk of a failed unlock work from now on. That walk may be a
// thief's, so teach it only if the user says that it was theirs. The options
// carry the PIN.
func (k *Keeper) Teach(opened, failed *Result, options *Options) *Result {
	return k.do(options, func(_ *Result, o gaitkey.Options) error {
		return k.core.Teach(background, orZero(opened).key, orZero(failed).evidence.Walks(), o)
	})
}

// DropGait removes one gait, such as a mistaken lesson. The options carry the PIN.
func (k *Keeper) DropGait(opened *Result, gaitID int32, options *Options) *Result {
	return k.do(options, func(_ *Result, o gaitkey.Options) error {
		return k.core.DropGait(background, orZero(opened).key, gaitkey.GaitID(gaitID), o)
	})
}

// DropLearned keeps only the gaits that were enrolled. The options carry the PIN.
func (k *Keeper) DropLearned(opened *Result, options *Options) *Result {
	return k.do(options, func(_ *Result, o gaitkey.Options) error {
		return k.core.DropLearned(background, orZero(opened).key, o)
	})
}
