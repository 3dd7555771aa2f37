package gaitkey

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/gaitkey/gaitkey/internal/atomicfile"
	"github.com/gaitkey/gaitkey/internal/record"
)

// Store keeps a [Keeper]'s three items: "key", with the record and the recovery
// blob; "attempts", the [Limiter]'s state; and "enrolment", a saved [Enroller].
// None is secret. An item of no bytes is one that does not exist.
//
// Several Keepers, in several processes, may use one Store at once.
type Store interface {
	// Load returns an item.
	Load(name string) ([]byte, error)
	// Swap replaces an item with data if it still holds old, and reports whether it
	// did. It does all or nothing, and returns once that would survive a crash.
	Swap(name string, old, data []byte) (bool, error)
}

const (
	keyItem       = "key"
	attemptsItem  = "attempts"
	enrolmentItem = "enrolment"
)

var errNoStore = errors.New("there is no store; pass one, such as a Dir, to NewKeeper or NewLimiter")

// Dir is a [Store] in a folder, with a file for each item. It makes the folder
// when it first saves, and only its owner can read the files.
type Dir string

// Load implements [Store].
func (d Dir) Load(name string) ([]byte, error) {
	if d == "" {
		return nil, errors.New("the Dir has no path")
	}
	const room = 4 << 10 // for what an item holds beside a record
	return atomicfile.Read(filepath.Join(string(d), name), record.MaxSize+room)
}

// Swap implements [Store].
func (d Dir) Swap(name string, old, data []byte) (bool, error) {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return false, err
	}
	err := atomicfile.Swap(filepath.Join(string(d), name), old, data)
	if errors.Is(err, atomicfile.ErrChanged) {
		return false, nil
	}
	return err == nil, err
}

// Memory is a [Store] that lasts as long as the process, for tests and demos. The
// zero value is empty.
type Memory struct {
	items sync.Map // from a name to a string of the item's bytes
}

// Load implements [Store].
func (m *Memory) Load(name string) ([]byte, error) {
	item, _ := m.items.LoadOrStore(name, "")
	return []byte(item.(string)), nil
}

// Swap implements [Store].
func (m *Memory) Swap(name string, old, data []byte) (bool, error) {
	m.items.LoadOrStore(name, "")
	return m.items.CompareAndSwap(name, string(old), string(data)), nil
}

func loadItem(store Store, name string) ([]byte, error) {
	if store == nil {
		return nil, errNoStore
	}
	data, err := store.Load(name)
	if err != nil {
		return nil, fmt.Errorf("loading %q: %w", name, err)
	}
	return data, nil
}

// maxTries bounds how often a write starts again. Each lost try is another writer's success.
const maxTries = 100

// changeItem replaces an item with what edit makes of it. If another writer comes
// between, it starts again from what that one left.
func changeItem(store Store, name string, edit func(old []byte) ([]byte, error)) error {
	for range maxTries {
		old, err := loadItem(store, name)
		if err != nil {
			return err
		}
		data, err := edit(old)
		if err != nil || bytes.Equal(data, old) {
			return err
		}
		swapped, err := store.Swap(name, old, data)
		if err != nil {
			return afterFailedSwap(store, name, old, data, fmt.Errorf("saving %q: %w", name, err))
		}
		if swapped {
			return nil
		}
	}
	return ErrChanged
}

// afterFailedSwap returns nil if a Swap that gave an error has stored its data all
// the same, as when a reply is lost, so that no caller reports a change as not made.
func afterFailedSwap(store Store, name string, old, data []byte, failure error) error {
	now, err := store.Load(name)
	switch {
	case err == nil && bytes.Equal(now, data):
		return nil
	case err == nil && bytes.Equal(now, old):
		return failure
	}
	return fmt.Errorf("%w: %w", ErrUncertain, failure)
}

// setItem replaces an item, whatever it holds.
func setItem(store Store, name string, data []byte) error {
	return changeItem(store, name, func([]byte) ([]byte, error) { return data, nil })
}
