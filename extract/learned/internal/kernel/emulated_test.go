package kernel

import (
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestNEONUnderQEMU runs this package's other tests on an emulated arm64.
func TestNEONUnderQEMU(t *testing.T) {
	qemu, err := exec.LookPath("qemu-aarch64")
	if err != nil || runtime.GOARCH == "arm64" || testing.Short() {
		t.Skip("needs qemu-aarch64 on another processor, and no -short")
	}
	cmd := exec.CommandContext(t.Context(), "go", "test", "-v", "-short", "-exec", qemu, ".")
	cmd.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0", "GOFLAGS=")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "--- PASS: TestProductMatchesGonum")
}
