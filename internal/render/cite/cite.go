// Package cite describes one version of a report in the formats that reference
// managers and search engines read. Fill in a Work, and call the method for a format.
package cite

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/author"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/text/prose"
)

// A Work is one version of a report in one language. Its texts are plain.
type Work struct {
	Report         string
	Version        metrics.Version
	Language       string
	Title, Summary string
	Authors        []author.Author
	Translators    []author.Author // may be empty
	Publisher      string
	Website        string // the publisher's; may be empty
	Date           string // of this version, as YYYY-MM-DD
	FirstDate      string // of the first version
	URL            string // the versioned address
	DOI            string // may be empty
	License        string // of the data
	Credit         string
	Creator        string // of the data; if empty, the authors
	PDF            string // the PDF file's address; may be empty
	DataURL        string // the bundle's address
	Questions      []prose.Question
	Chapter        *Chapter // nil unless the work is one. Its DOI, PDF file and data are still the report's
}

// A Chapter is the place of a work in its report.
type Chapter struct {
	Name                   string // of its folder
	Number                 int
	ReportTitle, ReportURL string
}

// Year is the year of this version.
func (w Work) Year() string { return w.Date[:4] }

// DOIURL is the address of the DOI, or "".
func (w Work) DOIURL() string {
	if w.DOI == "" {
		return ""
	}
	return urls.DOI(w.DOI)
}

func (w Work) key() string {
	key := w.Report + "-" + w.Version.Folder() + "-" + w.Language
	if w.Chapter != nil {
		return key + "-" + w.Chapter.Name
	}
	return key
}

var formats = map[string]func(Work) []byte{
	"citation.bib": Work.bibTeX, "citation.json": Work.csl, "citation.ris": Work.ris,
}

// FileNames lists the keys of Work.Files.
func FileNames() []string { return slices.Sorted(maps.Keys(formats)) }

// Files returns the citation files, by name.
func (w Work) Files() map[string][]byte {
	files := map[string][]byte{}
	for name, write := range formats {
		files[name] = write(w)
	}
	return files
}

func oneLine(text string) string {
	isSpace := func(r rune) bool { return strings.ContainsRune(" \t\r\n\u0085\u2028\u2029", r) }
	return strings.Join(strings.FieldsFunc(text, isSpace), " ")
}

var (
	// BibTeX counts braces even after a backslash, so they are written as commands.
	tex = strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\textbraceleft{}`, "}", `\textbraceright{}`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`,
		"&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
	)
	verbatim = strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C")
)

func texText(text string) string { return tex.Replace(oneLine(text)) }

// braced keeps BibTeX from changing a text's case, and from reading "Data and Society" as two names.
func braced(text string) string { return "{" + texText(text) + "}" }

func (w Work) bibTeX() []byte {
	kind, place := "techreport", []Tag{{"institution", braced(w.Publisher)}, {"number", w.Version.Folder()}}
	if c := w.Chapter; c != nil {
		kind, place = "incollection", []Tag{
			{"booktitle", braced(c.ReportTitle)}, {"chapter", strconv.Itoa(c.Number)},
			{"publisher", braced(w.Publisher)}, {"note", w.Version.Folder()},
		}
	}
	entry := fmt.Appendf(nil, "@%s{%s,\n", kind, w.key())
	for _, field := range slices.Concat([]Tag{
		{"author", strings.Join(each(w.Authors, texAuthor), " and ")},
		{"translator", strings.Join(each(w.Translators, texAuthor), " and ")},
		{"title", braced(w.Title)},
	}, place, []Tag{
		{"version", w.Version.String()}, {"year", w.Year()}, {"date", w.Date},
		{"url", verbatim.Replace(w.URL)}, {"doi", verbatim.Replace(w.DOI)},
	}) {
		if field.Content != "" {
			entry = fmt.Appendf(entry, "  %s = {%s},\n", field.Name, field.Content)
		}
	}
	return append(entry, "}\n"...)
}

func (w Work) ris() []byte {
	var entry []byte
	kind := []Tag{{"TY", "RPRT"}}
	if w.Chapter != nil {
		kind = []Tag{{"TY", "CHAP"}, {"T2", w.Chapter.ReportTitle}}
	}
	authors := each(w.Authors, func(a author.Author) Tag { return Tag{"AU", risAuthor(a)} })
	translators := each(w.Translators, func(a author.Author) Tag { return Tag{"A4", risAuthor(a)} })
	for _, field := range slices.Concat(kind, authors, translators, []Tag{
		{"TI", w.Title}, {"AB", w.Summary}, {"PB", w.Publisher}, {"PY", w.Year()}, {"DA", w.slashedDate()},
		{"ET", w.Version.String()}, {"LA", w.Language}, {"DO", w.DOI}, {"UR", w.URL},
	}) {
		if field.Content != "" {
			entry = fmt.Appendf(entry, "%s  - %s\r\n", field.Name, oneLine(field.Content))
		}
	}
	return append(entry, "ER  - \r\n"...)
}

func (w Work) slashedDate() string { return strings.ReplaceAll(w.Date, "-", "/") }

type object = map[string]any

func (w Work) csl() []byte {
	day, _ := time.Parse(time.DateOnly, w.Date) // the spec has checked it
	item := object{
		"id": w.key(), "type": "report", "title": w.Title, "abstract": w.Summary, "language": w.Language, "URL": w.URL,
		"author": each(w.Authors, cslKeys.of), "publisher": w.Publisher, "version": w.Version.String(),
		"issued": object{"date-parts": [][]int{{day.Year(), int(day.Month()), day.Day()}}},
	}
	if w.DOI != "" {
		item["DOI"] = w.DOI
	}
	if c := w.Chapter; c != nil {
		item["type"], item["container-title"], item["chapter-number"] = "chapter", c.ReportTitle, c.Number
	}
	if w.Translators != nil {
		item["translator"] = each(w.Translators, cslKeys.of)
	}
	return metrics.JSON([]object{item})
}

var spdx = pattern.Lazy(
	`^(CC0-1\.0|CC-BY(-NC)?(-SA|-ND)?-[234]\.0|ODbL-1\.0|ODC-By-1\.0|PDDL-1\.0|MIT|Apache-2\.0|OGL-UK-3\.0)$`)

// LicenseURL returns the address of a licence's text, or "" unless the licence is one of the SPDX identifiers that are
// common for data.
func LicenseURL(license string) string {
	if !spdx().MatchString(license) {
		return ""
	}
	return "https://spdx.org/licenses/" + license + ".html"
}
