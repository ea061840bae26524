package history

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/store/release"
)

var (
	v10 = metrics.Version{Major: 1}
	v11 = metrics.Version{Major: 1, Minor: 1}
	v12 = metrics.Version{Major: 1, Minor: 2}
	v20 = metrics.Version{Major: 2}
)

// frozenSite copies one of the frozen sites into memory, where a test may damage it.
//
//	format1  r:    1.0 is removed, 1.1 is withdrawn, 1.2 is current
//	format2  poll: 1.0 is withdrawn, 1.1 is current and gained French
//	         next: 1.0 is removed, 2.0 is current and quotes poll 1.1
func frozenSite(t *testing.T, name string) fstest.MapFS {
	return inMemory(t, os.DirFS("../../../cmd/imprint/testdata/"+name))
}

// bundleOf unpacks the bundle of a report's newest release.
func bundleOf(t *testing.T, site fs.FS, report string) fstest.MapFS {
	newest := release.Open(site, report, new(diag.List)).Newest()
	data, err := fs.ReadFile(site, fmt.Sprintf("%s/downloads/%s-v%s.zip", newest.Dir(), report, newest.Version))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return inMemory(t, archive)
}

func inMemory(t *testing.T, fsys fs.FS) fstest.MapFS {
	files := fstest.MapFS{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = new(fstest.MapFile)
			files[name].Data, err = fs.ReadFile(fsys, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func file(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

// read reads a history that must have no problem.
func read(t *testing.T, fsys fs.FS, report string, before metrics.Version) *History {
	t.Helper()
	var problems diag.List
	h := Read(fsys, release.Open(fsys, report, &problems), before, &problems)
	if !problems.Clean() {
		t.Fatal(&problems)
	}
	return h
}

// states sums up releases, as in "1.0 withdrawn dateonly, 1.1".
func states(releases Releases) string {
	var all []string
	for _, version := range releases.Versions() {
		state := version.String()
		if releases[version].Withdrawn {
			state += " withdrawn"
		}
		if releases[version].Metrics == nil {
			state += " dateonly"
		}
		all = append(all, state)
	}
	return strings.Join(all, ", ")
}

// want compares a value, as it prints, with a text.
func want(t *testing.T, what string, got any, text string) {
	t.Helper()
	if fmt.Sprint(got) != text {
		t.Errorf("%s: got %v, want %s", what, got, text)
	}
}

func wantPart(t *testing.T, what string, got any, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), part) {
		t.Errorf("%s: got %v, which lacks %q", what, got, part)
	}
}
