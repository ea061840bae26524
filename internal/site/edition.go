package site

import (
	"context"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/errata"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/labels"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/localefile"
	"github.com/imprint/imprint/internal/page"
	"github.com/imprint/imprint/internal/prose"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/source"
	"github.com/imprint/imprint/internal/translate"
)

// An edition is a working copy rendered in some languages, as a draft or for freezing.
type edition struct {
	*report
	result    *figures.Result
	history   history
	languages []string
	pages     []*page.Report // one for each language; nil if its text cannot be read
	manifest  release.Manifest
}

// render makes a working copy's pages, and reports all that would stop its release.
func (s *Site) render(ctx context.Context, r *report, languages []string, draft bool) *edition {
	e := &edition{report: r, history: s.history(r), manifest: release.Manifest{
		Report: r.name, Version: r.spec.Version, Date: r.spec.Date, BaseURL: s.config.BaseURL, Publisher: s.config.Publisher,
	}}
	e.result = s.editionFigures(ctx, e, draft)
	if e.result == nil || ctx.Err() != nil {
		return nil
	}
	e.manifest.Errata = e.result.Metrics.Errata
	for _, lang := range slices.Concat([]string{r.source}, languages) {
		s.pin(ctx, r, layout.ProseFile(r.name, lang))
		s.pin(ctx, r, layout.LabelsFile(r.name, lang))
	}
	for _, lang := range languages {
		if lang == r.source || source.Exists(s.fsys, layout.ProseFile(r.name, lang)) {
			e.languages = append(e.languages, lang)
		} else {
			warnOfGaps(translate.Report(s.fsys, r.name, r.source, lang), s.Problems)
		}
	}
	manuscript := page.Manuscript{
		Spec: r.spec, Metrics: e.result.Metrics, History: e.history.editions, Files: s.fsys, Draft: draft,
		BaseURL: e.manifest.BaseURL, Publisher: e.manifest.Publisher, Source: r.source, Languages: e.languages,
	}
	if r.frozen != nil && !draft {
		manuscript.Languages = slices.Concat(r.frozen.Languages(), e.languages)
	}
	var manuscripts []page.Manuscript
	for _, lang := range e.languages {
		manuscript.EarlierLabels = s.earlierLabels(r, e.history, lang)
		manuscripts = append(manuscripts, manuscript)
	}
	e.pages = make([]*page.Report, len(e.languages))
	s.inLanguages(e.languages, func(i int, renderer *page.Renderer) { e.pages[i] = s.renderLanguage(e, manuscripts[i], renderer) })
	if slices.Contains(e.pages, nil) {
		return nil
	}
	for _, p := range e.pages {
		e.manifest.Pages = append(e.manifest.Pages, p.Listing)
		for _, image := range p.Images {
			s.pin(ctx, r, image)
		}
	}
	return e
}

// editionFigures computes a new version and holds it to the errata. A language
// that joins a release shows that release's own figures, address and publisher.
func (s *Site) editionFigures(ctx context.Context, e *edition, draft bool) *figures.Result {
	if e.frozen != nil {
		if original := layout.ProseFile(e.name, e.source); !source.Exists(s.fsys, original) {
			s.Problems.Errorf(diag.Pos{File: original}, "a language that joins version %s is checked against this file, which is missing; restore it and its labels from the release's bundle", e.spec.Version)
			return nil
		}
		e.manifest.BaseURL, e.manifest.Publisher = e.frozen.BaseURL, e.frozen.Publisher
		if draft {
			return s.figures(ctx, e.report) // its bundle needs more than the metrics
		}
		if released, _ := s.edition(e.frozen); released.Metrics != nil {
			return &figures.Result{Metrics: released.Metrics, Complete: true}
		}
		return nil
	}
	result := s.figures(ctx, e.report)
	if newest := e.shelf.Newest(); newest != nil && newest.Version.Compare(e.spec.Version) > 0 {
		s.Problems.Warnf(e.spec.VersionPos, "version %s is earlier than the newest release, %s; write a later one", e.spec.Version, newest.Version)
		return result
	}
	errata.Revision{
		Spec: e.spec, Result: result, History: e.history.editions, Released: e.history.errata, LabelsFile: layout.LabelsFile(e.name, e.source),
	}.Check(s.Problems)
	return result
}

func (s *Site) renderLanguage(e *edition, m page.Manuscript, renderer *page.Renderer) *page.Report {
	lang, problems := renderer.Locale.Lang, &renderer.Problems
	own, original := s.labels(e.report, lang, problems)
	labels.Check(own, m.Metrics, m.History, e.result.Complete, problems)
	gaps := translate.Report(s.fsys, e.name, e.source, lang)
	warnOfGaps(gaps, problems)
	for _, gap := range gaps {
		m.Gaps = append(m.Gaps, gap.Pos)
		if at := slices.IndexFunc(own, func(label localefile.Entry) bool { return label.Key == gap.Key && !label.Plural }); at >= 0 {
			own[at].Borrowed = true // and so marked
		}
	}
	m.Labels, m.Document = own.Over(original), prose.Read(s.fsys, layout.ProseFile(e.name, lang), problems)
	if m.Document == nil {
		return nil
	}
	return renderer.Report(m)
}

// labels reads a language's own labels, and the source's that stand in for those it lacks.
func (s *Site) labels(r *report, lang string, problems *diag.List) (own, original localefile.Entries) {
	own = localefile.Read(s.fsys, layout.LabelsFile(r.name, lang), problems)
	if lang != r.source {
		original = localefile.Read(s.fsys, layout.LabelsFile(r.name, r.source), problems).Borrowed()
	}
	return own, original
}
