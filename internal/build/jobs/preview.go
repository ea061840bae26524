package jobs

import (
	"context"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/build/assemble"
	"github.com/imprint/imprint/internal/build/sitepages"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/text/bibliography"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file holds the jobs of imprint serve. None writes a file.

// Preview builds the site with its drafts and writes nothing. The result is nil
// if there is an error; its files can be read until the site is closed.
func (s *Site) Preview(ctx context.Context) *Built {
	defer s.lock(ctx)()
	built, _ := s.gather(ctx, sitepages.Included, assemble.Preview)
	return built
}

// PreviewChapter makes the draft's page for one of a report's Markdown files, and returns the page's path in the site.
// The page is nil if there is none, or there is an error.
func (s *Site) PreviewChapter(ctx context.Context, file string) (name string, html []byte) {
	report, chapter, lang, ok := paths.SplitChapterFile(file)
	if !ok || !paths.IsSlug(report) || !source.Exists(s.fsys, file) {
		return "", nil
	}
	defer s.lock(ctx)()
	var setup *page.Setup
	var loading sync.WaitGroup
	var ofTheme diag.List
	loading.Go(func() { setup = page.NewSetup(s.fsys, s.config, []string{lang}, &ofTheme) })
	c := s.copies().Open(ctx, report, s.Problems)
	loading.Wait()
	if setup == nil || s.stopped(ctx) || !slices.Contains(c.DraftLanguages(), lang) ||
		!slices.Contains(c.Spec.Parts(), chapter) {
		return "", nil
	}
	name = urls.Version(lang, report, urls.Draft) + urls.Chapter(chapter) + urls.Index
	return name, assemble.Chapter(ctx, setup, c, lang, chapter)
}

// A Catalogue is what a report's text can refer to.
type Catalogue struct {
	Lang      string
	Quotables []exhibit.Quotable
	Lines     map[string]int        // see linesOf
	Sources   []bibliography.Source // all of the bibliography
}

// Reports lists the reports that have a working copy.
func (s *Site) Reports() []string { return paths.Reports(s.fsys, new(diag.List)) }

// Catalogue lists what a report's text can refer to, even if the text has mistakes. It may be empty.
func (s *Site) Catalogue(ctx context.Context, report string, mostCells int) Catalogue {
	c := s.copies().Open(ctx, report, s.Problems)
	setup := page.NewSetup(s.fsys, s.config, []string{c.SourceLang}, s.Problems)
	if c.Spec == nil || setup == nil {
		return Catalogue{}
	}
	found := Catalogue{Lang: c.SourceLang, Lines: linesOf(c.Spec)}
	found.Quotables = assemble.Catalogue(ctx, setup, c, mostCells)
	stored, _ := publish.ReadSource(s.fsys, c.Spec.BibliographyFile()) // the build reports both errors
	if list, _ := bibliography.Read(c.Spec.BibliographyFile(), stored, nil); list != nil {
		found.Sources = list.Library()
	}
	return found
}

// linesOf gives the line in report.toml of each figure, claim, definition and group, by the id of its entry in the
// appendix.
func linesOf(s *spec.Spec) map[string]int {
	lines := map[string]int{}
	for _, f := range s.Figures {
		lines[numbers.FigureID(f.Name)] = s.Pos("figures." + f.Name).Line
	}
	for _, c := range s.Claims {
		lines[numbers.ClaimID(c.Name)] = c.Pos.Line
	}
	for _, g := range s.Groups {
		lines["define-"+g.Name] = g.Pos.Line
	}
	return lines
}

// SpecText returns a report's report.toml, or nil.
func (s *Site) SpecText(report string) []byte {
	text, _ := source.Text(s.fsys, paths.SpecFile(report)) // the build reports the error
	return text
}
