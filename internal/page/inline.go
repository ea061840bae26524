package page

import (
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"
)

// A pageKind names the script, if any, and the further style sheets of some pages.
type pageKind struct {
	script string
	sheets []string
}

// The style sheets of charts, in pages and in files of their own.
const chartSheet, marksSheet = "chart.css", "chart-marks.css"

var (
	reportKind  = &pageKind{"page.js", []string{"report.css", chartSheet, marksSheet}}
	guideKind   = &pageKind{script: "page.js"}
	forwardKind = &pageKind{script: "forward.js"}
	listKind    = &pageKind{sheets: []string{"lists.css"}}
)

// inline is what every page of one kind carries inside it.
type inline struct {
	style  template.CSS
	script template.JS
	policy string
}

func (t *Theme) inlineByKind() map[*pageKind]inline {
	all := map[*pageKind]inline{}
	for _, kind := range []*pageKind{reportKind, guideKind, forwardKind, listKind} {
		style, script := t.style(kind.sheets...), template.JS(t.files[kind.script])
		all[kind] = inline{style, script, policy(style, script)}
	}
	return all
}

// style joins style sheets, and the site's further ones.
func (t *Theme) style(names ...string) template.CSS {
	var b strings.Builder
	for _, name := range slices.Concat([]string{"base.css", "text.css"}, names, []string{"print.css"}, t.added) {
		b.WriteString(t.files[name])
	}
	return template.CSS(b.String())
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
