package release

import (
	"context"
	"os"
	"path"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/project/paths"
)

// Seal makes an addition to the shelf: all of it or, whatever happens, none. The
// caller holds the site's lock.
//
// The files and the longer log are written to a staging folder. The files are
// then moved into place, where readers ignore them for as long as the staged
// log names them. Moving that log into place is the one step that publishes.
func (s *Shelf) Seal(ctx context.Context, root *os.Root, a *Addition) error {
	return s.commit(ctx, root, a.files, a.entries...)
}

// commit adds files to the shelf and entries to its log, as Seal describes.
func (s *Shelf) commit(ctx context.Context, root *os.Root, staged outdir.Files, entries ...entry) error {
	err := s.rollBack(root)
	if err == nil {
		err = s.stage(ctx, root, staged, entries)
	}
	if err == nil {
		err = s.moveIntoPlace(root)
	}
	s.rollBack(root) // what it cannot clear away is ignored, and cleared by the next commit
	if err != nil {
		root.Remove(shelfDir(s.Report) + "/") // only if they are empty
		root.Remove(paths.ReleasesDir)
		return diag.At(diag.Pos{File: shelfDir(s.Report)}, "nothing was changed, because writing failed (%v); mend that and try again", err)
	}
	return nil
}

// stage writes the files, and after them the log that names them.
func (s *Shelf) stage(ctx context.Context, root *os.Root, staged outdir.Files, entries []entry) error {
	dir := shelfDir(s.Report) + "/" + stagingDir
	if err := root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging, err := root.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer staging.Close()
	if err := staged.Store(ctx, staging, true); err != nil {
		return err
	}
	longer := s.log
	for _, e := range entries {
		longer = longer.with(e.String())
	}
	if err := (outdir.Files{logFile: {Data: []byte(longer)}}).Store(ctx, staging, true); err != nil {
		return err
	}
	syncFolder(staging, ".")
	s.pending = s.additions(entries)
	return nil
}

// moveIntoPlace moves what was staged onto the shelf, the log last.
func (s *Shelf) moveIntoPlace(root *os.Root) error {
	dir := shelfDir(s.Report) + "/"
	for _, name := range append(slices.Clone(s.pending), logFile) {
		if err := root.Rename(dir+stagingDir+"/"+name, dir+name); err != nil {
			return err
		}
		syncFolder(root, path.Dir(dir+name))
	}
	s.pending = nil
	return nil
}

// rollBack clears away an unfinished commit. The staged log goes last, since
// it is what marks the rest as unfinished.
func (s *Shelf) rollBack(root *os.Root) error {
	for _, name := range append(s.pending, stagingDir) {
		if err := root.RemoveAll(shelfDir(s.Report) + "/" + name); err != nil {
			return err
		}
	}
	s.pending = nil
	return nil
}

// syncFolder puts the names in dir on the disk, where the system can.
func syncFolder(root *os.Root, dir string) {
	if folder, err := root.Open(dir); err == nil {
		folder.Sync()
		folder.Close()
	}
}
