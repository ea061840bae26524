package jobs

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
)

// savedOnOpening is a site in which an editor replaces one file just after the file is first opened.
type savedOnOpening struct {
	fs.FS
	name string
	save func()
}

func (s savedOnOpening) Open(name string) (fs.File, error) {
	file, err := s.FS.Open(name)
	if name == s.name {
		s.save()
	}
	return file, err
}

func (s savedOnOpening) Stat(name string) (fs.FileInfo, error) { return fs.Stat(s.FS, name) }

func TestAPictureThatChangesDuringAFreezeIsRefused(t *testing.T) {
	const picture = "content/research/r/a.svg"
	svg := func(radius string) string {
		return `<svg xmlns="http://www.w3.org/2000/svg"><circle r="` + radius + `"/></svg>`
	}
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"imprint.toml":             "format = 1|base_url = 'https://reports.example.edu/'|publisher = 'P'|contact = 'p@reports.example.edu'|languages = ['en']",
		"data/r/report.toml":       "version = '1.0'|date = 2026-02-01|authors = ['A']|[dataset]|file = 'rows.csv'|publish = 'file'|license = 'CC0-1.0'|credit = 'Synthetic.'|[figures]|f = { sum = 'n' }",
		"data/r/rows.csv":          "k,n|a,1|b,2",
		"content/research/r/en.md": "---|title: T|---|![A circle](a.svg)",
		picture:                    svg("1"),
		"next.svg":                 svg("2"),
	} {
		files[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "|", "\n") + "\n")}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	s := Open(dir, new(diag.List))
	defer s.Close()
	s.fsys = savedOnOpening{s.fsys, picture, sync.OnceFunc(func() {
		if err := os.Rename(filepath.Join(dir, "next.svg"), filepath.Join(dir, picture)); err != nil {
			t.Error(err)
		}
	})}
	if s.Freeze(t.Context(), "r", nil) != nil || !strings.Contains(s.Problems.String(), picture) {
		t.Errorf("the page has one picture and the bundle another; the problems are: %s", s.Problems)
	}
}
