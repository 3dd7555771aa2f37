package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is a file's text, in which every line end is a line feed.
type Text struct {
	*bufio.Reader
	source source
}

// NewText reads UTF-8, or UTF-16 with a byte-order mark.
func NewText(src io.Reader) *Text {
	t := &Text{source: source{text: transform.NewReader(src, unicode.BOMOverride(transform.Nop)), allowed: MaxTitleBytes + maxLineBytes}}
	t.Reader = bufio.NewReaderSize(&t.source, t.source.allowed+1)
	return t
}

// Allow lets n bytes be read beyond those that are buffered. After them, reading gives [ErrLimit].
func (t *Text) Allow(n int) { t.source.allowed = n }

// Ended reports whether the source has been read to its end, without a fault.
func (t *Text) Ended() bool { return errors.Is(t.source.err, io.EOF) }

// lineAt returns the line that starts at an offset, and leaves it unread. An
// error, such as io.EOF, says why it has no line end.
func (t *Text) lineAt(offset int) (string, error) {
	for {
		buffered, _ := t.Peek(t.Buffered())
		if end := bytes.IndexByte(buffered[offset:], '\n'); end >= 0 {
			return string(buffered[offset : offset+end+1]), nil
		}
		if buffered, err := t.Peek(len(buffered) + 1); err != nil {
			return string(buffered[offset:]), err
		}
	}
}

// source evens out line ends, and caps how much one row may draw from the text,
// neither of which encoding/csv does.
type source struct {
	text    io.Reader
	allowed int   // bytes that may still be read
	last    byte  // as the text had it
	err     error // the text's latest
}

func (s *source) Read(p []byte) (int, error) {
	if s.allowed == 0 {
		return 0, errLongLine
	}
	n, err := s.text.Read(p[:min(len(p), s.allowed)])
	read := p[:n]
	if s.last == '\r' {
		read = bytes.TrimPrefix(read, []byte("\n"))
	}
	if n > 0 {
		s.last = p[n-1]
	}
	if bytes.IndexByte(read, '\r') >= 0 {
		read = bytes.ReplaceAll(read, []byte("\r\n"), []byte("\n"))
		read = bytes.ReplaceAll(read, []byte("\r"), []byte("\n"))
	}
	s.allowed, s.err = s.allowed-n, err
	return copy(p, read), err
}
