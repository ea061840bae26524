package python

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/tools/need"
)

const specHead = "version = \"1.0\"\ndate = 2026-01-02\nauthors = [\"A\"]\n[dataset]\nfile = \"d.csv\"\npublish = \"file\"\nlicense = \"CC0-1.0\"\ncredit = \"Synthetic.\"\n"

// files are a bundle's contents by path. Its report is named r.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// compute runs the Go engine.
func (f files) compute(t *testing.T) (*engine.Result, *diag.List) {
	t.Helper()
	problems := new(diag.List)
	spec := spec.Read(f.fs(), "r", problems)
	if problems.Failed() {
		t.Fatalf("%s\n%s", problems, f["data/r/report.toml"])
	}
	return engine.Compute(t.Context(), spec, engine.Inputs{Site: f.fs(), Release: history.NewLibrary(f.fs()).Metrics}, problems), problems
}

// publish adds the script, the engine's metrics and the hashes.
func (f files) publish(t *testing.T) files {
	t.Helper()
	result, problems := f.compute(t)
	if !result.Complete {
		t.Fatalf("%s\n%s", problems, f["data/r/report.toml"])
	}
	f["metrics.json"] = string(metrics.JSON(result.Metrics))
	for name, source := range Files() {
		f[name] = string(source)
	}
	f.rehash()
	return f
}

func (f files) rehash() {
	delete(f, "SHA256SUMS")
	var sums strings.Builder
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256([]byte(f[name])), name)
	}
	f["SHA256SUMS"] = sums.String()
}

// unpack writes the files to a new folder, beside which nothing lies.
func (f files) unpack(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "bundle")
	if err := os.CopyFS(dir, f.fs()); err != nil {
		t.Fatal(err)
	}
	return dir
}

// requireNothingAdded fails if the unpacked bundle has gained a file or a folder, such as __pycache__.
func (f files) requireNothingAdded(t *testing.T, dir string) {
	t.Helper()
	original := f.fs()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil {
			_, err = original.Stat(name)
		}
		return err
	})
	if err != nil {
		t.Errorf("the bundle holds more than was unpacked: %v", err)
	}
}

func rebuilt(dir, name string) string {
	data, _ := os.ReadFile(filepath.Join(dir, "../rebuilt", name))
	return string(data)
}

// withPythons runs a test with the usual Python and with the oldest that a
// reader may have.
func withPythons(t *testing.T, test func(t *testing.T, python string)) {
	for _, python := range []string{"python3", "python3.9"} {
		t.Run(python, func(t *testing.T) {
			need.Program(t, python)
			t.Parallel()
			test(t, python)
		})
	}
}

// run starts Python without site-packages, so the script has only the standard library.
func run(t *testing.T, python, dir string, args ...string) (output string, code int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), python, append([]string{"-I", "-S", "-X", "utf8"}, args...)...)
	command.Dir = dir
	data, err := command.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return string(data), command.ProcessState.ExitCode()
}

// batch runs the script's main on many bundles, to start Python only once.
const batch = `
import os, runpy, sys
main = runpy.run_path("recompute.py")["main"]
for folder in sys.argv[1:]:
    print("bundle", folder, flush=True)
    sys.argv[1:] = ["--input", folder, "--output", folder + "/../rebuilt"]
    if os.path.exists(folder + "/data/r/held"):
        sys.argv += ["--data", folder + "/data/r"]
    print("exit", main(), flush=True)
`

// runAll calls check with what the script printed for each bundle, and its folder.
func runAll(t *testing.T, python string, bundles map[string]files, check func(name, output, dir string)) {
	t.Helper()
	names, dirs := slices.Sorted(maps.Keys(bundles)), []string{}
	for _, name := range names {
		dirs = append(dirs, bundles[name].unpack(t))
	}
	output, code := run(t, python, dirs[0], append([]string{"-c", batch}, dirs...)...)
	reports := strings.Split("\n"+output, "\nbundle ")[1:]
	if code != 0 || len(reports) != len(names) {
		t.Fatalf("Python failed:\n%s", output[max(0, len(output)-3000):])
	}
	for i, name := range names {
		check(name, reports[i], dirs[i])
	}
}

// agree requires that the script accept each bundle and write the same metrics.json.
func agree(t *testing.T, bundles map[string]files) {
	withPythons(t, func(t *testing.T, python string) {
		runAll(t, python, bundles, func(name, output, dir string) {
			if f := bundles[name]; !strings.Contains(output, "\nexit 0") || rebuilt(dir, "metrics.json") != f["metrics.json"] {
				t.Errorf("%s: Python's metrics.json differs:\n%.2000s\n%.8000s\n%.3000q", name, output, f["data/r/report.toml"], f["data/r/d.csv"])
			}
		})
	})
}
