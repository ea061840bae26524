package assemble

import (
	"context"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/render/page"
)

// This file makes the parts of a draft that the preview needs sooner or more often than the whole.

// Chapter renders one page of a draft in one language. It checks no more than it must, so the draft may yet fail.
// The result is nil after an error.
func Chapter(ctx context.Context, setup *page.Setup, c *workingcopy.Copy, lang, chapter string) (html []byte) {
	m := startPreview(ctx, setup, c)
	if m.Problems.Failed() {
		return nil
	}
	m.only, m.languages = &chapter, slices.DeleteFunc(c.DraftLanguages(), func(l string) bool { return !m.HasText(l) })
	m.history.HideBefore(metrics.HiddenBefore(m.public.Metrics.Errata))
	manuscript := m.manuscript(ctx)
	manuscript.EarlierLabels = m.earlierLabels(lang)
	m.InLanguages([]string{lang}, func(_ int, r *page.Renderer) {
		if p := m.renderPage(ctx, manuscript, r); p != nil {
			html = p.Page(chapter)
		}
	})
	if m.Problems.Failed() {
		return nil
	}
	return html
}

// Catalogue lists what the text can refer to, as far as the figures can be computed. The text may have mistakes.
func Catalogue(ctx context.Context, setup *page.Setup, c *workingcopy.Copy, mostCells int) (all []exhibit.Quotable) {
	m := startPreview(ctx, setup, c)
	if m.public.Metrics == nil {
		return nil
	}
	manuscript := m.manuscript(ctx)
	manuscript.Labels = m.Files.Entries(paths.LabelsFile(m.Report, m.SourceLang), m.Problems)
	manuscript.EarlierUnits = m.earlierUnits(m.SourceLang, new(diag.List))
	m.InLanguages([]string{m.SourceLang}, func(_ int, r *page.Renderer) { all = r.Catalogue(manuscript, mostCells) })
	return all
}

func startPreview(ctx context.Context, setup *page.Setup, c *workingcopy.Copy) *maker {
	m := &maker{Setup: setup, Copy: c, purpose: Preview}
	m.start()
	m.public = m.Figures(ctx, m.Problems)
	return m
}
