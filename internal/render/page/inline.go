package page

import (
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
)

// A pageKind names the scripts and the further style sheets of some pages.
type pageKind struct {
	scripts, sheets []string
}

// The style sheets of charts, in pages and in files of their own.
const chartSheet, marksSheet = "chart.css", "chart-marks.css"

// page.js comes last, so that a site's own copy of it cannot stop the others.
var (
	reportKind = pageKind{
		[]string{"status.js", "place.js", "definitions.js", "picture.js", "page.js"},
		[]string{"report.css", "report-parts.css", chartSheet, marksSheet},
	}
	rowsKind    = pageKind{[]string{"status.js", "place.js", "fold.js", "rows.js", "page.js"}, []string{"report.css", "finding.css"}}
	cardKind    = pageKind{[]string{"card.js"}, []string{"card.css"}}
	guideKind   = pageKind{scripts: []string{"place.js", "page.js"}}
	homeKind    = pageKind{[]string{"page.js"}, []string{"lists.css"}}
	listKind    = pageKind{sheets: []string{"lists.css"}}
	searchKind  = pageKind{[]string{"fold.js", "search.js"}, []string{"finding.css"}}
	forwardKind = pageKind{scripts: []string{"forward.js"}}
	loneKind    = pageKind{[]string{"forward.js"}, []string{"lists.css"}} // the root of a site with one language
	missingKind = pageKind{[]string{"missing.js"}, []string{"lists.css"}}
)

// testing returns the kind of a page that may hold the robots.txt tester.
func (k pageKind) testing(holds bool) pageKind {
	if !holds {
		return k
	}
	return pageKind{append([]string{"robots.js", "tester.js"}, k.scripts...), append([]string{"tester.css"}, k.sheets...)}
}

// inline is what every page of one kind carries inside it.
type inline struct {
	style  template.CSS
	script template.JS
	policy string
}

func (t *Theme) inline(kind pageKind) inline {
	sheets := slices.Concat([]string{"base.css", "text.css", "page-parts.css"}, kind.sheets, []string{"print.css"})
	name := strings.Join(slices.Concat(sheets, kind.scripts), "/")
	known, ok := t.inlined.Load(name)
	if !ok {
		accent := t.accent.PageStyle()
		if slices.Contains(sheets, chartSheet) {
			accent += t.accent.ChartStyle()
		}
		style, script := template.CSS(t.join(sheets)+accent+t.join(t.added)), template.JS(t.join(kind.scripts))
		known, _ = t.inlined.LoadOrStore(name, inline{style, script, policy(style, script)})
	}
	return known.(inline)
}

func (t *Theme) join(names []string) string {
	var b strings.Builder
	for _, name := range names {
		b.WriteString(t.files[name])
	}
	return b.String()
}

// withoutComments takes a style sheet none of whose strings holds a /*.
func withoutComments(sheet string) string {
	var b strings.Builder
	for sheet != "" {
		rules, rest, _ := strings.Cut(sheet, "/*")
		b.WriteString(strings.TrimRight(rules, " "))
		_, sheet, _ = strings.Cut(rest, "*/")
		if rules == "" || strings.HasSuffix(strings.TrimRight(rules, " "), "\n") { // it had a line of its own
			sheet = strings.TrimPrefix(sheet, "\n")
		}
	}
	return b.String()
}

var darkRules = pattern.Lazy(`@media[^{]*prefers-color-scheme:\s*dark[^{]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}\s*`)

// lightChartStyle is the style of a chart's own file, which ends up in documents and on slides.
func (t *Theme) lightChartStyle() string {
	return darkRules().ReplaceAllString(t.join([]string{chartSheet, marksSheet})+t.accent.ChartStyle(), "")
}

// policy allows a page its own style and script and its status style sheet, and nothing else.
func policy(style template.CSS, script template.JS) string {
	text := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src 'self' data:; style-src 'self' " + HashSource(string(style))
	if script != "" {
		text += "; script-src " + HashSource(string(script))
	}
	return text
}

// HashSource is how a content security policy allows one inline style or script.
func HashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
