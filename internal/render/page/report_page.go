package page

import (
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/cite"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/render/htmltomd"
	"github.com/imprint/imprint/internal/text/prose"
)

// A partPage is one page of a report: a Part's text, followed by the theme's own sections.
type partPage struct {
	*Report
	Part
	ids      prose.IDs
	links    *links
	context  prose.Context
	rendered prose.Rendered
	view     ReportPage
	work     cite.Work
}

// ReportPage is what report.html receives.
type ReportPage struct {
	Page
	Text
	Draft, Gaps        bool
	Version            rich.Text
	Authors            rich.Text
	Translators        rich.Text // may be empty
	Date, Published    Day       // of this version and of the first
	Revised            bool      // there are earlier versions
	Current, Versions  string    // the forwarding address and the versions page
	Status             string    // the status style sheet; empty in a draft
	Scope              rich.Text
	Follows            rich.Text // a link to the previous edition; may be empty
	Changes, Errata    []Erratum // of this version, and of all
	Data               Data
	Citation           rich.Text
	Highwire           []cite.Tag
	LinkedData         any
	Appendix           exhibit.Appendix
	ErrataID, DataID   string
	CiteID, AppendixID string
	DataDay            exhibit.Term // may be empty
	BibTeX             string
	FileName           string // to save the citation and the Markdown under, without an extension
	Card               string // the address of a picture for previews; may be empty
	PDF                string // the file beside the page; may be empty
	Printed            bool   // the page is to become that file
	Claims             bool   // the report has any
}

// A Day is a date for machines and for readers.
type Day struct {
	ISO  string
	Text rich.Text
}

func (r *Renderer) day(iso string) Day { return Day{iso, r.Locale.Date(iso)} }

func (p *Report) newPage(part Part) *partPage {
	r, m, lang := p.r, p.manuscript, p.r.Locale.Lang
	s := &partPage{Report: p, Part: part, ids: prose.IDs{}}
	s.links = &links{r: r, fsys: m.Files.FS, page: m.releasedPath(lang) + part.Folder, ids: s.ids, own: p}
	s.context = prose.Context{
		Locale: r.Locale, Root: urls.Root(m.path(lang) + part.Folder), Link: s.links.add, Problems: &r.Problems,
		Quote:    p.x.InReport(m.Metrics, m.History, m.Metrics.Version),
		IsFigure: func(name string) bool { return m.Metrics.Figures[name] != nil }, Shown: r.shown,
	}
	return s
}

// render renders the author's text, with its charts and tables.
func (s *partPage) render() {
	r, document := s.r, s.Document
	maps.Copy(s.ids, s.sharedIDs)
	// The author's ids come before the theme's: a report may have a section {#data}.
	document.ClaimIDs(s.ids, true, &r.Problems)
	document.CheckTyped(&r.Problems)
	document.Lint(s.context)
	options := r.proseOptions(s.manuscript.Files.FS, s.context, s.ids)
	options.Directive, options.SummaryShowsClaims = s.directive, true
	for _, gap := range s.manuscript.Gaps {
		if gap.File == document.File {
			options.GapLines = append(options.GapLines, gap.Line)
		}
	}
	s.rendered = document.Render(options)
	maps.Copy(s.Images, s.rendered.Images)
	r.checkTitle(document)
}

// describe fills in the page's head and contents, and what others cite.
func (s *partPage) describe() {
	r, m, v := s.r, s.manuscript, &s.view
	*v = s.shared
	v.Text = text(s.rendered, s.ids.Claim("content"))
	if len(v.Errata) > 0 {
		v.ErrataID = s.section("errata", "errata.title")
	}
	v.DataID = s.section("downloads", "data.title")
	v.CiteID = s.section("cite", "cite.title")
	v.AppendixID = s.section("appendix", "appendix.title")
	s.fillHead(v, reportKind.withTester(s.rendered), s.rendered.Title, s.rendered.Summary, s.Folder)
	v.Follows = s.previousEdition(v.Root)

	report, version, lang, dataset := m.Spec.Report, m.Metrics.Version, r.Locale.Lang, m.Spec.Main()
	s.work = cite.Work{
		Report: report, Version: version, Language: lang, Title: v.Title.String(), Summary: v.Summary.String(),
		Authors: m.Spec.Authors, Translators: m.Translators, Publisher: m.Publisher, Website: r.config.Website,
		Date: v.Date.ISO, FirstDate: v.Published.ISO, URL: m.BaseURL + m.releasedPath(lang) + s.Folder, DOI: m.Spec.DOI,
		License: dataset.License, Credit: dataset.Credit, Creator: dataset.Creator, Questions: s.rendered.Questions,
		DataURL: m.BaseURL + urls.Downloads(report, version.Folder()) + urls.Bundle(report, version.Folder()),
	}
}

// section adds one of the theme's own sections to the contents, and returns its id.
func (s *partPage) section(id, title string) string {
	id = s.ids.Claim(id)
	s.view.Contents = append(s.view.Contents, prose.Heading{ID: id, Level: 2, Text: s.r.say(title)})
	return id
}

// finish returns the page as HTML and Markdown, and its citations.
func (s *partPage) finish(bundle Bundle) map[string][]byte {
	r, v, w := s.r, &s.view, s.work
	v.Data = s.data(bundle)
	v.Citation = r.say("cite.text", "Authors", r.names(w.Authors, false), "Year", r.Locale.Digits(w.Year()),
		"Title", v.Title, "Version", v.Version, "Publisher", v.Publisher, "URL", r.Locale.Isolate(w.URL))
	if w.DOI != "" {
		v.Citation = rich.Join(v.Citation, rich.Plain(" "), r.Locale.Isolate(w.DOIURL()))
	}
	if w.Translators != nil {
		credit := r.say("cite.translators", "Translators", r.names(w.Translators, false))
		v.Citation = rich.Sentences(v.Citation, credit)
	}
	if !v.Draft {
		if slices.Contains(r.config.Extras, urls.PDF) {
			w.PDF, v.PDF = s.Work.URL+urls.PDF, s.toFront()+urls.PDF
		}
		if slices.Contains(r.config.Extras, urls.Card) {
			v.Card = s.Work.URL + urls.Card
		}
		v.Highwire, v.LinkedData = w.Highwire(), w.LinkedData()
	}
	files := w.Files()
	v.BibTeX = string(files["citation.bib"])
	files[urls.Index] = r.execute("report.html", v)
	address := s.manuscript.BaseURL + s.manuscript.path(v.Lang) + s.Folder
	text, err := htmltomd.From(string(r.execute("report-markdown.html", v)), address)
	r.Problems.Add(diag.Pos{File: s.Document.File}, err)
	files[urls.Markdown] = text
	return files
}

// toFront leads from the page to the front page's folder.
func (s *partPage) toFront() string { return strings.Repeat("../", strings.Count(s.Folder, "/")) }
