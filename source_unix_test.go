//go:build unix

package gaitkey_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
)

// A second opening would wait for ever for another writer.
func TestAPipeThatHoldsNoRecordingIsOpenedOnce(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	go func() { _ = os.WriteFile(pipe, []byte("Buy new shoes.\n"), 0o600) }()
	_, err := gaitkey.Assess(gaitkey.Files(pipe), gaitkey.Options{})
	require.ErrorIs(t, err, gaitkey.ErrBadRecording)
}
