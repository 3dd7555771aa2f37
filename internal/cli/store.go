package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/internal/atomicfile"
	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/record/keyitem"
)

// keyItem is the name of the item in which a Keeper stores its record and recovery blob.
const keyItem = "key"

// FolderOf returns the Keeper's folder that path names, itself or by its file "key".
func FolderOf(path string) (dir gaitkey.Dir, ok bool) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return gaitkey.Dir(path), true
	}
	if filepath.Base(path) != keyItem {
		return "", false
	}
	stored, _ := atomicfile.Read(path, record.MaxSize) // Whoever reads it as a record reports the error.
	return gaitkey.Dir(filepath.Dir(path)), bytes.HasPrefix(stored, []byte(keyitem.Magic))
}

// StoreAt returns the store of a Keeper's folder, or else of a record's file. With
// a file, the recovery blob is kept at blobPath, or not at all if that is empty.
func StoreAt(path, blobPath string) gaitkey.Store {
	if dir, ok := FolderOf(path); ok {
		return dir
	}
	return recordFiles{record: path, blob: blobPath}
}

// recordFiles is a store in which the record and the recovery blob are files of
// their own. It drops all else, the count of attempts included: whoever can run a
// command can copy its files.
type recordFiles struct{ record, blob string }

// read returns both files, and the Keeper's item that they stand for.
func (f recordFiles) read() (stored, blob, item []byte, err error) {
	stored, err = atomicfile.Read(f.record, record.MaxSize)
	if err == nil && f.blob != "" {
		blob, err = atomicfile.Read(f.blob, MaxBlob)
	}
	both := keyitem.Of(stored, blob)
	return stored, blob, both.Marshal(), err
}

func (f recordFiles) Load(name string) ([]byte, error) {
	if name != keyItem {
		return nil, nil
	}
	stored, _, item, err := f.read()
	if len(stored) > 0 && !bytes.HasPrefix(stored, []byte(keyitem.RecordMagic)) {
		return nil, fmt.Errorf("%w: it is not a gaitkey record", gaitkey.ErrBadRecord)
	}
	return item, err
}

func (f recordFiles) Swap(name string, old, data []byte) (bool, error) {
	if name != keyItem {
		return true, nil
	}
	stored, blob, current, err := f.read()
	if err != nil || !bytes.Equal(current, old) {
		return false, err
	}
	item, err := keyitem.Parse(data)
	// The blob goes first, so that a kill between the two leaves a way to the key.
	if err == nil && f.blob != "" && !bytes.Equal(item.Blob(), blob) {
		err = atomicfile.Swap(f.blob, blob, item.Blob())
	}
	if err == nil && !bytes.Equal(item.Record, stored) {
		err = atomicfile.Swap(f.record, stored, item.Record)
	}
	if errors.Is(err, atomicfile.ErrChanged) {
		return false, nil
	}
	return err == nil, err
}

// Replacing returns a view of a store that has no key, so that an enrolment
// replaces whichever is there now. It replaces none that is put there meanwhile.
func Replacing(store gaitkey.Store) (gaitkey.Store, error) {
	old, err := store.Load(keyItem)
	return replacing{Store: store, old: old}, err
}

type replacing struct {
	gaitkey.Store
	old []byte
}

func (r replacing) Load(name string) ([]byte, error) {
	if name == keyItem {
		return nil, nil
	}
	return r.Store.Load(name)
}

func (r replacing) Swap(name string, old, data []byte) (bool, error) {
	if name != keyItem {
		return r.Store.Swap(name, old, data)
	}
	swapped, err := r.Store.Swap(name, r.old, data)
	if err == nil && !swapped {
		err = gaitkey.ErrChanged
	}
	return swapped, err
}
