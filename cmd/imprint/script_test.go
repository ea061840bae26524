package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "imprint" {
		debug.SetGCPercent(800) // most commands run in this process, whose heap is small
	}
	testscript.Main(m, map[string]func(){"imprint": main})
}

// TestScripts runs testdata/script/*.txtar. $REPO is this repository,
// "exits N COMMAND..." runs a command that must end with that code, and
// "missing WHAT" comes before each line that a script leaves out for lack of something.
func TestScripts(t *testing.T) {
	t.Parallel()
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/script",
		Setup: func(env *testscript.Env) error { env.Setenv("REPO", repo); return nil },
		Cmds:  scriptCommands,
	})
}

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "missing": missing}

// missing is need.Missing for scripts, which go on to skip, stop or leave out a step.
func missing(ts *testscript.TestScript, _ bool, args []string) {
	if os.Getenv("CI") != "" {
		ts.Fatalf("this machine lacks %s, and no test may skip when CI is set", args[0])
	}
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
