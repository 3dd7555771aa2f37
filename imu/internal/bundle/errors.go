package bundle

import (
	"errors"
	"fmt"
	"io"
)

// IOError is a failure of the disk, pipe or network, and no fault of the file.
type IOError struct{ error }

func (e IOError) Unwrap() error { return e.error }

func ioError(err error) error {
	switch {
	case err == nil, err == io.EOF: //nolint:errorlint // only the bare one is a clean end
		return err
	case errors.Is(err, io.EOF):
		return IOError{errors.New(err.Error())}
	}
	return IOError{err}
}

// ioReader marks a source's errors, which would otherwise pass for those of the decoders above it.
type ioReader struct{ src io.Reader }

func (r ioReader) Read(p []byte) (int, error) {
	n, err := r.src.Read(p)
	return n, ioError(err)
}

// refusalError is an error that already names its cause and its cure.
type refusalError struct{ error }

func refuse(format string, args ...any) error { return refusalError{fmt.Errorf(format, args...)} }

// Damaged explains a failure to unpack a file, unless err is explained already.
// The result never wraps io.EOF, which would pass for a clean end.
func Damaged(err error) error {
	if errors.As(err, new(IOError)) || errors.As(err, new(refusalError)) {
		return err
	}
	return refuse("the file is damaged or cut short (%v); export or copy it again", err)
}
