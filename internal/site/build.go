package site

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/render"
	"github.com/imprint/imprint/internal/static"
	"github.com/imprint/imprint/internal/unfrozen"
	"github.com/imprint/imprint/internal/version"
)

// Built is a site's files.
type Built struct {
	Files    output.Files
	Releases int
	Newest   map[string]string // the folder of each report's newest release
	Drafts   []string          // each draft, in words, whether it was built or left out
}

// Build writes the site to a folder. The result is nil if that fails.
func (s *Site) Build(ctx context.Context, dir string, drafts bool) *Built {
	defer s.lock(ctx)()
	for _, name := range layout.SourceDirs {
		switch inside := output.Inside(dir, filepath.Join(s.root.Name(), name)); {
		case inside && name == layout.StaticDir: // which is then another tool's, such as Hugo's
			s.withoutStatic = true
		case inside:
			s.Problems.Errorf(diag.Pos{File: dir}, "the site is built from %s/, so it cannot be written there; name another folder with --out", name)
		}
	}
	if !s.Problems.Failed() {
		s.Problems.Add(diag.Pos{}, release.CheckNotFrozen(dir))
	}
	treatment := unfrozen.LeftOut
	if drafts {
		treatment = unfrozen.Included
	}
	built, pages := s.assemble(ctx, treatment, version.Draft)
	if built == nil {
		return nil
	}
	release.ReadPublished(dir, dir).Guard(ctx, pages.Shelves(), built.Files, s.Problems)
	if s.stopped(ctx) {
		return nil
	}
	built.Files.Write(ctx, dir, s.Problems)
	if s.stopped(ctx) {
		return nil
	}
	return built
}

// Preview builds the site with its drafts and writes nothing. The result is nil
// if there is an error; its files can be read until the site is closed.
func (s *Site) Preview(ctx context.Context) *Built {
	defer s.lock(ctx)()
	built, _ := s.assemble(ctx, unfrozen.Included, version.Preview)
	return built
}

// assemble gathers the releases, the drafts and the unfrozen pages, and returns
// them with what those pages were made from. Both are nil after an error. Drafts
// that are not left out are made for the purpose given.
func (s *Site) assemble(ctx context.Context, drafts unfrozen.Drafts, purpose version.Purpose) (*Built, *unfrozen.Site) {
	built, pages := &Built{Files: output.Files{}, Newest: map[string]string{}}, &unfrozen.Site{Drafts: drafts}
	var drafted []*unfrozen.Report
	reports := s.reports(s.Problems)
	for _, c := range s.copies().OpenAll(ctx, reports, s.Problems) {
		r := &unfrozen.Report{Copy: c}
		r.Shelf.CheckSignature(true, s.Problems)
		r.Shelf.Publish(s.fsys, built.Files)
		pages.Reports, built.Releases = append(pages.Reports, r), built.Releases+len(r.Shelf.Releases)
		if newest := r.Shelf.Newest(); newest != nil {
			built.Newest[r.Report] = newest.Version.Folder()
		}
		if languages := r.DraftLanguages(); len(languages) > 0 {
			built.Drafts = append(built.Drafts, fmt.Sprintf("%s %s (%s)", r.Report, r.Spec.Version, strings.Join(languages, ", ")))
			if drafts != unfrozen.LeftOut {
				drafted = append(drafted, r)
			}
		}
	}
	var computing sync.WaitGroup // while the theme loads, and earlier drafts are rendered
	defer computing.Wait()
	computing.Go(func() {
		for _, r := range drafted {
			r.Compute(ctx)
		}
	})
	pages.Languages = unfrozen.Languages(s.config.Languages, pages.Reports)
	pages.Setup = render.Load(s.fsys, s.config, pages.Languages, s.Problems)
	if pages.Setup == nil {
		return nil, nil
	}
	for _, r := range drafted {
		r.Draft = version.Make(ctx, pages.Setup, r.Copy, r.DraftLanguages(), purpose)
		if r.Draft != nil {
			release.PublishDraft(r.Report, r.Draft.Files, built.Files)
		}
	}
	pages.AddTo(built.Files)
	if !s.withoutStatic {
		static.Publish(s.fsys, reports, built.Files, s.Problems)
	}
	layout.CheckUnreadElsewhere(s.fsys, reports, pages.Languages, s.Problems)
	layout.CheckUnreadData(s.fsys, reports, s.Problems)
	if len(built.Drafts) == 0 {
		s.Problems.Relent()
	}
	if s.stopped(ctx) {
		return nil, nil
	}
	return built, pages
}
