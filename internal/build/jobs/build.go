package jobs

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/build/assemble"
	"github.com/imprint/imprint/internal/build/sitepages"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/store/release"
)

// Built is a site's files.
type Built struct {
	Files    outdir.Files
	Releases int
	Newest   map[string]string // the folder of each report's newest release
	Drafts   []string          // each draft, in words, whether it was built or left out
}

// Build writes the site to a folder. The result is nil if that fails.
func (s *Site) Build(ctx context.Context, dir string, drafts bool) *Built {
	defer s.lock(ctx)()
	for _, name := range paths.SourceDirs {
		switch inside := outdir.Inside(dir, filepath.Join(s.root.Name(), name)); {
		case inside && name == paths.StaticDir: // which is then another tool's, such as Hugo's
			s.withoutStatic = true
		case inside:
			s.Problems.Errorf(diag.Pos{File: dir}, "the site is built from %s/, so it cannot be written there; name another folder with --out", name)
		}
	}
	if !s.Problems.Failed() {
		s.Problems.Add(diag.Pos{}, release.CheckNotFrozen(dir))
	}
	treatment := sitepages.LeftOut
	if drafts {
		treatment = sitepages.Included
	}
	built, pages := s.assemble(ctx, treatment, assemble.Draft)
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
	built, _ := s.assemble(ctx, sitepages.Included, assemble.Preview)
	return built
}

// assemble gathers the releases, the drafts and the unfrozen pages, and returns
// them with what those pages were made from. Both are nil after an error. Drafts
// that are not left out are made for the purpose given.
func (s *Site) assemble(ctx context.Context, drafts sitepages.Drafts, purpose assemble.Purpose) (*Built, *sitepages.Input) {
	built, pages := &Built{Files: outdir.Files{}, Newest: map[string]string{}}, &sitepages.Input{Drafts: drafts}
	var drafted []*sitepages.Report
	reports := s.reports(s.Problems)
	for _, c := range s.copies().OpenAll(ctx, reports, s.Problems) {
		r := &sitepages.Report{Copy: c}
		r.Shelf.CheckSignature(true, s.Problems)
		r.Shelf.Publish(s.fsys, built.Files)
		pages.Reports, built.Releases = append(pages.Reports, r), built.Releases+len(r.Shelf.Releases)
		if newest := r.Shelf.Newest(); newest != nil {
			built.Newest[r.Report] = newest.Version.Folder()
		}
		if languages := r.DraftLanguages(); len(languages) > 0 {
			built.Drafts = append(built.Drafts, fmt.Sprintf("%s %s (%s)", r.Report, r.Spec.Version, strings.Join(languages, ", ")))
			if drafts != sitepages.LeftOut {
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
	pages.Languages = sitepages.Languages(s.config.Languages, pages.Reports)
	pages.Setup = page.NewSetup(s.fsys, s.config, pages.Languages, s.Problems)
	if pages.Setup == nil {
		return nil, nil
	}
	for _, r := range drafted {
		r.Draft = assemble.Make(ctx, pages.Setup, r.Copy, r.DraftLanguages(), purpose)
		if r.Draft != nil {
			release.PublishDraft(r.Report, r.Draft.Files, built.Files)
		}
	}
	pages.AddTo(built.Files)
	if !s.withoutStatic {
		sitepages.AddStatic(s.fsys, reports, built.Files, s.Problems)
	}
	paths.CheckUnreadElsewhere(s.fsys, reports, pages.Languages, s.Problems)
	paths.CheckUnreadData(s.fsys, reports, s.Problems)
	if len(built.Drafts) == 0 {
		s.Problems.DemoteLenient()
	}
	if s.stopped(ctx) {
		return nil, nil
	}
	return built, pages
}
