package page

import (
	"cmp"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
)

// This file links the editions of a report: one that follows another, as a year's does the last year's.

// previousEdition links to the address of the report that this one follows, if there is one.
func (p *Report) previousEdition(root string) rich.Text {
	m, l := p.manuscript, p.r.Locale
	report := m.Spec.Follows
	if !paths.IsSlug(report) {
		return rich.Text{}
	}
	title := l.Literal(report)
	if current := m.Library.Shelf(report).Current(); current != nil {
		page, _ := current.Page(l.Lang)
		title = rich.Plain(page.Title).In("bdi", "lang", page.Language)
	}
	if paths.IsBundle(m.Files.FS) { // a bundle has no other report
		root = m.BaseURL
	}
	return title.Link(root + urls.Report(l.Lang, report))
}

// Follows names the report of which this is the next edition, or is "".
func (s Series) Follows() string {
	if r := cmp.Or(s.Draft, s.titleVersion()); r != nil {
		return r.Follows
	}
	return ""
}

// editions lists some other reports, each by the version that stands for it.
func (r *Renderer) editions(all []Series) (teasers []Teaser) {
	for _, s := range all {
		teasers = append(teasers, r.teaser(s, s.titleVersion()))
	}
	return teasers
}
