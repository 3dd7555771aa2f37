package gaitkey

// Unlock returns the key that [Enroll] returned with record, if the same person
// walked. One call is one attempt, however long the walks are; 20 s is a good
// length. It cannot tell when they were recorded.
//
// A wrong walk and a wrong PIN both give [ErrNoMatch], after the same work.
func Unlock[W Walks](g Guard, record []byte, walks W, o Options) (Key, error) {
	h, err := Open(g, record, walks, o)
	if err != nil {
		return Key{}, err
	}
	defer h.Close()
	return h.Key(), nil
}

// Open is [Unlock] returning a [Handle], which the caller closes.
func Open[W Walks](g Guard, record []byte, walks W, o Options) (*Handle, error) {
	t := targetOf(g, record, o)
	defer t.wipe()
	if err := t.openWithWalks(sourcesOf(walks)); err != nil {
		return nil, err
	}
	return t.handle(), nil
}

// OpenWithKey is [Open] with the record's key in place of a walk, for an app
// whose fallback has given it the key. The PIN is still needed. The errors are
// [ErrWrongKey], [ErrWrongPIN] and, for a record of version 1, [ErrOldRecord].
func OpenWithKey(g Guard, record []byte, key Key, o Options) (*Handle, error) {
	t := targetOf(g, record, o)
	defer t.wipe()
	if err := t.openWithKey(key, nil); err != nil {
		return nil, err
	}
	return t.handle(), nil
}

// Teach is [OpenWithKey] and then [Handle.Learn], for any sources. It also serves
// a record of version 1, if the walks are near enough to the enrolled one.
func Teach(g Guard, record []byte, key Key, walks []Source, o Options) ([]byte, error) {
	t := targetOf(g, record, o)
	defer t.wipe()
	if err := t.teach(key, walks); err != nil {
		return nil, err
	}
	return t.stored, nil
}
