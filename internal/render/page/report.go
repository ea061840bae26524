package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/geojson"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/author"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/cite"
	"github.com/imprint/imprint/internal/render/exhibit"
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
	Parts         []Part                            // the front page comes first
	Labels        localefile.Entries
	Translators   []author.Author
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

// A Part is the text of one of a version's pages.
type Part struct {
	Folder   string // under the front page's, with a final slash; empty for the front page
	Document *prose.Document
}

// A Report is a manuscript whose text, charts and tables are rendered. The bundle
// holds its Files and each page shows the bundle's hash, so Finish writes the pages later.
type Report struct {
	Files   map[string][]byte   // charts/*.svg and tables/*.csv
	Images  map[string]diag.Pos // the site's files that the page holds, and where
	Work    cite.Work           // of the front page
	Listing release.Page

	r          *Renderer
	manuscript Manuscript
	x          exhibit.Maker
	sharedIDs  prose.IDs   // of the errata and the appendix
	shared     ReportPage  // what is the same on every page
	pages      []*partPage // one for each Part
	headline   *exhibit.Card
}

func (m Manuscript) folder() string {
	if m.Draft {
		return urls.Draft
	}
	return m.Metrics.Version.Folder()
}

// savedAs starts the names of the files that readers save: "commute-v1.0", or "commute-v1.0-draft".
func (m Manuscript) savedAs() string {
	name := m.Spec.Report + "-" + m.Metrics.Version.Folder()
	if m.Draft {
		return name + "-" + urls.Draft
	}
	return name
}

func (m Manuscript) path(lang string) string { return urls.Version(lang, m.Spec.Report, m.folder()) }

// releasedPath is where the version lies once it is frozen, and so what a draft cites too.
func (m Manuscript) releasedPath(lang string) string {
	return urls.Version(lang, m.Spec.Report, m.Metrics.Version.Folder())
}

// writer writes numbers with the manuscript's units, and those of an earlier version with the units that it had.
func (m Manuscript) writer(l *locale.Locale) numbers.Writer {
	earlier := map[metrics.Version]*locale.Messages{}
	earlierUnits := func(v metrics.Version) *locale.Messages {
		if earlier[v] == nil {
			earlier[v] = labels.Units(l.Lang, m.EarlierUnits(v).Over(m.Labels))
		}
		return earlier[v]
	}
	return numbers.Writer{
		Locale: l, Units: labels.Units(l.Lang, m.Labels), EarlierUnits: earlierUnits, Variants: m.Variants,
		Library: m.Library, Quoted: map[*metrics.Figure][]int{},
	}
}

// Report renders a manuscript's text, charts and tables.
func (r *Renderer) Report(m Manuscript) *Report {
	p := &Report{
		r: r, manuscript: m, Files: map[string][]byte{}, Images: map[string]diag.Pos{},
		sharedIDs: prose.IDs{"newer": true, "withdrawn": true, "dataset-size": true},
	}
	p.x = exhibit.Maker{
		Writer: m.writer(r.Locale), Metrics: m.Metrics, Shapes: m.Shapes, Problems: &r.Problems,
		Labels: new(labels.Labels), LabelsFile: paths.LabelsFile(m.Spec.Report, m.Source),
		Version: r.words.VersionName(m.Metrics.Version, m.Draft), Address: m.BaseURL + m.path(r.Locale.Lang),
	}
	p.x.Member = p.member
	for _, part := range m.Parts {
		p.pages = append(p.pages, p.newPage(part))
	}
	front := p.pages[0]
	p.x.Labels.Resolve(m.Files, m.Labels, p.x.Writer, m.Metrics, m.History, front.context)
	p.fillShared()
	for _, s := range p.pages {
		s.render()
	}
	p.x.Tabulate(&p.shared.Appendix) // now that it is known which cells the text quotes
	for _, s := range p.pages {
		s.describe()
	}
	p.Work, p.Listing.Language = front.work, r.Locale.Lang
	p.Listing.Title, p.Listing.Summary = front.view.Title.Marked, front.view.Summary.Marked
	for _, s := range p.pages {
		s.links.check()
	}
	return p
}

// fillShared fills in what does not depend on a page's text or place.
func (p *Report) fillShared() {
	r, m, v := p.r, p.manuscript, &p.shared
	v.Draft, v.Gaps, v.Claims = m.Draft, len(m.Gaps) > 0, len(m.Metrics.Claims) > 0
	v.Version = r.Locale.Digits(m.Metrics.Version.String())
	v.Authors, v.Translators = r.names(m.Spec.Authors, true), r.names(m.Translators, true)
	v.Appendix, v.Scope = p.x.Appendix(), p.x.Labels.Get("scope")
	v.Appendix.Accepted = m.Accepted
	p.addErrata()
	for _, entry := range slices.Concat(v.Appendix.Figures, v.Appendix.Definitions, v.Appendix.Facts) {
		p.sharedIDs[entry.ID] = true
	}
	v.DataDay, v.FileName = p.dataDay(), m.savedAs()+"-"+r.Locale.Lang
	v.Date, v.Published = r.day(m.Metrics.Date), r.day(m.Metrics.Date)
	if earlier := m.History.Versions(); len(earlier) > 0 {
		v.Published, v.Revised = r.day(m.History[earlier[0]].Date), true
	}
}

// names lists authors or translators, with or without links to their ORCID records.
func (r *Renderer) names(authors []author.Author, linked bool) rich.Text {
	var names []rich.Text
	separator := r.say("page.list_separator")
	for _, a := range authors {
		name := r.Locale.Literal(a.String())
		if strings.ContainsAny(a.String(), ",،、，") {
			separator = r.say("page.long_separator")
		}
		if linked {
			name = name.Link(a.ORCID)
		}
		names = append(names, name)
	}
	return rich.JoinWith(separator, names...)
}

// Finish returns the pages and every file beside them.
func (p *Report) Finish(bundle Bundle) map[string][]byte {
	files := maps.Clone(p.Files)
	for _, s := range p.pages {
		for name, data := range s.finish(bundle) {
			files[s.Folder+name] = data
		}
	}
	files[release.LabelsFile] = p.x.Labels.JSON()
	if p.manuscript.Browsing != nil {
		files[urls.Rows+urls.Index] = p.rowsPage(p.pages[0].view)
	}
	return files
}

// member names a member of one of a version's groups. A member from another report has its released label.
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

// fillHead fills in the head of one of the version's pages, and its links to the other versions.
func (p *Report) fillHead(v *ReportPage, kind pageKind, title, summary rich.Text, folder string) {
	m, l := p.manuscript, p.r.Locale
	at := place{path: func(lang string) string { return m.path(lang) + folder }, languages: m.Languages}
	if !m.Draft {
		at.base = m.BaseURL
		v.Status = urls.Root(at.path(l.Lang)) + urls.Status(m.Spec.Report, m.folder())
	}
	v.Page = p.r.page(kind, title, summary, at)
	v.Publisher = l.Literal(m.Publisher)
	v.Current, v.Versions = v.Root+urls.Report(l.Lang, m.Spec.Report), v.Root+urls.Versions(l.Lang, m.Spec.Report)
}
