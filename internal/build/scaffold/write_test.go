package scaffold

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/outdir"
)

func TestWriteIsAllOrNothing(t *testing.T) {
	t.Parallel()
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for want, spoil := range map[string]func(s *NewSite, dir string) context.Context{
		"imprint.toml: already exists": func(_ *NewSite, dir string) context.Context {
			check(t, os.Symlink("nowhere", filepath.Join(dir, "imprint.toml")))
			return t.Context()
		},
		"locales: is a file where a folder is needed": func(_ *NewSite, dir string) context.Context {
			check(t, os.WriteFile(filepath.Join(dir, "locales"), nil, 0o666))
			return t.Context()
		},
		"last: cannot be written": func(s *NewSite, _ string) context.Context {
			s.Files["z/last"] = outdir.Stored(fstest.MapFS{}, "gone")
			return t.Context()
		},
		"context canceled": func(*NewSite, string) context.Context { return interrupted },
	} {
		s, err := Starter(today, "")
		check(t, err)
		dir := t.TempDir()
		check(t, os.Mkdir(filepath.Join(dir, "data"), 0o777))
		ctx := spoil(s, dir)
		before := list(dir)
		err = s.Write(ctx, dir)
		if err == nil {
			t.Fatalf("want %s", want)
		}
		expect(t, err.Error(), want)
		if !slices.Equal(list(dir), before) {
			t.Errorf("%s left %v", want, list(dir))
		}
	}
}

func list(dir string) (names []string) {
	filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	})
	return names
}

func TestStarterSaysThatItIsSynthetic(t *testing.T) {
	t.Parallel()
	s, err := Starter(today, "")
	check(t, err)
	expect(t, previewedWords(t, s), "This survey is synthetic", "Of 80 people, 53.8% walk or cycle", "March 4, 2026")
}
