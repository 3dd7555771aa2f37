package neural

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

const checkpointFormat = "gaitkey-checkpoint/1"

type progress struct {
	Run     string  `json:"run"`
	History []Epoch `json:"history"`
}

// fingerprint digests the settings and the data. It prints the settings' structs,
// so a field that is added to, dropped from or moved in one of them refuses every
// stored checkpoint.
func fingerprint(s *sampler, training Training) string {
	digest := sha256.New()
	fmt.Fprintf(digest, "%v %v %v %d\n", s.shape, training, s.Step, len(s.Learn))
	for _, clip := range slices.Concat(s.Learn, s.Validate) {
		fmt.Fprintln(digest, clip.Person, len(clip.Samples))
		_ = binary.Write(digest, binary.LittleEndian, clip.Samples) // a hash takes any write
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// Checkpoint returns, as a safetensors file, all that is needed to go on from
// the epoch just run.
func (t *Trainer) Checkpoint() ([]byte, error) {
	return encodeSafetensors(checkpointFormat, progress{t.fingerprint, t.History}, &t.state)
}

// Resume goes to a checkpoint of the same training on the same data. The run then
// ends with the weights that an unbroken one would have had.
func (t *Trainer) Resume(checkpoint []byte) error {
	var saved progress
	all, err := decodeSafetensors(checkpoint, max(4*maxWeights, t.state.size), checkpointFormat, &saved)
	if err != nil {
		return err
	}
	if saved.Run != t.fingerprint {
		return errors.New("it is from a run with other settings or data")
	}
	t.History = saved.History
	return all.take(&t.state)
}
