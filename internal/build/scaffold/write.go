package scaffold

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
)

// Write puts the site into a folder, which may exist and hold other files. It
// writes all of the site or, if a file is in the way or anything fails, none.
func (s *NewSite) Write(ctx context.Context, dir string) error {
	var obstacles []error
	for _, name := range s.Files.Names() {
		obstacles = append(obstacles, obstacle(filepath.Join(dir, name)))
	}
	if err := errors.Join(obstacles...); err != nil {
		return err
	}
	var made creations
	for _, name := range s.Files.Names() {
		path := filepath.Join(dir, name)
		if err := errors.Join(made.file(path, s.Files[name]), ctx.Err()); err != nil {
			for _, path := range slices.Backward(made) {
				os.Remove(path)
			}
			return diag.At(diag.Pos{File: path}, "cannot be written (%v); name a folder that you can write to", err)
		}
	}
	return nil
}

// obstacle reports what is at a path, or where one of its folders should be.
func obstacle(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return diag.At(diag.Pos{File: path}, "already exists, and init never overwrites; move it away, or name another folder")
	}
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return diag.At(diag.Pos{File: dir}, "is a file where a folder is needed; move it away, or name another folder")
		}
	}
	return nil
}

// creations lists the files and folders that were made, oldest first.
type creations []string

func (c *creations) folder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return err
	}
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

func (c *creations) file(path string, file outdir.File) error {
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	from, err := file.Reader()
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, path)
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
