package bundle

import (
	"compress/gzip"
	"io"
)

const (
	// Real exports pack about 4 times, and bombs up to 1,000. A small file is
	// harmless whatever its ratio.
	maxPackingRatio = 100
	harmlessBytes   = 4 << 20
	maxUnpackedGB   = 64

	maxEntries      = 5000     // files and folders looked at in one export
	maxFiles        = 100      // of those, the ones opened
	maxDepth        = 4        // folders within folders
	maxZipDirectory = 8 << 20  // bytes of a zip's list of members, which archive/zip holds in memory
	maxPipedZip     = 64 << 20 // bytes of a zip that must be held in memory to be read
)

var (
	errManyFiles = refuse("it is over the limit of %d tables; pass the one export's folder", maxFiles)
	errBomb      = refuse("unpacked, it is over the limit of %d times its size or %d GB, which no recording is; export it again, or pass it unpacked",
		maxPackingRatio, maxUnpackedGB)
)

func isBomb(packed, unpacked float64) bool {
	return unpacked > min(harmlessBytes+maxPackingRatio*packed, maxUnpackedGB<<30)
}

// gunzip stops a gzip stream as soon as it has grown like a bomb.
type gunzip struct {
	*gzip.Reader
	packed   *io.LimitedReader // counts down from maxUnpackedGB
	unpacked float64
}

func newGunzip(src io.Reader) (io.Reader, error) {
	packed := &io.LimitedReader{R: src, N: maxUnpackedGB << 30}
	text, err := gzip.NewReader(packed)
	return &gunzip{Reader: text, packed: packed}, err
}

func (g *gunzip) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	g.unpacked += float64(n)
	if isBomb(float64(maxUnpackedGB<<30-g.packed.N), g.unpacked) {
		return 0, errBomb
	}
	return n, err
}

// limitedAt is a zip's source. It ends early once it has given out its allowance
// of bytes, and marks errors as an [ioReader] does.
type limitedAt struct {
	src  io.ReaderAt
	left int64
}

func (l *limitedAt) ReadAt(p []byte, offset int64) (int, error) {
	l.left -= int64(len(p))
	if l.left < 0 {
		return 0, io.EOF
	}
	n, err := l.src.ReadAt(p, offset)
	return n, ioError(err)
}
