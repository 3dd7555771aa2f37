package clitest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gaitkey/gaitkey/internal/testenv"
)

// Params runs the scripts in dir. They have $TESTDATA (the module's), $PACKAGE (the test's folder),
// $SHARED with the condition [shared], and the command "status N PROGRAM ARG...",
// an exec that must exit with N. See also simulate.
func Params(dir string) testscript.Params {
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", filepath.Join(testenv.Root(), "testdata"))
			env.Setenv("SHARED", testenv.SharedDir())
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			pkg, err := os.Getwd()
			env.Setenv("PACKAGE", pkg)
			return err
		},
		Condition: func(name string) (bool, error) {
			if name != "shared" {
				return false, errors.New("unknown condition " + name)
			}
			_, err := os.Stat(testenv.SharedDir())
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus, "simulate": simulate},
	}
}

func wantStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
