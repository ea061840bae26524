package site

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/bundle"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/page"
	"github.com/imprint/imprint/internal/translate"
	"github.com/imprint/imprint/internal/urls"
)

// SourceDirs are the folders that a site is built from.
var SourceDirs = []string{layout.DataDir, "content", layout.LocalesDir, layout.ThemeDir, layout.ReleasesDir, layout.HistoryDir, translate.RecordsDir}

// A mode says what becomes of drafts.
type mode int

const (
	withoutDrafts mode = iota
	withDrafts
	previewing // a draft's bundle is zipped only when it is read
	checking   // as previewing, but what only a draft can supply is a warning
)

// Built is a site's files.
type Built struct {
	Files    output.Files
	Releases int
	Drafts   []string // each draft, in words, whether it was built or left out
}

// Build writes the site to a folder. The result is nil if that fails.
func (s *Site) Build(ctx context.Context, dir string, drafts bool) *Built {
	defer s.lock(ctx)()
	s.checkOut(dir)
	how := withoutDrafts
	if drafts {
		how = withDrafts
	}
	built := s.assemble(ctx, how)
	if built == nil {
		return nil
	}
	s.warnOfLostReleases(dir, built.Files)
	built.Files.Write(ctx, dir, s.Problems)
	if s.Problems.Failed() || ctx.Err() != nil {
		return nil
	}
	return built
}

// warnOfLostReleases names the releases that the last build published and the
// site no longer has. One that went with its log leaves no other trace.
func (s *Site) warnOfLostReleases(dir string, files output.Files) {
	listed, _ := output.Listed(os.DirFS(dir)) // Write reports the error
	for _, name := range listed {
		if _, kept := files[name]; !kept && strings.HasPrefix(name, urls.StatusDir) {
			lost := layout.ReleasesDir + "/" + strings.TrimSuffix(strings.TrimPrefix(name, urls.StatusDir), ".css")
			s.Problems.Warnf(diag.Pos{File: lost}, "the last build published this release, and it is gone; restore it before you deploy, or links to it will break")
		}
	}
}

// Preview builds the site with its drafts and writes nothing. The result is nil
// if there is an error; its files can be read until the site is closed.
func (s *Site) Preview(ctx context.Context) *Built {
	defer s.lock(ctx)()
	return s.assemble(ctx, previewing)
}

// Check reports whether neither Build nor Freeze would object to anything.
func (s *Site) Check(ctx context.Context) bool {
	defer s.lock(ctx)()
	return s.assemble(ctx, checking) != nil && s.Problems.Empty()
}

// checkOut keeps the output out of the folders that it is made from.
func (s *Site) checkOut(dir string) {
	for _, name := range SourceDirs {
		if inside, err := filepath.Rel(resolved(filepath.Join(s.root.Name(), name)), resolved(dir)); err == nil && filepath.IsLocal(inside) {
			s.Problems.Errorf(diag.Pos{File: dir}, "the site is built from %s/, so it cannot be written there; name another folder with --out", name)
		}
	}
}

// resolved makes a path absolute, and follows the links in the part of it that exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	} else if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}

// A pendingDraft is a working copy that is to be rendered in some languages.
type pendingDraft struct {
	report    *report
	languages []string
}

func (s *Site) assemble(ctx context.Context, how mode) *Built {
	built := &Built{Files: output.Files{}}
	// A language that has left imprint.toml keeps the pages that its releases link to.
	languages := slices.Clone(s.config.Languages)
	var reports []*report
	var drafts []pendingDraft
	for _, name := range s.reports(s.Problems) {
		r := s.openReport(ctx, name)
		for _, released := range r.shelf.Releases {
			released.Publish(s.fsys, built.Files)
			for _, lang := range released.Languages() {
				if !slices.Contains(languages, lang) {
					languages = append(languages, lang)
				}
			}
		}
		reports, built.Releases = append(reports, r), built.Releases+len(r.shelf.Releases)
		if unreleased := s.draftLanguages(r); len(unreleased) > 0 {
			built.Drafts = append(built.Drafts, fmt.Sprintf("%s %s (%s)", r.name, r.spec.Version, strings.Join(unreleased, ", ")))
			if how != withoutDrafts {
				drafts = append(drafts, pendingDraft{r, unreleased})
			}
		}
	}
	var computing sync.WaitGroup
	computing.Go(func() {
		for _, d := range drafts {
			s.compute(ctx, d.report)
		}
	})
	prepared := s.prepare(languages)
	computing.Wait()
	if !prepared {
		return nil
	}
	for _, d := range drafts {
		d.report.draft = s.render(ctx, d.report, d.languages, true)
		s.addDraft(ctx, d.report.draft, how, built.Files)
	}
	s.addPages(reports, languages, how, built.Files)
	if s.Problems.Failed() || ctx.Err() != nil {
		return nil
	}
	return built
}

func (s *Site) addDraft(ctx context.Context, e *edition, how mode, files output.Files) {
	if e == nil {
		return
	}
	var packed page.Bundle
	folder := urls.Downloads(e.name, urls.Draft)
	switch {
	case s.Problems.Failed():
	case how >= previewing:
		zipped := sync.OnceValues(func() (map[string][]byte, error) {
			beside, _, err := downloads(ctx, s.bundle(e), urls.Draft)
			return beside, err
		})
		for _, name := range []string{urls.Bundle(e.name, urls.Draft), bundle.SumsFile} {
			files[folder+name] = output.File{Open: func() (io.ReadCloser, error) {
				beside, err := zipped()
				return io.NopCloser(bytes.NewReader(beside[name])), err
			}}
		}
		files[folder+bundle.MetricsFile] = output.File{Data: metrics.JSON(e.result.Metrics)}
	default:
		beside, zipped, err := downloads(ctx, s.bundle(e), urls.Draft)
		s.Problems.Add(diag.Pos{}, err)
		files.Add(folder, beside)
		packed = zipped
	}
	for i, pageFiles := range s.finish(e, packed) {
		files.Add(urls.Version(e.languages[i], e.name, urls.Draft), pageFiles)
	}
}
