package release

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// An Addition is ready to be sealed: a new release, more languages for the newest release, or a withdrawal.
type Addition struct {
	files    outdir.Files // by path on the shelf, manifests included
	entries  []entry
	version  metrics.Version
	sumsHash string // of a new release's SHA256SUMS
}

// Prepare does all of freezing but the writing. It takes a manifest without
// Format and Files, and the version's files by their paths in the release.
func (s *Shelf) Prepare(ctx context.Context, m Manifest, files outdir.Files) (*Addition, error) {
	a := &Addition{files: outdir.Files{}, version: m.Version}
	if s.Find(m.Version) == nil {
		return a, a.add(ctx, entry{action: actionRelease, version: m.Version}, m, files)
	}
	for _, page := range m.Pages { // each added language has a manifest of its own
		e := entry{action: actionLanguage, version: m.Version, language: page.Language}
		own, ownFiles := m, outdir.Files{}
		own.Pages, own.Sources = []Page{page}, hashes{}
		for name, file := range files {
			if source, ok := strings.CutPrefix(name, SourcesDir(e.language)); ok {
				ownFiles[name], own.Sources[source] = file, m.Sources[source]
			} else if strings.HasPrefix(name, e.language+"/") {
				ownFiles[name] = file
			}
		}
		if err := a.add(ctx, e, own, ownFiles); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// add adds one manifest, with its files and its line of the log.
func (a *Addition) add(ctx context.Context, e entry, m Manifest, files outdir.Files) error {
	folder := m.Version.Folder() + "/"
	m.Format, m.Files = manifestFormat, hashes{}
	for name, file := range files {
		content, err := file.Reader()
		if err != nil {
			return err
		}
		m.Files[name], err = sumOf(ctx, content)
		if err := errors.Join(err, content.Close()); err != nil {
			return err
		}
		a.files[folder+name] = file
	}
	if !m.wellFormed() { // parseManifest would refuse the release for ever
		return errorIn(paths.SpecFile(m.Report),
			`a file of the release would have \, : or a control character in its name; rename the figure or file`)
	}
	a.sumsHash = m.Files[DownloadsDir+paths.SumsFile]
	manifest := metrics.JSON(m)
	e.hash = Sum(manifest)
	a.entries = append(a.entries, e)
	a.files[folder+manifestName(e.language)] = outdir.File{Data: manifest}
	return nil
}

// Seal makes an addition to the shelf: all of it or, whatever happens, none. The
// caller holds the site's lock.
//
// The files and the longer log are written to a staging folder. The files are
// then moved into place, where readers ignore them for as long as the staged
// log names them. Moving that log into place is the one step that publishes.
func (s *Shelf) Seal(ctx context.Context, root *os.Root, a *Addition) error {
	err := s.rollBack(root)
	if err == nil {
		err = s.stage(ctx, root, a)
	}
	if err == nil {
		err = s.moveIntoPlace(root)
	}
	s.rollBack(root) // readers ignore what this leaves behind, and the next Seal clears it
	if err != nil {
		root.Remove(s.dir) // both folders go only if they are empty
		root.Remove(paths.ReleasesDir)
		return errorIn(shelfDir(s.Report), "nothing was changed, because writing failed (%v); mend that and try again",
			err)
	}
	return nil
}

// stage writes the files, and after them the log that names them.
func (s *Shelf) stage(ctx context.Context, root *os.Root, a *Addition) error {
	dir := s.dir + stagingDir
	if err := root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging, err := root.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer staging.Close()
	if err := a.files.Store(ctx, staging, true); err != nil {
		return err
	}
	log := outdir.Files{logFile: {Data: []byte(extendLog(s.log, a.entries))}}
	if err := log.Store(ctx, staging, true); err != nil {
		return err
	}
	syncFolder(staging, ".")
	s.pending = s.additions(a.entries)
	return nil
}

// moveIntoPlace moves what was staged onto the shelf, the log last.
func (s *Shelf) moveIntoPlace(root *os.Root) error {
	for _, name := range append(slices.Clone(s.pending), logFile) {
		if err := root.Rename(s.dir+stagingDir+"/"+name, s.dir+name); err != nil {
			return err
		}
		syncFolder(root, path.Dir(s.dir+name))
	}
	s.pending = nil
	return nil
}

// rollBack clears away an unfinished Seal. The staged log goes last, since
// it is what marks the rest as unfinished.
func (s *Shelf) rollBack(root *os.Root) error {
	for _, name := range append(s.pending, stagingDir) {
		if err := root.RemoveAll(s.dir + name); err != nil {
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

// A mark is a file beside a withdrawn release's folder. When a log loses its last line, the files that the line added
// expose the loss. The mark is that file for a withdrawal: without it, the release would come back in silence. The
// mark never changes, so it does not hold the reason.
const (
	markSuffix = ".withdrawn"
	markText   = "This version is withdrawn. LOG says why.\n"
)

// Withdraw logs that a release is retracted on a day and, with remove, then deletes all
// but its manifests. Run again, it changes the reason or finishes the deletion.
func (s *Shelf) Withdraw(ctx context.Context, root *os.Root, r *Release, reason, day string, remove bool) error {
	e := entry{action: actionWithdraw, version: r.Version, reason: reason, day: day}
	if remove {
		e.action = actionRemove
	}
	if !r.Withdrawn || r.Reason != reason || remove && !r.Removed {
		mark := outdir.Files{}
		if !r.Withdrawn {
			mark[r.Version.Folder()+markSuffix] = outdir.File{Data: []byte(markText)}
		}
		if err := s.Seal(ctx, root, &Addition{files: mark, entries: []entry{e}}); err != nil {
			return err
		}
		r.withdraw(e)
	}
	if !remove {
		return nil
	}
	entries, err := fs.ReadDir(root.FS(), r.Dir())
	for _, entry := range entries {
		if r.manifests[entry.Name()] == "" {
			err = errors.Join(err, root.RemoveAll(r.Dir()+"/"+entry.Name()))
		}
	}
	if err != nil {
		return errorIn(r.Dir(),
			"the removal is logged, but not every file could be deleted (%v); mend that and run the command again", err)
	}
	return nil
}
