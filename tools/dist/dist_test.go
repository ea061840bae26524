package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var sample = []entry{{"imprint", 0o755, []byte("program")}, {"LICENSE", 0o644, []byte("terms")}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expectEntry(t *testing.T, want entry, name string, info fs.FileInfo, content io.Reader) {
	t.Helper()
	if data := must(io.ReadAll(content)); name != "top/"+want.name || info.Mode() != want.mode || !info.ModTime().Equal(stamp) || !bytes.Equal(data, want.data) {
		t.Errorf("%s: got %s, %v, %v, %q", want.name, name, info.Mode(), info.ModTime(), data)
	}
}

func TestTarKeepsModesAndNothingOfTheMachine(t *testing.T) {
	compressed := must(gzip.NewReader(bytes.NewReader(must(packTar("top", sample)))))
	archive := tar.NewReader(compressed)
	for _, want := range sample {
		header := must(archive.Next())
		expectEntry(t, want, header.Name, header.FileInfo(), archive)
		if header.Uid != 0 || header.Uname != "" || !compressed.ModTime.IsZero() {
			t.Errorf("%s has an owner, or the archive a time", want.name)
		}
	}
}

func TestZipKeepsModesAndNothingOfTheMachine(t *testing.T) {
	packed := must(packZip("top", sample))
	archive := must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))
	for i, want := range sample {
		file := archive.File[i]
		expectEntry(t, want, file.Name, file.FileInfo(), must(file.Open()))
	}
}

func TestDocumentsHoldTheWholeManual(t *testing.T) {
	want := []string{"LICENSE", "README.md", "CHANGELOG.md", "docs/guides/charts/bar.svg", "docs/guides/start.md", "docs/index.md"}
	repository := fstest.MapFS{}
	for _, name := range append([]string{"go.mod", "tools/README.md"}, want...) {
		repository[name] = &fstest.MapFile{Data: []byte("text of " + name), Mode: 0o600}
	}
	var got []string
	for _, e := range must(readDocuments(repository)) {
		got = append(got, e.name)
		if string(e.data) != "text of "+e.name || e.mode != 0o644 {
			t.Errorf("%s: got %v, %q", e.name, e.mode, e.data)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	delete(repository, "CHANGELOG.md")
	if _, err := readDocuments(repository); err == nil || !strings.Contains(err.Error(), "CHANGELOG.md") {
		t.Errorf("got %v, want an error that names the missing file", err)
	}
}

func TestMistakesAreNamedBeforeAnythingIsWritten(t *testing.T) {
	for _, c := range []struct{ target, version, want string }{
		{"linux", "v1", `unknown target "linux"`},
		{"linux/amd64", "v1 beta", "cannot be part of a file's name"},
		{"linux/amd64", "v1", "run this from the repository's root"},
	} {
		out := t.TempDir()
		if err := run([]string{c.target}, out, c.version, io.Discard); err == nil || !strings.Contains(err.Error(), c.want) || len(must(os.ReadDir(out))) > 0 {
			t.Errorf("got %v, want %s and no files", err, c.want)
		}
	}
}
