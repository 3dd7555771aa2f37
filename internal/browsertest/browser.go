package browsertest

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience bounds a browser's life. It is long because it only turns a hang
// into a failure, and must not do that to a slow machine.
const patience = 5 * time.Minute

// chromium returns the path of Chromium, or skips the test.
func chromium(tb testing.TB) string {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	if name := os.Getenv("GAITKEY_CHROMIUM"); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	tb.Skip("no Chromium on the PATH; install it or set GAITKEY_CHROMIUM to run this test")
	return ""
}

// Start opens a tab in a new browser with an empty profile, and returns its
// chromedp context. The browser ends with the test. Without Chromium the test is
// skipped. As root, chromedp turns the sandbox off, which Chromium requires.
func Start(tb testing.TB) context.Context {
	tb.Helper()
	path := chromium(tb)
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost"),
	)

	ctx, cancel := context.WithTimeout(context.Background(), patience)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	tb.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatalf("start %s: %v", path, err)
	}
	return ctx
}

// Await waits until a JavaScript expression is true in the tab. Unlike
// chromedp.Poll it outlasts navigations.
func Await(ctx context.Context, tb testing.TB, expression string) {
	tb.Helper()
	for {
		// An evaluation that meets a navigation fails or is never answered.
		try, cancel := context.WithTimeout(ctx, 5*time.Second)
		ok, err := chromedp.Run(try, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		cancel()
		if ok {
			return
		}
		if ctx.Err() != nil {
			tb.Fatalf("never true: %s (last error: %v)", expression, err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
