package scheme

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/gaitkey/gaitkey/bch"
	"github.com/gaitkey/gaitkey/internal/vec"
	"github.com/gaitkey/gaitkey/stage"
)

// helperVersion is the first byte of helper data.
const helperVersion = 1

var (
	errDamaged     = errors.New("scheme: the helper data is damaged")
	errUnparsed    = errors.New("scheme: the helper is empty; get one from Parse")
	errOtherStages = errors.New("scheme: the helper data was made with other stages: pass the scheme that enrolled")
	errNoProbe     = errors.New("scheme: there is no probe")
)

// helperBody returns what follows the version.
func helperBody(helper []byte) ([]byte, error) {
	if len(helper) == 0 {
		return nil, errDamaged
	}
	if helper[0] != helperVersion {
		return nil, fmt.Errorf("scheme: the helper data has version %d, which this release does not read", helper[0])
	}
	return helper[1:], nil
}

// startHelper returns the version and then a header, which is a struct of a fixed size.
func startHelper[H any](header H) []byte {
	data, _ := binary.Append([]byte{helperVersion}, binary.BigEndian, header) // fails only for other types
	return data
}

// helperHeader reads what startHelper wrote, and returns what follows it.
func helperHeader[H any](helper []byte, header *H) ([]byte, error) {
	body, err := helperBody(helper)
	if err != nil {
		return nil, err
	}
	size, err := binary.Decode(body, binary.BigEndian, header)
	if err != nil {
		return nil, errDamaged
	}
	return body[size:], nil
}

// The flags of IECO and GrayFCS for the stages that their helper data cannot hold.
const (
	customQuantizer = 1 << iota
	customCode
)

func customFlags(ownQuantizer bool, code Code) (flags byte) {
	if ownQuantizer {
		flags = customQuantizer
	}
	if _, isBCH := code.(*bch.Code); !isBCH && code != nil {
		flags |= customCode
	}
	return flags
}

// storableCode returns code, or the usual one for nil, if its n and k fit in helper data.
func storableCode(code Code, usual func() (*bch.Code, error)) (Code, error) {
	if code == nil {
		return usual()
	}
	if n, k := code.N(), code.K(); k < 1 || k > n || n > math.MaxUint16 {
		return nil, fmt.Errorf("scheme: a code of %d bits with messages of %d cannot be stored", n, k)
	}
	return code, nil
}

// storedCode returns the (n, k) code. It builds one only if the scheme's does not fit.
func storedCode(n, k uint16, code Code, usual func() (*bch.Code, error)) (Code, error) {
	code, err := storableCode(code, usual)
	if err != nil || code.N() == int(n) && code.K() == int(k) {
		return code, err
	}
	if _, isBCH := code.(*bch.Code); !isBCH {
		return nil, errOtherStages
	}
	return bch.New(int(n), int(k))
}

// templateOf returns the mean of one or more finite vectors of one dimension.
func templateOf(vectors [][]float64) ([]float64, error) {
	if _, err := stage.Dim(vectors, nil); err != nil {
		return nil, err
	}
	template := vec.Mean(vectors)
	if vec.Norm(template) == 0 {
		return nil, errors.New("scheme: the mean of the vectors is zero")
	}
	return template, nil
}
