package mobile

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gaitkey/gaitkey"
)

// Adopt takes over a record and a recovery blob that the app has stored itself, or
// a blob from ExportRecovery. Either may be empty. With a key in place already, it
// gives CodeEnrolled.
func (k *Keeper) Adopt(record, recoveryBlob []byte) *Result {
	return k.do(nil, func(*Result, gaitkey.Options) error {
		return k.core.Adopt(gaitkey.Stored{Record: record, Recovery: recoveryBlob})
	})
}

// Forget ends every Job and deletes all that is stored, so the key is lost but
// for backups. The host then destroys its Guards' keys; see [NameSecrets].
func (k *Keeper) Forget() *Result {
	k = orZero(k)
	k.eachJob(func(j *Job) { j.finish(errCancelled) })
	// These go first, or a crash would leave something to take over.
	for _, name := range []string{nameFallback, nameBareRecord, NameRecovery} {
		if err := k.store.set(name, nil); err != nil {
			return resultOf(err)
		}
	}
	if err := k.core.Forget(""); err != nil {
		return resultOf(err)
	}
	return resultOf(k.store.host.Save(NameSecrets, nil))
}

// takeOver gives an empty Keeper what lies beside it: a recovery blob that a
// backup has restored, or a record that the app stored before it had a Keeper.
// If one is damaged, that is only a warning, so that the user can still enrol.
func (k *Keeper) takeOver() error {
	kept, err := k.core.Export()
	// A damaged item is left to the call that follows, which may have a way round it.
	if errors.Is(err, gaitkey.ErrBadRecord) || len(kept.Record) > 0 || len(kept.Recovery) > 0 {
		return nil
	}
	record, recordErr := k.store.Load(nameBareRecord)
	blob, blobErr := k.store.Load(NameRecovery)
	if err := cmp.Or(err, recordErr, blobErr); err != nil || len(record) == 0 && len(blob) == 0 {
		return err
	}
	for _, found := range []gaitkey.Stored{{Record: record, Recovery: blob}, {Record: record}, {Recovery: blob}} {
		err := k.core.Adopt(found)
		switch {
		case errors.Is(err, gaitkey.ErrBadRecord):
			k.warn(fmt.Errorf("a file that was restored, or left by an earlier release, is no use: %w", err))
		case err == nil, errors.Is(err, gaitkey.ErrEnrolled): // Another thread may have been first.
			return k.store.set(nameBareRecord, nil)
		default:
			return err
		}
	}
	return nil
}
