package translate

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/text/gettext"
	"github.com/imprint/imprint/internal/text/prose"
)

// An Exchange is a site whose translations go out to translators and come back.
type Exchange struct {
	FS        fs.FS
	BaseURL   string
	Languages []string // of the site; the first is the source
	Needs     Needs
	Problems  *diag.List
}

// The fields of a gettext file's header that say what it is for. A tool may respell Language, or a person change it.
const siteField, languageField = "Project-Id-Version", "X-Imprint-Language"

// exportedAs starts the note that holds the hash of the translation that an entry was exported with.
const exportedAs = "Exported as "

const instructions = `A translation for Imprint. Bring it back with: imprint translate import FILE
Texts are Markdown, but for units and the interface. Keep all that stands in {{double braces}}.
Write a text that is the same in both languages like {{"Text"}}.`

// Export returns the gettext file of some documents in a language.
func (x Exchange) Export(lang string, documents []Document) *gettext.File {
	file := &gettext.File{Comment: instructions, Header: []gettext.Field{
		{Name: siteField, Value: x.BaseURL}, {Name: "PO-Revision-Date"}, {Name: "Last-Translator"},
		{Name: "Language-Team"}, {Name: "Language", Value: strings.ReplaceAll(lang, "-", "_")},
		{Name: "MIME-Version", Value: "1.0"}, {Name: "Content-Type", Value: "text/plain; charset=UTF-8"},
		{Name: "Content-Transfer-Encoding", Value: "8bit"},
		{Name: "X-Source-Language", Value: strings.ReplaceAll(x.Languages[0], "-", "_")},
		{Name: languageField, Value: lang},
	}}
	for _, d := range documents {
		c, _ := x.open(d)
		if c == nil {
			continue
		}
		for _, p := range c.pieces(x.Needs) {
			if !p.hidden {
				file.Entries = append(file.Entries, x.entry(p))
			}
		}
	}
	return file
}

// open compares a document with its source. One that does not exist is begun as a copy, in the files that are returned.
// The comparison is nil if either file has a mistake.
func (x Exchange) open(d Document) (*comparison, map[string][]byte) {
	begun := map[string][]byte{}
	if content, record := d.scaffold(x.FS, x.Needs, x.Problems); content != nil {
		begun[d.File], begun[d.Record] = content, record
	}
	var c *comparison
	passed := x.Problems.Passes(func() { c = d.compare(prose.FilesIn(with(x.FS, begun)), x.Problems) })
	if !passed {
		return nil, nil
	}
	return c, begun
}

func (x Exchange) entry(p *piece) gettext.Entry {
	e := gettext.Entry{Context: p.context, Source: p.source, Translation: p.translation, Place: p.pos.String()}
	if p.stale && p.translation != "" {
		e.Fuzzy, e.Previous = true, p.previous
	}
	if e.Previous == e.Source {
		e.Notes = append(e.Notes, "The words are the same, but their place or form has changed.")
	}
	if p.note != "" {
		e.Notes = append(e.Notes, p.note)
	}
	for _, r := range p.references {
		value := x.Needs.Value(r)
		if note := fold.Spaces(r.Written + " = " + value); value != "" && !slices.Contains(e.Notes, note) {
			e.Notes = append(e.Notes, note)
		}
	}
	e.Notes = append(e.Notes, exportedAs+shortHash(p.translation))
	return e
}

func shortHash(translation string) string { return hash(translation)[:8] }

// wasExportedWith reports whether an entry left the site with a translation. Known is false if its note is gone.
func wasExportedWith(e gettext.Entry, translation string) (same, known bool) {
	known = slices.ContainsFunc(e.Notes, func(note string) bool { return strings.HasPrefix(note, exportedAs) })
	return slices.Contains(e.Notes, exportedAs+shortHash(translation)), known
}

// adapted matches what an import may change in a text: escapes, spaces, and the language of a link within the site.
var adapted = pattern.Lazy(`[\\\s]|\]\(/[^/)]+/`)

// Unimported returns the first entry of an older gettext file that holds work which a newer export lacks, or nil.
func Unimported(older, newer *gettext.File) *gettext.Entry {
	kept, gist := map[string]bool{}, func(text string) string { return adapted().ReplaceAllString(text, "") }
	for _, e := range newer.Entries {
		kept[gist(e.Translation)] = true
	}
	for _, e := range older.Entries {
		untouched, _ := wasExportedWith(e, e.Translation)
		if e.Translation != "" && !untouched && !kept[gist(e.Translation)] {
			return &e
		}
	}
	return nil
}
