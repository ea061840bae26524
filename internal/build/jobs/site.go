// Package jobs does what the commands ask for: build, check, freeze, verify and the rest. Each job is a method of
// Site, and a short sequence of other packages' steps. A job adds what is wrong to the site's Problems, and writes
// nothing if there is an error. Start with Site.Build in build.go.
package jobs

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
)

// A Site is a folder with an imprint.toml, opened for one job.
type Site struct {
	Problems *diag.List
	Progress func(done, total int64) // of reading a dataset; may be nil
	Browser  string                  // the program that makes the extras; if empty, one that is installed
	Memory   *workingcopy.Memory     // may be nil

	root          *os.Root
	fsys          fs.FS
	config        *config.Config
	withoutStatic bool // static/ is where the site is written
}

// Open opens a site. The result is nil if that fails.
func Open(dir string, problems *diag.List) *Site {
	root, err := os.OpenRoot(dir)
	if err != nil {
		problems.Errorf(diag.Pos{File: dir}, "this folder cannot be opened; name a site's folder with -C")
		return nil
	}
	s := &Site{Problems: problems, root: root, fsys: source.InAnyComposition(root.FS())}
	s.config = config.Read(s.fsys, problems)
	if s.config == nil {
		root.Close()
		return nil
	}
	return s
}

// Close closes the site's folder.
func (s *Site) Close() { s.root.Close() }

// BaseURL is the site's address.
func (s *Site) BaseURL() string { return s.config.BaseURL }

// lock waits until no other job is reading or writing the site, and reads its settings again, since
// that job may have changed them. The system drops the lock if the program is killed.
func (s *Site) lock(ctx context.Context) (unlock func()) {
	lock := flock.New(s.root.Name(), flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which cannot lock a folder
		lock = flock.New(filepath.Join(s.root.Name(), ".imprint-lock"))
	}
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		s.Problems.Errorf(diag.Pos{File: s.root.Name()},
			"the site cannot be locked (%v); move it to a file system that has locks", err)
	}
	s.config = cmp.Or(config.Read(s.fsys, s.Problems), s.config)
	return func() { lock.Close() }
}

// reports lists the reports that have a working copy or releases.
func (s *Site) reports(problems *diag.List) []string {
	names := append(paths.Reports(s.fsys, problems), release.Reports(s.fsys, problems)...)
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// checkReport reports a name from the command line that is not among the valid ones.
func (s *Site) checkReport(report string, valid []string) {
	if !slices.Contains(valid, report) {
		s.Problems.Add(diag.Pos{File: paths.DataDir}, diag.Unknown("report", report, valid))
	}
}

// checkLanguage reports a language from the command line that the site lacks.
func (s *Site) checkLanguage(lang string) {
	if !slices.Contains(s.config.Languages, lang) {
		s.Problems.Add(diag.Pos{File: paths.ConfigFile}, diag.Unknown("language", lang, s.config.Languages))
	}
}

// stopped reports whether there is an error, or the job was interrupted.
func (s *Site) stopped(ctx context.Context) bool { return s.Problems.Failed() || ctx.Err() != nil }

// copies returns the opener of the site's working copies.
func (s *Site) copies() workingcopy.Opener {
	return workingcopy.Opener{Root: s.root, Languages: s.config.Languages, Memory: s.Memory, Progress: s.Progress}
}

// Figures computes a report's working copy. The result is nil if that fails.
func (s *Site) Figures(ctx context.Context, report string) *metrics.Metrics {
	s.checkReport(report, paths.Reports(s.fsys, new(diag.List)))
	if s.Problems.Failed() {
		return nil
	}
	return s.copies().Metrics(ctx, report, s.Problems)
}

// published is what build has left in its usual folder.
func (s *Site) published() *release.Published {
	return release.ReadPublished(filepath.Join(s.root.Name(), paths.PublicDir), paths.PublicDir)
}

// save writes a whole file or none of it, and reports whether it was written.
func (s *Site) save(name string, content []byte) bool {
	err := outdir.Replace(s.root, name, content)
	if err != nil {
		s.Problems.Errorf(diag.Pos{File: name},
			"cannot be written (%v); make its folder writable, and run the command again", err)
	}
	return err == nil
}
