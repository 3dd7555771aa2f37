package secret

import (
	"errors"
	"io"
)

// Draw fills dst from a source of randomness that the caller of a stage has passed.
func Draw(source io.Reader, dst []byte) error {
	if source == nil {
		return errors.New("the source of randomness is nil; pass crypto/rand.Reader")
	}
	_, err := io.ReadFull(source, dst)
	return err
}
