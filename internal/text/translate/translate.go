// Package translate compares translations with their source, and says what is
// left to do. It compares content, never file times or line wrapping.
//
// Completeness is judged from the two files alone. Staleness needs the record
// that accepting a translation leaves under translations/; a translation
// without one is never stale. The package only reads: what is to be written is
// returned, by its path in the site.
package translate

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
)

// The kinds of gap. Only Stale is closed by accepting the translation.
const (
	Missing      = "missing"      // a file, section or key
	Unused       = "unused"       // a section or key that the source lacks
	Untranslated = "untranslated" // still the source's text
	Plural       = "plural"       // a form that the language needs
	Placeholder  = "placeholder"  // lost or unknown
	References   = "references"   // other figures than the source's
	Stale        = "stale"        // the source changed after acceptance
)

// A Gap is work that remains in a translation.
type Gap struct {
	diag.Pos           // in the translation; the line is 0 if the text is absent
	Kind      string   `json:"kind"`
	Key       string   `json:"key,omitempty"`       // a label's key, or a section such as "#method"
	Paragraph int      `json:"paragraph,omitempty"` // in its section, from 1
	Source    diag.Pos `json:"source,omitzero"`
	Message   string   `json:"message"`
}

// Warn makes warnings of gaps: a draft may have them, and a release may not.
func Warn(gaps []Gap, problems *diag.List) {
	for _, gap := range gaps {
		problems.Flag(diag.TranslationGap.Of(), gap.Pos, "%s", gap.Message)
	}
}

// Report lists the gaps in a report's prose and labels. The language may be
// the source, whose plural messages can be incomplete too. A file that cannot
// be read has no gaps: saying why is left to whoever renders it.
func Report(files *prose.Files, report, sourceLang, lang string) []Gap {
	var gaps []Gap
	for _, d := range reportDocuments(report, sourceLang, lang) {
		gaps = append(gaps, d.compare(files, new(diag.List)).gaps...)
	}
	return gaps
}

// Article lists the gaps in a guide or, for "", in the introduction on the home page.
func Article(files *prose.Files, guide, sourceLang, lang string) []Gap {
	return articleDocument(guide, sourceLang, lang).compare(files, new(diag.List)).gaps
}

// Interface lists the gaps in a language's interface text, against the
// built-in English. Unknown keys are left out: loading the locale warns of them.
func Interface(files *prose.Files, lang string) []Gap {
	if localefile.IsBuiltin(lang) && !source.Exists(files.FS, paths.InterfaceFile(lang)) {
		return nil // a test keeps the built-in text complete
	}
	gaps := interfaceDocument(lang).compare(files, new(diag.List)).gaps
	return slices.DeleteFunc(gaps, func(g Gap) bool { return g.Kind == Unused })
}

// AcceptReport returns the records which say that a report's translation
// matches today's source. An incomplete document gets none.
func AcceptReport(fsys fs.FS, report, sourceLang, lang string) map[string][]byte {
	records := map[string][]byte{}
	for _, d := range reportDocuments(report, sourceLang, lang) {
		if record, _ := d.Accept(fsys, new(diag.List)); record != nil {
			records[d.Record] = record
		}
	}
	return records
}

// A place names a label or paragraph, in the translation and in its source.
type place struct {
	key              string
	name             string // for messages
	paragraph        int
	line, sourceLine int
}

// A comparison gathers one document's gaps.
type comparison struct {
	Document
	files    *prose.Files
	accepted record
	current  []unit // today's source, as accepting would record it
	gaps     []Gap
}

func (c *comparison) add(kind string, at place, format string, args ...any) {
	gap := Gap{Pos: diag.Pos{File: c.File, Line: at.line}, Kind: kind, Key: at.key, Paragraph: at.paragraph}
	if at.sourceLine > 0 && c.Source != "" && c.Source != c.File {
		gap.Source = diag.Pos{File: c.Source, Line: at.sourceLine}
		at.name += " (" + gap.Source.String() + ")"
	}
	gap.Message = at.name + " " + fmt.Sprintf(format, args...)
	c.gaps = append(c.gaps, gap)
}

func (c *comparison) addStale(at place, what string) {
	c.add(Stale, at, "is stale: %s since the translation was accepted; check that it says the same, then run imprint translate accept %s %s", what, c.Lang, c.File)
}

func (c *comparison) addUntranslated(at place) {
	c.add(Untranslated, at, `is untranslated; translate it or, if it reads the same in %s, write it like {{"Text"}}`, c.Lang)
}

func (c *comparison) addAbsentFile() {
	c.add(Missing, place{name: "the translation"}, "is missing; start it with imprint translate add %s", c.Lang)
}
