package page

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/geojson"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/cite"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/render/htmltomd"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/labels"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/prose"
)

// A Manuscript is all that goes into one version of a report in one language.
type Manuscript struct {
	Spec          *spec.Spec
	Metrics       *metrics.Metrics
	Shapes        map[string]*geojson.File
	Browsing      *Browsing // may be nil
	Accepted      []string  // the ids of warnings, as readers may see them
	History       history.Releases
	Library       *history.Library                  // for the other reports that it quotes or follows
	Steps         map[metrics.Version]*history.Step // to each version that has errata
	Document      *prose.Document
	Labels        localefile.Entries
	EarlierLabels map[metrics.Version]*labels.Labels // of the versions that errata compare
	EarlierUnits  func(metrics.Version) localefile.Entries
	Variants      fold.Set     // the units that only this language has
	Files         *prose.Files // the site, for labels and pictures
	Draft         bool
	Gaps          []diag.Pos // in the translation
	BaseURL       string
	Publisher     string
	Source        string   // the language that the others translate
	Languages     []string // those that the page links to, and its own
}

// A Report is a manuscript whose text, charts and tables are rendered. The bundle
// holds its Files and the page shows the bundle's hash, so Finish writes the page later.
type Report struct {
	Files   map[string][]byte   // charts/*.svg and tables/*.csv
	Images  map[string]diag.Pos // the site's files that the page holds, and where
	Work    cite.Work
	Listing release.Page

	r          *Renderer
	manuscript Manuscript
	x          exhibit.Maker
	ids        prose.IDs
	view       ReportPage
	headline   *exhibit.Card
}

// ReportPage is what report.html receives.
type ReportPage struct {
	Page
	Text
	Draft, Gaps        bool
	Version            rich.Text
	Authors            rich.Text
	Date, Published    Day    // of this version and of the first
	Revised            bool   // there are earlier versions
	Current, Versions  string // the forwarding address and the versions page
	Status             string // the status style sheet; empty in a draft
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

func (m Manuscript) folder() string {
	if m.Draft {
		return urls.Draft
	}
	return m.Metrics.Version.Folder()
}

// savedAs names the version in the names of the files that readers save.
func (m Manuscript) savedAs() string {
	if m.Draft {
		return m.Metrics.Version.Folder() + "-" + urls.Draft
	}
	return m.folder()
}

func (m Manuscript) path(lang string) string { return urls.Version(lang, m.Spec.Report, m.folder()) }

// releasedPath is where the version lies once it is frozen, and so what a draft cites too.
func (m Manuscript) releasedPath(lang string) string {
	return urls.Version(lang, m.Spec.Report, m.Metrics.Version.Folder())
}

// writer writes numbers with the manuscript's units, and those of an earlier version with the units that it had.
func (m Manuscript) writer(l *locale.Locale) numbers.Writer {
	earlier := map[metrics.Version]*locale.Messages{}
	return numbers.Writer{Locale: l, Units: labels.Units(l.Lang, m.Labels), Variants: m.Variants, Library: m.Library, Quoted: map[*metrics.Figure][]int{}, EarlierUnits: func(v metrics.Version) *locale.Messages {
		if earlier[v] == nil {
			earlier[v] = labels.Units(l.Lang, m.EarlierUnits(v).Over(m.Labels))
		}
		return earlier[v]
	}}
}

// Report renders a manuscript's text, charts and tables.
func (r *Renderer) Report(m Manuscript) *Report {
	p := &Report{r: r, manuscript: m, Files: map[string][]byte{}, ids: prose.IDs{"newer": true, "withdrawn": true, "dataset-size": true}}
	l, v, root := r.Locale, &p.view, urls.Root(m.path(r.Locale.Lang))
	v.Draft, v.Gaps, v.Version = m.Draft, len(m.Gaps) > 0, l.Digits(m.Metrics.Version.String())
	p.x = exhibit.Maker{
		Writer: m.writer(l), Metrics: m.Metrics, Shapes: m.Shapes, Labels: new(labels.Labels), Problems: &r.Problems,
		LabelsFile: paths.LabelsFile(m.Spec.Report, m.Source), Version: r.words.VersionName(m.Metrics.Version, m.Draft), Address: m.BaseURL + m.path(l.Lang),
	}
	p.x.Member = p.member
	links := &links{r: r, fsys: m.Files.FS, page: m.releasedPath(l.Lang), ids: p.ids, own: p}
	context := prose.Context{Locale: l, Root: root, Link: links.add, Problems: &r.Problems, Quote: p.x.InReport(m.Metrics, m.History, m.Metrics.Version)}
	context.IsFigure = func(name string) bool { return m.Metrics.Figures[name] != nil }
	p.x.Labels.Resolve(m.Files, m.Labels, p.x.Writer, m.Metrics, m.History, context)
	v.Appendix, v.Scope = p.x.Appendix(), p.x.Labels.Get("scope")
	v.Appendix.Accepted = m.Accepted
	p.addErrata()
	for _, id := range v.Appendix.IDs() {
		p.ids[id] = true
	}

	// The author's ids come before the theme's: a report may have a section {#data}.
	m.Document.ClaimIDs(p.ids, true, &r.Problems)
	m.Document.CheckTyped(&r.Problems)
	m.Document.Lint(context)
	options := r.proseOptions(m.Files.FS, context, p.ids)
	options.Directive, options.Alone = p.directive, true
	for _, gap := range m.Gaps {
		if gap.File == m.Document.File {
			options.Marked = append(options.Marked, gap.Line)
		}
	}
	rendered := m.Document.Render(options)
	p.x.Tabulate(&v.Appendix)
	v.Claims = len(m.Metrics.Claims) > 0
	v.Text, p.Images = text(rendered, p.ids.Claim("content")), rendered.Images
	if len(v.Errata) > 0 {
		v.ErrataID = p.section("errata", "errata.title")
	}
	v.DataID, v.CiteID, v.AppendixID = p.section("downloads", "data.title"), p.section("cite", "cite.title"), p.section("appendix", "appendix.title")
	r.checkTitle(m.Document)
	p.describe(rendered)
	links.check()
	return p
}

// member names a member of one of a version's groups. Another report's has the label that it was released with.
func (p *Report) member(m *metrics.Metrics, group, key string) rich.Text {
	x := p.x
	x.Metrics = m
	if m.Report != p.manuscript.Spec.Report {
		data, name, err := x.Library.Labels(m.Report, m.Version, x.Lang)
		found, parseErr := labels.Parse(data)
		x.Problems.Add(diag.Pos{File: name}, cmp.Or(err, parseErr))
		x.Labels = found
	}
	return x.MemberLabel(group, key)
}

// section adds one of the theme's own sections to the contents, and returns its id.
func (p *Report) section(id, title string) string {
	id = p.ids.Claim(id)
	p.view.Contents = append(p.view.Contents, prose.Heading{ID: id, Level: 2, Text: p.r.say(title)})
	return id
}

// place fills in the head of the report's page, or of one in a folder beside it, and its ways to the other versions.
func (p *Report) place(v *ReportPage, kind pageKind, title, summary rich.Text, folder string) {
	m, l := p.manuscript, p.r.Locale
	at := place{path: func(lang string) string { return m.path(lang) + folder }, languages: m.Languages}
	if !m.Draft {
		at.base = m.BaseURL
	}
	v.Page = p.r.page(kind, title, summary, at)
	v.Publisher, v.Current, v.Versions = l.Literal(m.Publisher), v.Root+urls.Report(l.Lang, m.Spec.Report), v.Root+urls.Versions(l.Lang, m.Spec.Report)
	if !m.Draft {
		v.Status = v.Root + urls.Status(m.Spec.Report, m.folder())
	}
}

// describe fills in the page's head and what others cite.
func (p *Report) describe(rendered prose.Rendered) {
	r, m, v := p.r, p.manuscript, &p.view
	l, report, version := r.Locale, m.Spec.Report, m.Metrics.Version
	p.place(v, reportKind.testing(rendered.Tester), rendered.Title, rendered.Summary, "")
	v.DataDay, v.FileName = p.dataDay(), p.fileName()
	v.Date, v.Published = r.day(m.Metrics.Date), r.day(m.Metrics.Date)
	if earlier := m.History.Versions(); len(earlier) > 0 {
		v.Published, v.Revised = r.day(m.History[earlier[0]].Date), true
	}
	v.Follows = p.previousEdition()
	v.Authors = p.authors(true)

	p.Listing.Language, p.Listing.Title, p.Listing.Summary = l.Lang, v.Title.Marked, v.Summary.Marked
	p.Work = cite.Work{
		Report: report, Version: version, Language: l.Lang, Title: v.Title.String(), Summary: v.Summary.String(),
		Authors: m.Spec.Authors, Publisher: m.Publisher, Website: r.config.Website, Date: v.Date.ISO, FirstDate: v.Published.ISO,
		URL: m.BaseURL + m.releasedPath(l.Lang), DOI: m.Spec.DOI, License: m.Spec.Dataset.License, Credit: m.Spec.Dataset.Credit, Creator: m.Spec.Dataset.Creator,
		DataURL: m.BaseURL + urls.Downloads(report, version.Folder()) + urls.Bundle(report, version.Folder()),
	}
	for _, q := range rendered.Questions {
		p.Work.Questions = append(p.Work.Questions, cite.Question(q))
	}
}

// Finish returns the page and every file beside it.
func (p *Report) Finish(bundle Bundle) map[string][]byte {
	r, v, w := p.r, &p.view, p.Work
	v.Data = p.data(bundle)
	v.Citation = r.say("cite.text", "Authors", p.authors(false), "Year", r.Locale.Digits(w.Year()), "Title", v.Title,
		"Version", v.Version, "Publisher", v.Publisher, "URL", r.Locale.Isolate(w.URL))
	if w.DOI != "" {
		v.Citation = rich.Join(v.Citation, rich.Plain(" "), r.Locale.Isolate(w.DOIURL()))
	}
	if !v.Draft {
		if slices.Contains(r.config.Extras, urls.PDF) {
			w.PDF, v.PDF = w.URL+urls.PDF, urls.PDF
		}
		if slices.Contains(r.config.Extras, urls.Card) {
			v.Card = w.URL + urls.Card
		}
		v.Highwire, v.LinkedData = w.Highwire(), w.LinkedData()
	}
	files := w.Files()
	v.BibTeX = string(files["citation.bib"])
	files[urls.Index], files[release.LabelsFile] = r.execute("report.html", v), p.x.Labels.JSON()
	text, err := htmltomd.From(string(r.execute("report-markdown.html", v)), p.manuscript.BaseURL+p.manuscript.path(v.Lang))
	r.Problems.Add(diag.Pos{File: p.manuscript.Document.File}, err)
	files[urls.Markdown] = text
	if p.manuscript.Browsing != nil {
		files[urls.Rows+urls.Index] = p.rowsPage(*v)
	}
	maps.Copy(files, p.Files)
	return files
}
