package page

import (
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/text/prose"
)

// A pageKind names the scripts and the further style sheets of some pages, with spaces between the names.
type pageKind struct {
	scripts, sheets string
}

// The style sheets of charts, in pages and in files of their own.
const chartSheets = "chart.css chart-marks.css"

// page.js comes last, so that a site's own copy of it cannot stop the others.
var (
	reportKind = pageKind{
		"status.js place.js copy.js quoting.js definitions.js cells.js picture.js page.js",
		"report.css report-parts.css " + chartSheets,
	}
	chapterKind = pageKind{"chapters.js " + reportKind.scripts, reportKind.sheets + " chapters.css"}
	rowsKind    = pageKind{
		"status.js place.js fold.js rows-filter.js rows.js copy.js page.js",
		"report.css finding.css rows.css",
	}
	cardKind       = pageKind{"card.js", "card.css"}
	guideKind      = pageKind{scripts: "place.js copy.js page.js"}
	homeKind       = pageKind{"copy.js page.js", "lists.css"}
	listKind       = pageKind{sheets: "lists.css"}
	comparisonKind = pageKind{sheets: "comparison.css"}
	searchKind     = pageKind{"fold.js search-find.js search.js", "finding.css"}
	forwardKind    = pageKind{scripts: "forward.js"}
	loneKind       = pageKind{"forward.js", "lists.css"} // the root of a site with one language
	missingKind    = pageKind{"missing.js", "lists.css"}
)

// withTester adds what the robots.txt tester needs, if the page's text holds one.
func (k pageKind) withTester(text prose.Rendered) pageKind {
	if text.Tester {
		return pageKind{"robots.js tester.js " + k.scripts, "tester.css " + k.sheets}
	}
	return k
}

// An inlay is the style and script that every page of one kind carries inside it.
type inlay struct {
	style        template.CSS
	script       template.JS
	wholePolicy  string // of a page that has all of the style
	scriptPolicy string // the part of a policy that allows the script
	// These serve executeTrimmed.
	rules       func() map[string]string // the selectors of the built-in rules, by their lines
	scriptWords func() map[string]bool   // see wordsInStrings
}

// inlay returns that of a kind of page. It is made once, for all languages.
func (t *theme) inlay(kind pageKind) *inlay {
	once, _ := t.inlays.LoadOrStore(kind, sync.OnceValue(func() *inlay { return t.newInlay(kind) }))
	return once.(func() *inlay)()
}

func (t *theme) newInlay(kind pageKind) *inlay {
	sheets := "base.css text.css page-parts.css " + kind.sheets + " print.css"
	style, script := t.join(sheets)+t.accent.PageStyle(), t.join(kind.scripts)
	if strings.Contains(kind.sheets, chartSheets) {
		style += t.accent.ChartStyle()
	}
	in := &inlay{
		style: template.CSS(style + t.addedStyle), script: template.JS(script),
		rules:       sync.OnceValue(func() map[string]string { return t.rulesIn(sheets) }),
		scriptWords: sync.OnceValue(func() map[string]bool { return wordsInStrings(script) }),
	}
	if script != "" {
		in.scriptPolicy = "; script-src " + HashSource(script)
	}
	in.wholePolicy = in.policy(in.style)
	return in
}

// join concatenates files of the theme, given their names with spaces between.
func (t *theme) join(names string) string {
	var b strings.Builder
	for name := range strings.FieldsSeq(names) {
		if bare := t.bare[name]; bare != nil {
			b.WriteString(bare())
		} else {
			b.WriteString(t.files[name])
		}
	}
	return b.String()
}

// policy allows a page a style, the inlay's script and its status style sheet, and nothing else.
func (in *inlay) policy(style template.CSS) string {
	const fixed = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src 'self' data:; style-src 'self' "
	return fixed + HashSource(string(style)) + in.scriptPolicy
}

// HashSource is how a content security policy allows one inline style or script.
func HashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
