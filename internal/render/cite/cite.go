// Package cite describes one version of a report in the formats that reference
// managers and search engines read.
package cite

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/author"
)

// A Work is one version of a report in one language. Its texts are plain.
type Work struct {
	Report         string
	Version        metrics.Version
	Language       string
	Title, Summary string
	Authors        []author.Author
	Publisher      string
	Website        string // the publisher's; may be empty
	Date           string // of this version, as YYYY-MM-DD
	FirstDate      string // of the first version
	URL            string // the versioned address
	DOI            string // may be empty
	License        string // of the data
	Credit         string
	Creator        string // of the data; if empty, the authors
	PDF            string // its address; may be empty
	DataURL        string // the bundle
	Questions      []Question
}

// A Question is one entry of the FAQ.
type Question struct{ ID, Question, Answer string }

// Year is the year of this version.
func (w Work) Year() string { return w.Date[:4] }

// DOIURL is the address of the DOI, or "".
func (w Work) DOIURL() string {
	if w.DOI == "" {
		return ""
	}
	return "https://doi.org/" + strings.NewReplacer("%2F", "/", "%28", "(", "%29", ")", "+", "%2B").Replace(url.PathEscape(w.DOI))
}

func (w Work) key() string { return w.Report + "-" + w.Version.Folder() + "-" + w.Language }

// Files returns the citation files, by name.
func (w Work) Files() map[string][]byte {
	return map[string][]byte{"citation.bib": w.bibTeX(), "citation.ris": w.ris(), "citation.json": w.csl()}
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\u0085\u2028\u2029", r) }), " ")
}

var (
	// BibTeX counts braces even after a backslash, so they are written as commands.
	tex = strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\textbraceleft{}`, "}", `\textbraceright{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`,
		"<", `\textless{}`, ">", `\textgreater{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
	)
	verbatim = strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C")
)

func texText(text string) string { return tex.Replace(oneLine(text)) }

func (w Work) bibTeX() []byte {
	var authors []string
	for _, a := range w.Authors {
		authors = append(authors, texAuthor(a))
	}
	var b strings.Builder
	fmt.Fprintf(&b, "@techreport{%s,\n", w.key())
	for _, field := range [][2]string{
		{"author", strings.Join(authors, " and ")}, {"title", "{" + texText(w.Title) + "}"}, {"institution", "{" + texText(w.Publisher) + "}"},
		{"number", w.Version.Folder()}, {"version", w.Version.String()}, {"year", w.Year()}, {"date", w.Date},
		{"url", verbatim.Replace(w.URL)}, {"doi", verbatim.Replace(w.DOI)},
	} {
		if field[1] != "" {
			fmt.Fprintf(&b, "  %s = {%s},\n", field[0], field[1])
		}
	}
	return []byte(b.String() + "}\n")
}

func (w Work) ris() []byte {
	fields := [][2]string{{"TY", "RPRT"}}
	for _, a := range w.Authors {
		fields = append(fields, [2]string{"AU", risAuthor(a)})
	}
	fields = append(fields, [][2]string{
		{"TI", w.Title}, {"AB", w.Summary}, {"PB", w.Publisher}, {"PY", w.Year()}, {"DA", strings.ReplaceAll(w.Date, "-", "/")},
		{"ET", w.Version.String()}, {"LA", w.Language}, {"DO", w.DOI}, {"UR", w.URL},
	}...)
	var b strings.Builder
	for _, field := range fields {
		if field[1] != "" {
			fmt.Fprintf(&b, "%s  - %s\r\n", field[0], oneLine(field[1]))
		}
	}
	return []byte(b.String() + "ER  - \r\n")
}

type object = map[string]any

func (w Work) csl() []byte {
	var authors []object
	for _, a := range w.Authors {
		authors = append(authors, cslParts.of(a))
	}
	var day []int
	for part := range strings.SplitSeq(w.Date, "-") {
		n, _ := strconv.Atoi(part)
		day = append(day, n)
	}
	item := object{
		"id": w.key(), "type": "report", "title": w.Title, "abstract": w.Summary, "author": authors, "publisher": w.Publisher,
		"version": w.Version.String(), "issued": object{"date-parts": [][]int{day}}, "language": w.Language, "URL": w.URL,
	}
	if w.DOI != "" {
		item["DOI"] = w.DOI
	}
	return metrics.JSON([]object{item})
}

var spdx = pattern.Lazy(`^(CC0-1\.0|CC-BY(-NC)?(-SA|-ND)?-[234]\.0|ODbL-1\.0|ODC-By-1\.0|PDDL-1\.0|MIT|Apache-2\.0|OGL-UK-3\.0)$`)

// LicenseURL returns the text of a licence that is named by one of the SPDX
// identifiers common for data, or "".
func LicenseURL(license string) string {
	if !spdx().MatchString(license) {
		return ""
	}
	return "https://spdx.org/licenses/" + license + ".html"
}
