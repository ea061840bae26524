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
)

const (
	modulePath       = "github.com/imprint/imprint"
	installedVersion = "v0.0.1"
)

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

// runAlone runs an installed program in a site, with no other program on the path and no home. The program must
// succeed, and print want.
func (f fixture) runAlone(t *testing.T, program, command, want string) {
	t.Helper()
	if got := outputOf(t, f.dir, []string{"PATH="}, program, strings.Fields(command)...); !strings.Contains(got, want) {
		t.Fatalf("imprint %s printed %q, want %q", command, got, want)
	}
}

// worksAlone has an installed program make two verified sites, each in a new folder outside the checkout.
func worksAlone(t *testing.T, program string) {
	t.Run("from the starter", func(t *testing.T) {
		f := emptyFixture(t)
		f.runAlone(t, program, "--version", "imprint version "+installedVersion+"\n")
		f.runAlone(t, program, "init .", "imprint freeze commute")
		f.runAlone(t, program, "build --drafts", "Included the draft of commute 1.0 (en, zh)")
		f.runAlone(t, program, "freeze commute", "Froze commute 1.0 in en, zh")
		f.runAlone(t, program, "build", "with 1 release")
		f.runAlone(t, program, "verify", "files intact")
		f.runAlone(t, program, "verify public/downloads/commute/v1.0/commute-v1.0.zip", "recomputed to the published values")
		f.holds(f.read("public/zh/research/commute/v1.0/index.html"), "53.8%", "<svg")
	})
	t.Run("from an SPSS file", func(t *testing.T) {
		f := emptyFixture(t)
		f.copyPoll("poll.sav")
		f.runAlone(t, program, "init . --data poll.sav --name r --publish used", `99 in "age" is labelled "Refused"`)
		f.fillPlaceholders()
		f.runAlone(t, program, "freeze r", "Froze r 1.0 in en")
		f.runAlone(t, program, "build", "with 1 release")
		f.runAlone(t, program, "verify", "files intact")
		f.runAlone(t, program, "verify public/downloads/r/v1.0/r-v1.0.zip", "recomputed to the published values")
		// The file's own labels, and the weighted share of the Greens that poll.R prints.
		f.holds(f.read("public/en/research/r/v1.0/index.html"), "How much do you trust these?", "Greens", "37.2%", "<svg")
	})
}

func TestInstallFromAnArchive(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		need.Missing(t, "-short leaves no time to compile the program")
	}
	dir := t.TempDir()
	outputOf(t, "../..", nil, "go", "run", "./tools/dist", "-targets", runtime.GOOS+"/"+runtime.GOARCH, "-out", dir, "-version", installedVersion)
	folder := strings.Join([]string{"imprint", installedVersion, runtime.GOOS, runtime.GOARCH}, "-")
	archive, err := os.ReadFile(filepath.Join(dir, folder+".tar.gz"))
	noError(t, err)
	sums, err := os.ReadFile(filepath.Join(dir, "SHA256SUMS"))
	noError(t, err)
	if string(sums) != fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), folder) {
		t.Errorf("SHA256SUMS is %q", sums)
	}
	outputOf(t, dir, nil, "tar", "-xzf", folder+".tar.gz")
	unpacked, checkout := fixture{t.Fatalf, filepath.Join(dir, folder)}, fixture{t.Fatalf, "../.."}
	for _, name := range []string{"LICENSE", "README.md", "CHANGELOG.md"} {
		if unpacked.read(name) != checkout.read(name) {
			t.Errorf("the archive's %s is not the checkout's", name)
		}
	}
	unpacked.same(unpacked.tree("docs"), checkout.tree("docs"))
	worksAlone(t, filepath.Join(dir, folder, "imprint"))
}

func TestInstallFromAGitRepository(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		need.Missing(t, "-short leaves no time to compile the program")
	}
	goEnv := func(name string) string { return strings.TrimSpace(outputOf(t, "", nil, "go", "env", name)) }
	bin := t.TempDir()
	env := append(os.Environ(),
		// The go command fetches Imprint with git, which is sent to a local URL and may use no other protocol.
		"GONOPROXY="+modulePath, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+commitTree(t)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+modulePath,
		// Dependencies come from this machine's module cache, which is itself laid out as a proxy.
		"GOPROXY=file://"+goEnv("GOMODCACHE")+"/cache/download", "GOSUMDB=off", "GOMODCACHE="+t.TempDir(),
		"GOTOOLCHAIN=local", "GOBIN="+bin,
		"CGO_ENABLED=0", "GOFLAGS=-modcacherw -trimpath") // as dist compiles, to share its build cache
	outputOf(t, bin, env, filepath.Join(goEnv("GOROOT"), "bin/go"), "install", modulePath+"/cmd/imprint@"+installedVersion)
	worksAlone(t, filepath.Join(bin, "imprint"))
}

// commitTree commits the working tree to a new repository, tags it as installedVersion, and returns its git URL.
func commitTree(t *testing.T) string {
	tree, err := filepath.Abs("../..")
	noError(t, err)
	repository := t.TempDir()
	env := []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	outputOf(t, repository, env, "git", "init")
	outputOf(t, repository, env, "git", "--work-tree", tree, "add", "--all")
	outputOf(t, repository, env, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "--message", "Add the tree")
	outputOf(t, repository, env, "git", "tag", installedVersion)
	return "file://" + repository
}
