package keyitem

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/gaitkey/gaitkey/internal/record"
	"github.com/gaitkey/gaitkey/internal/record/field"
	"github.com/gaitkey/gaitkey/locker"
)

const (
	// CodeHeader begins each code's part of a recovery blob.
	CodeHeader = "GAITREC\x01"
	// CodeSize is the length of that part.
	CodeSize = len(CodeHeader) + locker.Overhead + record.KeySize
	// MaxCodes is the most recovery codes that work at once.
	MaxCodes = 8
	// MaxRetired is the most retired Guards that an item remembers.
	MaxRetired = 8
	// Magic begins every item.
	Magic = "GAITKPR"
	// RecordMagic begins every record.
	RecordMagic = "GAITKEY"

	idSize    = 8
	checkSize = 48
)

// ID tells a key from any that is enrolled later.
type ID [idSize]byte

// NewID returns a random ID.
func NewID() (id ID) {
	rand.Read(id[:])
	return id
}

// Mark tells one Guard from another, and says nothing else of it.
type Mark [16]byte

// Item is what a Keeper knows of its key. The zero value has no key.
type Item struct {
	ID ID
	// Check is a point lock of the key. It is empty until an adopted key is first seen.
	Check []byte
	// Codes has the recovery blob's part for each code, the oldest first. The user
	// is not known to have seen the last Unconfirmed of them.
	Codes       [][]byte
	Unconfirmed int
	// PIN and Strict say how the record was protected when it was last written. They
	// outlive its Guard, so that enrolling again never drops either unasked.
	PIN, Strict bool
	// Retired are the Guards that the record was moved away from, the oldest first.
	Retired []Mark
	Record  []byte
}

// Of returns the item of a record and a recovery blob that were stored apart. It has no ID.
func Of(stored, blob []byte) Item {
	codes := CodesOf(blob)
	// A blob has more than one code only while the later ones are unconfirmed.
	return Item{Record: stored, Codes: codes, Unconfirmed: max(0, len(codes)-1)}
}

// Empty reports whether there is neither a record nor a recovery blob.
func (it *Item) Empty() bool { return len(it.Record) == 0 && len(it.Codes) == 0 }

// Blob returns the recovery blob, or nil.
func (it *Item) Blob() []byte { return slices.Concat(it.Codes...) }

// CodesOf returns the whole parts of a recovery blob.
func CodesOf(blob []byte) [][]byte {
	whole := min(len(blob)/CodeSize, MaxCodes) * CodeSize
	return slices.Collect(slices.Chunk(blob[:whole], CodeSize))
}

// notes are the fields of fixed size that version 2 has before its lists.
type notes struct {
	PIN, Strict                 bool
	Codes, Unconfirmed, Retired uint8
	BlobSum                     uint32
}

// Marshal returns the item's bytes, in version 2. An empty item has none.
func (it *Item) Marshal() []byte {
	if it.Empty() {
		return nil
	}
	blob := it.Blob()
	b := append([]byte(Magic), 2)
	for _, part := range [][]byte{it.ID[:], it.Check} {
		b = append(b, byte(len(part)))
		b = append(b, part...)
	}
	b, _ = binary.Append(b, binary.BigEndian, notes{ // It fails only for a type of no fixed size.
		PIN: it.PIN, Strict: it.Strict,
		Codes: uint8(len(it.Codes)), Unconfirmed: uint8(it.Unconfirmed), Retired: uint8(len(it.Retired)),
		BlobSum: crc32.ChecksumIEEE(blob),
	})
	for _, mark := range it.Retired {
		b = append(b, mark[:]...)
	}
	return slices.Concat(b, blob, it.Record)
}

// Parse reads an item of any version. Of a damaged one it returns what is left,
// with every code unconfirmed, since none is known to work. It fails only if
// nothing is left.
func Parse(b []byte) (Item, error) {
	it, whole := parse(b)
	if whole || len(b) == 0 {
		return it, nil
	}
	it = salvage(b)
	if it.Empty() {
		return Item{}, fmt.Errorf(`%w: the store's item "key" is damaged, or is not a Keeper's`, record.ErrBad)
	}
	return it, nil
}

func parse(b []byte) (it Item, whole bool) {
	in := &field.Reader{Rest: b}
	header := string(in.Next(len(Magic) + 1))
	copy(it.ID[:], in.Next(in.Count(1, idSize, idSize)))
	it.Check = in.Next(int(in.Byte()))
	switch header {
	case Magic + "\x01":
		blob := in.Next(int(in.Byte()))
		it.Codes, whole = CodesOf(blob), len(blob)%CodeSize == 0
	case Magic + "\x02":
		var n notes
		_, _ = binary.Decode(in.Next(binary.Size(n)), binary.BigEndian, &n) // It fails only if in is bad.
		it.Retired = make([]Mark, n.Retired)
		for i := range it.Retired {
			copy(it.Retired[i][:], in.Next(len(Mark{})))
		}
		blob := in.Next(int(n.Codes) * CodeSize)
		it.PIN, it.Strict, it.Codes = n.PIN, n.Strict, CodesOf(blob)
		it.Unconfirmed = min(int(n.Unconfirmed), len(it.Codes))
		if crc32.ChecksumIEEE(blob) != n.BlobSum {
			it.Unconfirmed = len(it.Codes)
		}
		whole = n.Codes <= MaxCodes
	}
	it.Record = in.Rest
	checkFits := len(it.Check) == 0 || len(it.Check) == checkSize
	recordFits := len(it.Record) == 0 || bytes.HasPrefix(it.Record, []byte(RecordMagic))
	return it, whole && !in.Bad && checkFits && recordFits && !it.Empty()
}

// salvage finds the record and the codes by how each begins. Both are
// authenticated, so a wrong find gives no wrong key.
func salvage(b []byte) (it Item) {
	// The ID lies at the same place in every version.
	copy(it.ID[:], b[min(len(b), len(Magic)+2):])
	// The search starts after the item's own magic, which damage could turn into a record's.
	rest := b[min(len(b), len(Magic)):]
	if start := bytes.Index(rest, []byte(RecordMagic)); start >= 0 {
		rest, it.Record = rest[:start], rest[start:]
	}
	if start := bytes.Index(rest, []byte(CodeHeader)); start >= 0 {
		it.Codes = CodesOf(rest[start:])
	}
	it.Unconfirmed = len(it.Codes)
	return it
}
