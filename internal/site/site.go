// Package site holds Imprint's jobs: build, check, freeze, verify and the rest.
// Each is a short sequence of the other packages' steps. A job adds what is
// wrong to the site's Problems, and writes nothing if there is an error.
package site

import (
	"context"
	"io/fs"
	"os"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/source"
)

// A Site is a folder with an imprint.toml, opened for one job.
type Site struct {
	Problems *diag.List
	Progress func(done, total int64) // of reading a dataset; may be nil

	root   *os.Root
	fsys   fs.FS
	config *source.Config
}

// Open opens a site. The result is nil if that fails.
func Open(dir string, problems *diag.List) *Site {
	root, err := os.OpenRoot(dir)
	if err != nil {
		problems.Errorf(diag.Pos{File: dir}, "this folder cannot be opened; name a site's folder with -C")
		return nil
	}
	s := &Site{Problems: problems, root: root, fsys: root.FS()}
	if s.config = source.ReadConfig(s.fsys, problems); s.config == nil {
		root.Close()
		return nil
	}
	return s
}

// Close releases the folder.
func (s *Site) Close() { s.root.Close() }

// Figures computes a report's working copy. The result is nil if that fails.
func (s *Site) Figures(ctx context.Context, report string) *figures.Result {
	if reports := source.Reports(s.fsys, new(diag.List)); !slices.Contains(reports, report) {
		s.Problems.Add(diag.Pos{File: source.DataDir}, diag.Unknown("report", report, reports))
		return nil
	}
	spec := figures.ReadSpec(s.fsys, report, s.Problems)
	if spec == nil {
		return nil
	}
	result := figures.Compute(ctx, s.fsys, spec, s.Progress, s.Problems)
	if s.Problems.Failed() {
		return nil
	}
	return result
}
