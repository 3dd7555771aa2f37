package neural

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

const (
	floatBytes     = 4
	lengthBytes    = 8
	maxHeaderBytes = 4 << 20
	metadataKey    = "__metadata__"
)

// array is one tensor of a safetensors file.
type array struct {
	shape  []int
	values []float32
}

// arrays are a file's tensors, by name.
type arrays map[string]array

// take removes the array of each of l's parameters, and loads them into l.
func (all arrays) take(l *layout) error {
	var weights []float32
	for _, p := range l.parameters {
		a := all[p.name]
		if !slices.Equal(a.shape, p.shape) || len(a.values) != p.size {
			return fmt.Errorf("it has no array %q of shape %v", p.name, p.shape)
		}
		weights = append(weights, a.values...)
		delete(all, p.name)
	}
	l.load(weights)
	return nil
}

// entry describes an array in the file's header.
type entry struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

// metadata is the header's free text. Content is JSON, whose form Format names.
type metadata struct {
	Format  string `json:"format"`
	Content string `json:"content"`
	// Digest is the SHA-256 of Content and then of each array's bytes, in order of name.
	Digest string `json:"sha256"`
}

// encodeSafetensors writes the header's length, the header, and an array for each parameter.
func encodeSafetensors[Content any](format string, content Content, layouts ...*layout) ([]byte, error) {
	all := arrays{}
	for _, l := range layouts {
		for _, p := range l.parameters {
			all[p.name] = array{p.shape, p.in(l.weights)}
		}
	}
	var data []byte
	header := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		start := len(data)
		data, _ = binary.Append(data, binary.LittleEndian, all[name].values) // It takes any floats.
		header[name] = entry{"F32", all[name].shape, [2]int{start, len(data)}}
	}
	text, contentErr := json.Marshal(content)
	header[metadataKey] = metadata{format, string(text), fmt.Sprintf("%x", sha256.Sum256(slices.Concat(text, data)))}
	headerJSON, err := json.Marshal(header)
	headerJSON = append(headerJSON, bytes.Repeat([]byte{' '}, -len(headerJSON)&(lengthBytes-1))...)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(headerJSON))), headerJSON, data), errors.Join(contentErr, err)
}

// decodeSafetensors reads a file of at most limit floats, and fills content.
func decodeSafetensors[Content any](file []byte, limit int, format string, content *Content) (arrays, error) {
	var length uint64
	_, err := binary.Decode(file, binary.LittleEndian, &length)
	if err != nil || length > uint64(min(maxHeaderBytes, len(file)-lengthBytes)) {
		return nil, fmt.Errorf("it is not a safetensors file, or its header is cut short or larger than %d MiB", maxHeaderBytes>>20)
	}
	var header map[string]json.RawMessage
	var meta metadata
	data := file[lengthBytes+length:]
	switch {
	case json.Unmarshal(file[lengthBytes:][:length], &header) != nil || json.Unmarshal(header[metadataKey], &meta) != nil:
		return nil, errors.New("its header is damaged, or has no metadata")
	case meta.Format != format:
		return nil, fmt.Errorf("its format is %.40q, but this release reads %q", meta.Format, format)
	case len(data) > limit*floatBytes:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", limit*floatBytes>>20)
	}
	delete(header, metadataKey)

	all, unclaimed, digest := arrays{}, len(data), sha256.New()
	digest.Write([]byte(meta.Content))
	for _, name := range slices.Sorted(maps.Keys(header)) {
		var e entry
		if err := json.Unmarshal(header[name], &e); err != nil || e.Type != "F32" {
			return nil, fmt.Errorf("%.40q is not an array of F32", name)
		}
		start, end := e.Offsets[0], e.Offsets[1]
		if start < 0 || end < start || end > len(data) || end-start > unclaimed {
			return nil, fmt.Errorf("%.40q lies outside it; was it cut short?", name)
		}
		unclaimed -= end - start
		digest.Write(data[start:end])
		values := make([]float32, (end-start)/floatBytes)
		if _, err := binary.Decode(data[start:end], binary.LittleEndian, values); err != nil || !finite(values) {
			return nil, fmt.Errorf("%.40q holds a value that is not a finite number", name)
		}
		all[name] = array{e.Shape, values}
	}
	if unclaimed != 0 || fmt.Sprintf("%x", digest.Sum(nil)) != meta.Digest {
		return nil, errors.New("it is damaged: its checksum does not match")
	}
	return all, json.Unmarshal([]byte(meta.Content), content)
}

func finite(values []float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return v-v != 0 })
}
