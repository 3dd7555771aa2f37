package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/gaitkey/gaitkey"
)

// MaxBlob is well over the size of a recovery blob.
const MaxBlob = 1 << 10

// RecordFlags name all that opens a record, but for the walk.
type RecordFlags struct {
	Record string `required:"" placeholder:"FILE" help:"The record from \"gaitkey enroll\", or the folder of an app's Keeper."`
	SecretFlag
	PINFlags
	ModelFlag
}

// Credentials are what [RecordFlags] name.
type Credentials struct {
	*gaitkey.Keeper
	Options gaitkey.Options
}

// Load returns the record's Keeper, and options with the model and the PIN. A
// record's file has its recovery blob at blobPath, which only a command that needs it gives.
func (f RecordFlags) Load(c *Console, blobPath string) (Credentials, error) {
	if _, err := os.Stat(f.Record); err != nil {
		return Credentials{}, fmt.Errorf("reading the record: %w", err)
	}
	secret, err := f.LoadSecret()
	if err != nil {
		return Credentials{}, err
	}
	o, err := f.Options(c)
	return Credentials{Keeper: c.NewKeeper(secret, StoreAt(f.Record, blobPath)), Options: o}, err
}

// Options returns options with the model and the PIN.
func (f RecordFlags) Options(c *Console) (gaitkey.Options, error) {
	extractor, err := f.LoadModel()
	if err != nil {
		return gaitkey.Options{}, err
	}
	pin, err := f.PIN(c, false)
	return gaitkey.Options{Extractor: extractor, FindExtractor: findShipped, PIN: pin}, err
}

// NewKeeper returns a Keeper whose warnings go to the console.
func (c *Console) NewKeeper(g gaitkey.Guard, store gaitkey.Store) *gaitkey.Keeper {
	k := gaitkey.NewKeeper(g, store)
	k.Warn = func(err error) { c.Say("Warning: %v", err) }
	return k
}

// Explain adds a record's path to an error that is about that record.
func Explain(path string, err error) error {
	if errors.Is(err, gaitkey.ErrChanged) {
		return errChangedMeanwhile(path)
	}
	for _, kind := range []error{gaitkey.ErrBadRecord, gaitkey.ErrPINNeeded, gaitkey.ErrNotEnrolled, gaitkey.ErrDowngrade} {
		if errors.Is(err, kind) {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return err
}
