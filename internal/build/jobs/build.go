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
	Newest   map[string]string         // by report, the folder of its newest release
	Lines    map[string]map[string]int // by report that has a draft; see linesOf
	Drafts   []string                  // each draft, in words, whether it was built or left out
}

// Build writes the site to a folder. The result is nil if that fails.
func (s *Site) Build(ctx context.Context, dir string, drafts bool) *Built {
	defer s.lock(ctx)()
	for _, name := range paths.SourceDirs {
		switch inside := outdir.Inside(dir, filepath.Join(s.root.Name(), name)); {
		case inside && name == paths.StaticDir: // static/ then belongs to another tool, such as Hugo
			s.withoutStatic = true
		case inside:
			s.Problems.Errorf(diag.Pos{File: dir},
				"the site is built from %s/, so it cannot be written there; name another folder with --out", name)
		}
	}
	if !s.Problems.Failed() {
		s.Problems.Add(diag.Pos{}, release.CheckNotFrozen(dir))
	}
	treatment := sitepages.LeftOut
	if drafts {
		treatment = sitepages.Included
	}
	built, pages := s.gather(ctx, treatment, assemble.Draft)
	if built == nil {
		return nil
	}
	release.ReadPublished(dir, dir).Guard(ctx, pages.Shelves, built.Files, s.Problems)
	if s.stopped(ctx) {
		return nil
	}
	built.Files.Write(ctx, dir, s.Problems)
	if s.stopped(ctx) {
		return nil
	}
	return built
}

// gather collects the releases, the drafts and the site's other pages, and also returns what those pages were made
// from. Both results are nil after an error. Drafts that are not left out are made for the purpose given.
func (s *Site) gather(
	ctx context.Context, drafts sitepages.Drafts, purpose assemble.Purpose,
) (*Built, *sitepages.Input) {
	built, pages := &Built{Files: outdir.Files{}, Newest: map[string]string{}}, &sitepages.Input{Drafts: drafts}
	built.Lines = map[string]map[string]int{}
	pages.Preview = drafts == sitepages.Included && purpose == assemble.Preview
	var drafted []*sitepages.Report
	reports := s.reports(s.Problems)
	pages.Reports = make([]*sitepages.Report, len(reports))
	s.Problems.Parallel(len(reports), func(i int, own *diag.List) {
		pages.Reports[i] = &sitepages.Report{Copy: s.copies().Open(ctx, reports[i], own)}
	})
	for _, r := range pages.Reports {
		r.Shelf.CheckSignature(true, s.Problems)
		r.Shelf.Publish(s.fsys, built.Files)
		pages.Shelves = append(pages.Shelves, r.Shelf)
		built.Releases += len(r.Shelf.Releases)
		if newest := r.Shelf.Newest(); newest != nil {
			built.Newest[r.Report] = newest.Version.Folder()
		}
		if languages := r.DraftLanguages(); len(languages) > 0 {
			title := fmt.Sprintf("%s %s (%s)", r.Report, r.Spec.Version, strings.Join(languages, ", "))
			built.Drafts, built.Lines[r.Report] = append(built.Drafts, title), linesOf(r.Spec)
			if drafts != sitepages.LeftOut {
				drafted = append(drafted, r)
			}
		}
	}
	var computing sync.WaitGroup // while the theme loads, and the drafts are rendered
	defer computing.Wait()
	computing.Go(func() {
		for _, r := range drafted {
			r.Review(ctx, new(diag.List)) // which computes the figures first; assemble.Make reports the problems
		}
	})
	pages.Languages = sitepages.Languages(s.config.Languages, pages.Shelves)
	pages.Setup = page.NewSetup(s.fsys, s.config, pages.Languages, s.Problems)
	if pages.Setup == nil {
		return nil, nil
	}
	if drafts == sitepages.LeftOut {
		pages.ForReaders()
	}
	for _, r := range drafted {
		r.Draft = assemble.Make(ctx, pages.Setup, r.Copy, r.DraftLanguages(), purpose)
		if r.Draft != nil {
			release.PublishDraft(r.Report, r.Draft.Files, built.Files)
		}
	}
	if ctx.Err() != nil {
		return nil, nil
	}
	pages.AddTo(ctx, built.Files)
	pages.CheckInterface()
	if !s.withoutStatic {
		pages.AddStatic(built.Files)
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
