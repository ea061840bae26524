package translate

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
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

	sourceLang, report string
}

func newDocument(kind, name, sourceLang, lang string, file func(name, lang string) string) Document {
	record := paths.RecordsDir + "/" + lang + "/" + kind
	if name != "" {
		record += "/" + name
	}
	return Document{Lang: lang, Kind: kind, File: file(name, lang), Source: file(name, sourceLang), Record: record + ".txt", sourceLang: sourceLang, report: name}
}

func reportDocuments(report, sourceLang, lang string) []Document {
	return []Document{
		newDocument(kindReport, report, sourceLang, lang, paths.ProseFile),
		newDocument(kindLabels, report, sourceLang, lang, paths.LabelsFile),
	}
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

// Documents lists all that a site has to say in a language: its interface text,
// and each file that the source language has.
func Documents(fsys fs.FS, sourceLang, lang string, problems *diag.List) []Document {
	var all []Document
	for _, report := range paths.Reports(fsys, problems) {
		all = append(all, reportDocuments(report, sourceLang, lang)...)
	}
	for _, guide := range paths.Guides(fsys, problems) {
		all = append(all, articleDocument(guide, sourceLang, lang))
	}
	all = append(all, articleDocument("", sourceLang, lang))
	all = slices.DeleteFunc(all, func(d Document) bool { return !source.Exists(fsys, d.Source) })
	return append(all, interfaceDocument(lang))
}

func (d Document) isProse() bool { return d.Kind != kindLabels && d.Kind != kindInterface }

// compare finds the document's gaps. It finds none if a file cannot be read.
func (d Document) compare(files *prose.Files, problems *diag.List) *comparison {
	c := &comparison{Document: d, files: files}
	if d.Source != "" && !source.Exists(files.FS, d.Source) {
		return c
	}
	c.readRecord(files.FS)
	switch d.Kind {
	case kindLabels:
		c.labels(problems)
	case kindInterface:
		c.interfaceText(problems)
	default:
		c.prose(problems)
	}
	slices.SortStableFunc(c.gaps, func(a, b Gap) int { return cmp.Compare(a.Line, b.Line) })
	return c
}

// A Status is a document and the work that remains in it.
type Status struct {
	Document
	Accepted bool  `json:"accepted"` // at some time
	Invalid  bool  `json:"invalid"`  // it or its source has a mistake, so gaps may be hidden
	Gaps     []Gap `json:"gaps"`
}

// Done reports whether no work remains.
func (s Status) Done() bool { return !s.Invalid && len(s.Gaps) == 0 }

// Status compares the document with its source. Mistakes in the way that either
// is written go to problems.
func (d Document) Status(fsys fs.FS, problems *diag.List) Status {
	s, _ := d.status(fsys, problems)
	return s
}

func (d Document) status(fsys fs.FS, problems *diag.List) (Status, *comparison) {
	var c *comparison
	files := prose.FilesIn(fsys)
	valid := problems.Passes(func() {
		c = d.compare(files, problems)
		d.checkSyntax(files, problems)
	})
	return Status{d, len(c.accepted.units) > 0, !valid, append([]Gap{}, c.gaps...)}, c
}

// Accept returns the record which says that the translation matches today's
// source, or else the gaps that must be closed first. It returns neither if a
// file has a mistake, or if there is nothing to record.
func (d Document) Accept(fsys fs.FS, problems *diag.List) (record []byte, open []Gap) {
	s, c := d.status(fsys, problems)
	open = slices.DeleteFunc(s.Gaps, func(g Gap) bool { return g.Kind == Stale })
	if s.Invalid || len(open) > 0 || len(c.current) == 0 && !source.Exists(fsys, d.Record) {
		return nil, open
	}
	return writeRecord(c.current), nil
}
