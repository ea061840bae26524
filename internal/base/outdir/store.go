package outdir

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/imprint/imprint/internal/base/source"
	"golang.org/x/sync/errgroup"
)

// Store writes every file under root, a folder on each core. If durable, each
// is on the disk when Store returns.
func (f Files) Store(ctx context.Context, root *os.Root, durable bool) error {
	folders := map[string][]string{}
	for name := range f {
		folders[path.Dir(name)] = append(folders[path.Dir(name)], name)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, folder := range slices.Sorted(maps.Keys(folders)) { // neighbours that are Lazy may share their work
		names := folders[folder]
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
	hash, written := sha256.New(), io.Writer(file)
	if f.SHA256 != "" { // a stamp must be true of the bytes that were written, whatever became of their source
		written = io.MultiWriter(file, hash)
	}
	size, err := source.Copy(written, content)
	if err == nil {
		err = file.Truncate(size)
	}
	if err == nil && durable {
		err = file.Sync()
	}
	err = errors.Join(err, file.Close())
	if err != nil || f.SHA256 == "" {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != f.SHA256 {
		return fmt.Errorf("the source of %s changed while Imprint was working", filepath.Join(folder.Name(), name))
	}
	stamp(folder, name, f.SHA256)
	return nil
}
