package translate

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"text/template"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
)

// The kinds of document.
const (
	kindReport    = "report"
	kindLabels    = "labels"
	kindGuide     = "guide"
	kindHome      = "home"
	kindInterface = "interface"
)

// A Document is one file of a translation, which may not exist yet.
type Document struct {
	Lang   string `json:"-"`
	Kind   string `json:"kind"`
	File   string `json:"file"`
	Source string `json:"source,omitempty"` // empty for interface text, whose source is built in
	Record string `json:"-"`

	sourceLang, report, chapter string
}

func newDocument(kind, name, sourceLang, lang string, file func(name, lang string) string) Document {
	record := strings.TrimSuffix(paths.RecordsDir+"/"+lang+"/"+kind+"/"+name, "/")
	return Document{
		Lang: lang, Kind: kind, File: file(name, lang), Source: file(name, sourceLang), Record: record + ".txt",
		sourceLang: sourceLang, report: name,
	}
}

// reportDocuments lists a report's front page, its chapters and its labels.
func reportDocuments(files *prose.Files, report, sourceLang, lang string) (all []Document) {
	for _, chapter := range files.Outline(report).Parts() {
		file := func(_, lang string) string { return paths.ChapterFile(report, chapter, lang) }
		d := newDocument(kindReport, path.Join(report, chapter), sourceLang, lang, file)
		d.report, d.chapter = report, chapter
		all = append(all, d)
	}
	return append(all, newDocument(kindLabels, report, sourceLang, lang, paths.LabelsFile))
}

func articleDocument(guide, sourceLang, lang string) Document {
	if guide == "" {
		return newDocument(kindHome, "", sourceLang, lang, func(_, lang string) string { return paths.HomeFile(lang) })
	}
	return newDocument(kindGuide, guide, sourceLang, lang, paths.GuideFile)
}

func interfaceDocument(lang string) Document {
	d := newDocument(kindInterface, "", "en", lang, func(_, lang string) string { return paths.InterfaceFile(lang) })
	d.Source = ""
	return d
}

// Documents lists all that a site has to say in a language: its interface text, and each of the source's files.
func Documents(fsys fs.FS, sourceLang, lang string, problems *diag.List) (all []Document) {
	for _, report := range paths.Reports(fsys, problems) {
		all = append(all, reportDocuments(prose.FilesIn(fsys), report, sourceLang, lang)...)
	}
	for _, guide := range paths.Guides(fsys, problems) {
		all = append(all, articleDocument(guide, sourceLang, lang))
	}
	all = append(all, articleDocument("", sourceLang, lang))
	all = slices.DeleteFunc(all, func(d Document) bool { return !source.Exists(fsys, d.Source) })
	return append(all, interfaceDocument(lang))
}

func (d Document) isOfReport() bool { return d.Kind == kindReport || d.Kind == kindLabels }

func (d Document) isProse() bool { return d.Kind != kindLabels && d.Kind != kindInterface }

// compare finds the document's gaps. It finds none if a file cannot be read.
func (d Document) compare(files *prose.Files, problems *diag.List) *comparison {
	c := &comparison{Document: d, files: files, dismissed: map[string]bool{}, copies: map[string]bool{}}
	if d.Source != "" && !source.Exists(files.FS, d.Source) {
		return c
	}
	c.readRecord()
	switch d.Kind {
	case kindLabels:
		c.compareLabels(problems)
	case kindInterface:
		c.compareInterface(problems)
	default:
		c.compareProse(problems)
	}
	copies := map[place]bool{} // nobody need look again at what is still to be translated
	for _, g := range c.gaps {
		if g.Kind == gapUntranslated {
			copies[place{key: g.Key, line: g.Line}] = true
		}
	}
	c.gaps = slices.DeleteFunc(c.gaps, func(g Gap) bool {
		return g.Kind == gapStale && copies[place{key: g.Key, line: g.Line}]
	})
	slices.SortStableFunc(c.gaps, func(a, b Gap) int { return cmp.Compare(a.Line, b.Line) })
	return c
}

// A Status is a document and the work that remains in it.
type Status struct {
	Document
	Accepted bool  `json:"accepted"` // at some time
	Invalid  bool  `json:"invalid"`  // the file or its source has a mistake, so gaps may be hidden
	Gaps     []Gap `json:"gaps"`

	comparison *comparison
}

// Done reports whether no work remains.
func (s Status) Done() bool { return !s.Invalid && len(s.Gaps) == 0 }

// status compares the document with its source. Mistakes in the way that either is written go to problems.
func (d Document) status(fsys fs.FS, problems *diag.List) Status {
	var c *comparison
	files := prose.FilesIn(fsys)
	valid := problems.Passes(func() {
		c = d.compare(files, problems)
		d.checkSyntax(files, problems)
	})
	accepted := len(c.record.entries) > 0 && len(c.record.copied) == 0
	return Status{d, accepted, !valid, append([]Gap{}, c.gaps...), c}
}

// Accept returns the record which says that the translation matches today's source, or else the gaps that must be
// closed first. It returns neither if a file has a mistake, or if there is nothing to record.
func (d Document) Accept(fsys fs.FS, problems *diag.List) (record []byte, open []Gap) {
	s := d.status(fsys, problems)
	open = slices.DeleteFunc(s.Gaps, func(g Gap) bool { return g.Kind == gapStale })
	r := s.comparison.acceptance()
	if s.Invalid || len(open) > 0 || r.entries == nil && !source.Exists(fsys, d.Record) {
		return nil, open
	}
	return r.bytes(), nil
}

// Dismiss returns the record with those of some findings dismissed that the document has, and their ids.
func (d Document) Dismiss(fsys fs.FS, ids []string) (record []byte, found []string) {
	c := d.compare(prose.FilesIn(fsys), new(diag.List))
	for _, id := range ids {
		if c.dismissed[id] || slices.ContainsFunc(c.gaps, func(g Gap) bool { return g.ID == id && id != "" }) {
			c.record.dismissed[id], found = true, append(found, id)
		}
	}
	return c.record.bytes(), found
}

// unaccepted is the gap of a finished translation that has no record, so that nothing says which source it translates.
func (c *comparison) unaccepted() []Gap {
	if len(c.record.entries) > 0 || len(c.gaps) > 0 || c.acceptance().entries == nil {
		return nil
	}
	return []Gap{{Pos: diag.Pos{File: c.File}, Kind: gapUnaccepted, Message: fmt.Sprintf(
		"the translation was never accepted, so its source may have changed since; check it against %s, then run imprint translate accept %s",
		c.Source, c.Lang)}}
}

// checkSyntax reports what a build would object to in the translation, as far as that shows without the figures.
func (d Document) checkSyntax(files *prose.Files, problems *diag.List) {
	if !source.Exists(files.FS, d.File) {
		return
	}
	if !d.isProse() {
		for _, e := range files.Entries(d.File, problems) {
			d.checkEntry(files, e, problems)
		}
		return
	}
	text := files.Document(d.File, problems)
	if text == nil {
		return
	}
	for _, f := range text.Fragments() {
		f.CheckSyntax(problems)
	}
	text.ClaimIDs(prose.IDs{}, d.Kind == kindReport, problems)
	if d.Kind == kindReport {
		text.CheckTyped(problems)
	}
}

func (d Document) checkEntry(files *prose.Files, e localefile.Entry, problems *diag.List) {
	if d.isMarkdown(e) {
		label := files.Markdown(e)
		label.CheckSyntax(problems)
		label.CheckTyped(problems)
		return
	}
	for _, text := range e.Forms {
		if _, err := template.New("").Parse(text); err != nil {
			problems.Errorf(e.Pos, "%s has a broken placeholder; write each like %s", e.Key, count)
		}
	}
}
