package main

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/gaitkey/gaitkey/internal/testenv"
	"github.com/gaitkey/gaitkey/kiosk/internal/kiosktest"
)

// publish puts the module in a folder of the checkout on a file proxy.
func publish(t *testing.T, proxy string, release module.Version, folder string) {
	var archive bytes.Buffer
	require.NoError(t, zip.CreateFromDir(&archive, release, folder))
	goMod, err := os.ReadFile(filepath.Join(folder, "go.mod"))
	require.NoError(t, err)
	base := filepath.Join(proxy, release.Path, "@v", release.Version)
	require.NoError(t, os.MkdirAll(filepath.Dir(base), 0o700))
	for suffix, data := range map[string][]byte{".zip": archive.Bytes(), ".mod": goMod, ".info": fmt.Appendf(nil, `{"Version":%q}`, release.Version)} {
		require.NoError(t, os.WriteFile(base+suffix, data, 0o600))
	}
}

// The steps are those of docs/running.md, under "Installing".
func TestInstalledFromModuleZipsTheDemoSignsAWalkerIn(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it compiles both modules anew, and stops the demo with a signal")
	}
	t.Parallel()
	// The cache serves as the proxy below, and a plain build leaves some go.mod files out of it.
	fetched, err := exec.Command("go", "mod", "download").CombinedOutput()
	require.NoError(t, err, "%s", fetched)
	cache, err := exec.Command("go", "env", "GOMODCACHE").Output()
	require.NoError(t, err)
	modules, proxy, dir := strings.TrimSpace(string(cache)), t.TempDir(), t.TempDir()
	version := "v0.0.1-test" + strings.ToLower(rand.Text())
	library := module.Version{Path: "github.com/gaitkey/gaitkey", Version: version}
	kiosk := module.Version{Path: library.Path + "/kiosk", Version: version}
	for release, folder := range map[module.Version]string{library: testenv.Root(), kiosk: filepath.Join(testenv.Root(), "kiosk")} {
		publish(t, proxy, release, folder)
		t.Cleanup(func() {
			downloads, _ := filepath.Glob(filepath.Join(modules, "cache", "download", release.Path, "@v", version+".*")) // the pattern is sound
			for _, path := range append(downloads, filepath.Join(modules, release.String())) {
				require.NoError(t, os.RemoveAll(path))
			}
		})
	}
	for _, args := range [][]string{
		{"mod", "init", "example.invalid/install"},
		{"get", library.String(), kiosk.Path + "/cmd/gaitkey-kiosk@" + version},
		{"install", kiosk.Path + "/cmd/gaitkey-kiosk"},
	} {
		cmd := exec.Command("go", args...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "GOPROXY=file://"+proxy+",file://"+filepath.Join(modules, "cache", "download"),
			"GONOPROXY=none", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOWORK=off", "GOFLAGS=-modcacherw", "GOBIN="+dir)
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s: %s", cmd, output)
	}

	demo := exec.Command(filepath.Join(dir, "gaitkey-kiosk"), "demo")
	demo.Dir = dir
	stdout, err := demo.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, demo.Start())
	defer func() { _, _ = demo.Process.Signal(os.Interrupt), demo.Wait() }()
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	link, err := url.Parse(strings.TrimSpace(line))
	require.NoError(t, err)
	jar, _ := cookiejar.New(nil) // never fails
	browser := &http.Client{Jar: jar}
	page := func(response *http.Response, err error) string {
		require.NoError(t, err)
		defer response.Body.Close()
		var body bytes.Buffer
		_, err = body.ReadFrom(response.Body)
		require.NoError(t, err)
		return body.String()
	}
	page(browser.PostForm(link.String(), link.Query())) //nolint:bodyclose // by page
	kiosktest.Eventually(t, "the simulated walker is signed in", func() bool {
		return strings.Contains(page(browser.Get("http://"+link.Host)), "Library account") //nolint:bodyclose // by page
	})
}
