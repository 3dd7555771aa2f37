package continuous

import (
	"encoding/binary"
	"fmt"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/dtw/match"
	"github.com/gaitkey/gaitkey/features/direction"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/evidence"
)

// EnrollTemplates returns what [Direction] needs, from walks of the key's owner,
// encrypted under a sub-key of the key. Store it beside the record. It stays valid
// until the key changes, whatever the record learns.
func EnrollTemplates[W gaitkey.Walks](key gaitkey.Key, walks W) ([]byte, error) {
	sources, ok := any(walks).([]gaitkey.Source)
	if !ok {
		sources = gaitkey.Recordings(any(walks).([]imu.Recording)...)
	}
	var enrolment match.Enrolment
	defer enrolment.Wipe()
	for i, walk := range sources {
		if err := addCycles(&enrolment, walk); err != nil {
			return nil, evidence.Numbered(err, i, len(sources))
		}
	}
	template, err := enrolment.Template()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", gaitkey.ErrNotEnoughWalking, err)
	}
	defer func() { *template = match.Template{} }()
	header := templatesFile.newHeader()
	aead, err := templatesFile.cipher(key, header)
	if err != nil {
		return nil, err
	}
	plain, err := binary.Append(nil, binary.BigEndian, template)
	defer clear(plain)
	return aead.Seal(header, nonce(0), plain, nil), err
}

func addCycles(enrolment *match.Enrolment, walk gaitkey.Source) error {
	if walk == nil {
		return fmt.Errorf("%w: it is nil", imu.ErrBadRecording)
	}
	walk.Sensors() // A source may open its file in this call.
	defer enrolment.EndWalk()
	push := direction.Start(imu.Sensors{}, enrolment.Add)
	for s, err := range walk.All() {
		if err == nil {
			err = s.Check(imu.Sensors{})
		}
		if err != nil {
			return err
		}
		push(s)
	}
	return nil
}

func openTemplates(key gaitkey.Key, sealed []byte) (*match.Template, error) {
	aead, err := templatesFile.cipher(key, sealed)
	if err != nil {
		return nil, err
	}
	plain, err := aead.Open(nil, nonce(0), sealed[headerSize:], nil)
	defer clear(plain)
	template := new(match.Template)
	if err == nil {
		_, err = binary.Decode(plain, binary.BigEndian, template)
	}
	if err != nil {
		return nil, templatesFile.forged()
	}
	return template, nil
}
