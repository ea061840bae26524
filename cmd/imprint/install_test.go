//go:build unix

package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

var installed = module.Version{Path: "github.com/imprint/imprint", Version: "v0.0.1"}

// outputOf runs a program that must succeed. A nil env is the test's own.
func outputOf(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir, command.Env = dir, env
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, output)
	}
	return string(output)
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// worksAlone takes an installed program from nothing to a verified release, in
// an empty folder, with no other program on the path and no home.
func worksAlone(t *testing.T, program string) {
	dir := t.TempDir()
	for _, step := range []struct{ command, want string }{
		{"--version", "imprint version " + installed.Version + "\n"},
		{"init .", "imprint freeze commute"},
		{"build --drafts", "Included the draft of commute 1.0 (en, zh)"},
		{"freeze commute", "Froze commute 1.0 in en, zh"},
		{"build", "with 1 release"},
		{"verify", "files intact"},
		{"verify public/downloads/commute/v1.0/commute-v1.0.zip", "recomputed to the published values"},
	} {
		if got := outputOf(t, dir, []string{"PATH="}, program, strings.Fields(step.command)...); !strings.Contains(got, step.want) {
			t.Fatalf("imprint %s printed %q, want %q", step.command, got, step.want)
		}
	}
	page, err := os.ReadFile(filepath.Join(dir, "public/zh/research/commute/v1.0/index.html"))
	noError(t, err)
	if !strings.Contains(string(page), "53.8%") || !strings.Contains(string(page), "<svg") {
		t.Error("the page lacks its headline or its charts")
	}
}

func TestInstallFromAnArchive(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		need.Missing(t, "-short leaves no time to compile the program")
	}
	dir := t.TempDir()
	outputOf(t, "../..", nil, "go", "run", "./tools/dist", "-targets", runtime.GOOS+"/"+runtime.GOARCH, "-out", dir, "-version", installed.Version)
	folder := strings.Join([]string{"imprint", installed.Version, runtime.GOOS, runtime.GOARCH}, "-")
	archive, err := os.ReadFile(filepath.Join(dir, folder+".tar.gz"))
	noError(t, err)
	sums, err := os.ReadFile(filepath.Join(dir, "SHA256SUMS"))
	noError(t, err)
	if string(sums) != fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), folder) {
		t.Errorf("SHA256SUMS is %q", sums)
	}
	outputOf(t, dir, nil, "tar", "-xzf", folder+".tar.gz")
	for _, name := range []string{"LICENSE", "README.md"} {
		_, err := os.Stat(filepath.Join(dir, folder, name))
		noError(t, err)
	}
	worksAlone(t, filepath.Join(dir, folder, "imprint"))
}

func TestInstallFromAGitRepository(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		need.Missing(t, "-short leaves no time to compile the program")
	}
	// Dependencies come from this machine's module cache, which is itself laid out as a proxy.
	cache := strings.TrimSpace(outputOf(t, "", nil, "go", "env", "GOMODCACHE"))
	bin := t.TempDir()
	env := append(os.Environ(), "GOPROXY=file://"+moduleProxy(t)+",file://"+cache+"/cache/download",
		"GOSUMDB=off", "GONOPROXY=none", "GOTOOLCHAIN=local", "GOBIN="+bin, "GOMODCACHE="+t.TempDir(),
		"CGO_ENABLED=0", "GOFLAGS=-modcacherw -trimpath") // as dist compiles, to share its build cache
	outputOf(t, bin, env, filepath.Join(strings.TrimSpace(outputOf(t, "", nil, "go", "env", "GOROOT")), "bin/go"), "install", installed.Path+"/cmd/imprint@"+installed.Version)
	worksAlone(t, filepath.Join(bin, "imprint"))
}

// moduleProxy commits the working tree to a new repository, and returns a
// folder that serves that commit as a module, zipped as the go command would.
func moduleProxy(t *testing.T) string {
	tree, err := filepath.Abs("../..")
	noError(t, err)
	repository, proxy := t.TempDir(), t.TempDir()
	env := []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	outputOf(t, repository, env, "git", "init")
	outputOf(t, repository, env, "git", "--work-tree", tree, "add", "--all")
	outputOf(t, repository, env, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "--message", "Add the tree")

	versions := filepath.Join(proxy, installed.Path, "@v")
	noError(t, os.MkdirAll(versions, 0o777))
	var zipped strings.Builder
	noError(t, zip.CreateFromVCS(&zipped, installed, repository, "HEAD", ""))
	for name, content := range map[string]string{
		"list":                      installed.Version + "\n",
		installed.Version + ".info": fmt.Sprintf(`{"Version": %q}`, installed.Version),
		installed.Version + ".mod":  outputOf(t, repository, env, "git", "show", "HEAD:go.mod"),
		installed.Version + ".zip":  zipped.String(),
	} {
		noError(t, os.WriteFile(filepath.Join(versions, name), []byte(content), 0o666))
	}
	return proxy
}
