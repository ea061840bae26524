package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/source"
	"golang.org/x/sync/errgroup"
)

// listFile names what Write wrote to a folder, a file a line.
const listFile = ".imprint-files"

// Write makes dir hold the files. It replaces or deletes only what it listed
// in listFile before, and writes nothing if any other file is in its way.
func (f Files) Write(ctx context.Context, dir string, problems *diag.List) {
	if err := f.write(ctx, dir, problems); err != nil && ctx.Err() == nil {
		problems.Add(diag.Pos{File: dir}, fmt.Errorf("the site cannot be written (%w); mend that, or name another folder with --out", err))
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
	if foreign := inTheWay(root, names, listed); len(foreign) > 0 {
		problems.Errorf(diag.Pos{File: filepath.Join(dir, foreign[0])}, "build did not write this, so it will not replace it; move or delete it, or name another folder with --out (in the way: %s)", diag.Some(foreign))
		return nil
	}
	// Old and new files are listed first, so that a build that is cut short leaves none unlisted.
	if err := writeList(root, slices.Concat(names, listed)); err != nil {
		return err
	}
	for _, name := range listed {
		if _, kept := f[name]; !kept {
			if err := remove(root, name); err != nil {
				return err
			}
		}
	}
	if err := f.Store(ctx, root, false); err != nil {
		return err
	}
	return writeList(root, names)
}

// Listed returns what Write last wrote to a folder.
func Listed(folder fs.FS) ([]string, error) {
	text, err := fs.ReadFile(folder, listFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(listed)
	return slices.DeleteFunc(listed, func(name string) bool { return !source.IsLocal(name) }), nil
}

func writeList(root *os.Root, names []string) error {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	return Replace(root, listFile, []byte(strings.Join(names, "\n")+"\n"))
}

// inTheWay lists what exists where a file or its folders must go, and is not
// listed. A link counts too: writing through it would change another file.
func inTheWay(root *os.Root, names, listed []string) []string {
	var foreign []string
	kinds := map[string]map[string]fs.FileMode{} // the entries of each folder that was read
	var exists func(name string, want fs.FileMode) bool
	exists = func(name string, want fs.FileMode) bool {
		folder := path.Dir(name)
		if kinds[folder] == nil {
			kinds[folder] = map[string]fs.FileMode{}
			if folder == "." || exists(folder, fs.ModeDir) {
				entries, _ := fs.ReadDir(root.FS(), folder) // writing will meet the same error
				for _, entry := range entries {
					kinds[folder][strings.ToLower(entry.Name())] = entry.Type() // some systems ignore case
				}
			}
		}
		kind, found := kinds[folder][strings.ToLower(path.Base(name))]
		if _, ours := slices.BinarySearch(listed, name); found && (kind != want || want != fs.ModeDir && !ours) {
			if _, err := root.Lstat(name); err == nil {
				foreign = append(foreign, name)
			}
			return false
		}
		return found
	}
	for _, name := range names {
		exists(name, 0)
	}
	return foreign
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

// Store writes every file under root, a folder on each core. If durable, each
// is on the disk when Store returns.
func (f Files) Store(ctx context.Context, root *os.Root, durable bool) error {
	folders := map[string][]string{}
	for name := range f {
		folders[path.Dir(name)] = append(folders[path.Dir(name)], name)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for folder, names := range folders {
		group.Go(func() error {
			if err := errors.Join(ctx.Err(), root.MkdirAll(folder, 0o777)); err != nil {
				return err
			}
			inside, err := root.OpenRoot(folder)
			if err != nil {
				return err
			}
			defer inside.Close()
			for _, name := range names {
				if err := f[name].store(inside, path.Base(name), durable); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (f File) store(folder *os.Root, name string, durable bool) error {
	content, err := f.Reader()
	if err != nil {
		return err
	}
	defer content.Close()
	// Writing over the old bytes and then cutting is much faster than emptying the file first.
	file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	size, err := io.Copy(file, content)
	if err == nil {
		err = file.Truncate(size)
	}
	if err == nil && durable {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
