package outdir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

// ListFile names what Write wrote to a folder, a file a line.
const ListFile = ".imprint-files"

// Write makes dir hold the files. It replaces or deletes only what it listed
// in ListFile before, and writes nothing if any other file is in its way.
func (f Files) Write(ctx context.Context, dir string, problems *diag.List) {
	if err := f.write(ctx, dir, problems); err != nil && ctx.Err() == nil {
		problems.Add(diag.Pos{File: dir},
			fmt.Errorf("the site cannot be written (%w); mend that, or name another folder with --out", err))
	}
}

func (f Files) write(ctx context.Context, dir string, problems *diag.List) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	listed, err := Listed(root.FS())
	if err != nil {
		return err
	}
	names := f.Names()
	due, foreign := f.inspect(root, listed)
	if len(foreign) > 0 {
		problems.Errorf(diag.Pos{File: filepath.Join(dir, foreign[0])},
			"build did not write this, so it will not replace it; move or delete it, or name another folder with --out (in the way: %s)",
			diag.QuoteSome(foreign))
		return nil
	}
	// Old and new files are listed first, so that a build that is cut short leaves none unlisted.
	if !slices.Equal(names, listed) {
		both := slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, listed))))
		if err := writeList(root, both); err != nil {
			return err
		}
		root.Chtimes(ListFile, time.Time{}, time.Unix(0, 0)) // only the list of a finished Write vouches for stamps
	}
	for _, name := range listed {
		if _, wanted := f[name]; !wanted {
			if err := remove(root, name); err != nil {
				return err
			}
		}
	}
	if err := due.Store(ctx, root, false); err != nil {
		return err
	}
	return writeList(root, names)
}

// Listed returns what Write last wrote to a folder.
func Listed(folder fs.FS) ([]string, error) {
	text, err := fs.ReadFile(folder, ListFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(listed)
	return slices.DeleteFunc(listed, func(name string) bool { return !source.IsLocal(name) }), nil
}

func writeList(root *os.Root, names []string) error {
	return Replace(root, ListFile, []byte(strings.Join(names, "\n")+"\n"))
}

// remove deletes a file, and the folders that it leaves empty. If a link has
// taken the place of either, what it leads to is someone else's.
func remove(root *os.Root, name string) error {
	for step := name; step != "."; step = path.Dir(step) {
		if info, err := root.Lstat(step); err != nil || !info.Mode().IsRegular() && (step == name || !info.IsDir()) {
			return nil
		}
	}
	if err := root.Remove(name); err != nil {
		return err
	}
	for folder := path.Dir(name); folder != "." && root.Remove(folder) == nil; {
		folder = path.Dir(folder)
	}
	return nil
}
