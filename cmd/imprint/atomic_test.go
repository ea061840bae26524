//go:build unix

package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A transaction is a command that changes releases/ wholly or not at all.
type transaction struct {
	before, after         fixture
	args                  []string
	siteBefore, siteAfter map[string]string
}

func eachTransaction(t *testing.T, test func(*testing.T, transaction)) {
	freeze := []string{"freeze", "r"}
	for name, c := range map[string]struct {
		prepare func(fixture)
		args    []string
	}{
		"first release": {func(fixture) {}, freeze},
		"revision":      {func(f fixture) { f.ok(freeze...); f.revise() }, freeze},
		"two languages": {func(f fixture) { f.ok("freeze", "r", "--languages", "en"); f.addJapanese() }, freeze},
		"removal":       {func(f fixture) { f.ok(freeze...) }, []string{"withdraw", "r", "1.0", "--remove", "--reason", "Private", "--date", "2026-03-01"}},
		"removal after withdrawal": {
			func(f fixture) {
				f.ok(freeze...)
				f.ok("withdraw", "r", "1.0", "--reason", "Wrong", "--date", "2026-03-01")
			},
			[]string{"withdraw", "r", "1.0", "--remove", "--reason", "Private", "--date", "2026-03-02"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := transaction{before: newSample(t), args: c.args}
			c.prepare(x.before)
			x.after = x.before.copy(t)
			x.after.ok(x.args...)
			x.siteBefore, x.siteAfter = x.before.built(t), x.after.built(t)
			test(t, x)
		})
	}
}

// built returns what a build publishes, and leaves no output in the site.
func (f fixture) built(t *testing.T) map[string]string {
	out := t.TempDir()
	f.ok("build", "--out", out)
	return f.tree(out)
}

// recovers checks that a site that was left in the middle of the transaction
// publishes all of it or none, and that running it again finishes it.
func (x transaction) recovers(t *testing.T, f fixture) {
	t.Helper()
	want := x.siteBefore
	if f.tree("releases")["r/LOG"] == x.after.read(sampleLog) {
		want = x.siteAfter
	} else {
		f.ok("verify")
	}
	f.same(f.built(t), want)
	f.ok(x.args...)
	f.ok("verify")
	got := f.tree(".")
	maps.DeleteFunc(got, func(name, _ string) bool { return strings.HasSuffix(name, ".new") }) // half a translation record
	f.same(got, x.after.tree("."))
}

func (x transaction) command(f fixture) *exec.Cmd {
	return exec.Command("imprint", append([]string{"-C", f.dir}, x.args...)...)
}

// TestEveryIntermediateState takes the steps of a commit one at a time.
func TestEveryIntermediateState(t *testing.T) {
	t.Parallel()
	eachTransaction(t, func(t *testing.T, x transaction) {
		const shelf, staging = "releases/r/", "releases/r/.staging/"
		before, after := x.before.tree(shelf), x.after.tree(shelf)
		f := x.before.copy(t)
		moved := map[string]bool{} // the outermost new files and folders
		for name, text := range after {
			if _, old := before[name]; !old && name != "LOG" {
				f.write(staging+name, text[:len(text)/2])
				parts := strings.Split(name, "/")
				if _, err := os.Stat(f.path(shelf + parts[0])); err == nil {
					parts[0] += "/" + parts[1]
				}
				moved[parts[0]] = true
			}
		}
		x.recovers(t, f.copy(t))
		for name := range f.tree(staging) {
			f.write(staging+name, after[name])
		}
		for _, length := range []int{0, len(before["LOG"]), len(after["LOG"]) - 1, len(after["LOG"])} {
			f.write(staging+"LOG", after["LOG"][:length])
			x.recovers(t, f.copy(t))
		}
		for _, name := range append(slices.Sorted(maps.Keys(moved)), "LOG") {
			f.check(os.Rename(f.path(staging+name), f.path(shelf+name)))
			x.recovers(t, f.copy(t))
		}
		if x.args[0] == "withdraw" {
			f.remove(shelf + "v1.0/en")
			f.holds(f.exits(1, "verify"), "r-v1.0.zip: warning: version 1.0 was removed, but this file is still here")
			x.recovers(t, f)
		}
	})
}

// TestKilled aims its kills at the time when the command writes, and goes on until one has hit that time.
func TestKilled(t *testing.T) {
	t.Parallel()
	eachTransaction(t, func(t *testing.T, x transaction) {
		delays := []time.Duration{0, 400, 1500, 5000, 15000} // microseconds
		for attempt, hits := 0, 0; attempt < len(delays) || hits == 0; attempt++ {
			if attempt == 200 {
				t.Fatal("the command was never killed while it wrote")
			}
			f := x.before.copy(t)
			isWriting := func() bool {
				_, err := os.Stat(f.path("releases/r/.staging"))
				return err == nil
			}
			command, ended := x.command(f), make(chan error, 1)
			f.check(command.Start())
			go func() { ended <- command.Wait() }()
			for len(ended) == 0 && !isWriting() {
				time.Sleep(50 * time.Microsecond)
			}
			if attempt < len(delays) {
				time.Sleep(delays[attempt] * time.Microsecond)
			}
			command.Process.Kill()
			<-ended
			if command.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL && isWriting() {
				hits++
			}
			x.recovers(t, f)
		}
	})
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	eachTransaction(t, func(t *testing.T, x transaction) {
		limits := []int{0, 1, 16} // blocks in a file: a page or a bundle needs more, and a short log does not
		if x.args[0] == "withdraw" {
			limits = limits[:1]
		}
		for _, blocks := range limits {
			f := x.before.copy(t)
			script := fmt.Sprintf(`ulimit -f %d && exec "$@"`, blocks)
			command := exec.Command("sh", append([]string{"-c", script, "sh"}, x.command(f).Args...)...)
			output, _ := command.CombinedOutput()
			f.holds(string(output), "nothing was changed, because writing failed")
			if command.ProcessState.ExitCode() != 1 {
				t.Errorf("%v, want exit code 1", command.ProcessState)
			}
			f.same(f.tree("."), x.before.tree("."))
			x.recovers(t, f)
		}
	})
}

func TestRunAtOnce(t *testing.T) {
	t.Parallel()
	eachTransaction(t, func(t *testing.T, x transaction) {
		f := x.before.copy(t)
		commands := []*exec.Cmd{x.command(f), x.command(f), exec.Command("imprint", "-C", f.dir, "verify"), x.command(f)}
		for _, command := range commands {
			f.check(command.Start())
		}
		for _, command := range commands {
			f.check(command.Wait())
		}
		f.same(f.tree("."), x.after.tree("."))
	})
}
