package translate

import (
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// The kinds of gap, beside those of package mistranslation. Only the last two are closed by accepting the translation.
const (
	gapMissing      = "missing"      // a file, section, paragraph or key
	gapUnused       = "unused"       // a section or key that the source lacks
	gapUntranslated = "untranslated" // still the source's text
	gapPlural       = "plural"       // a form that the language needs
	gapPlaceholder  = "placeholder"  // lost or unknown
	gapReferences   = "references"   // other figures than the source's
	gapSwapped      = "swapped"      // references or labels changed places after acceptance
	gapStale        = "stale"        // the source changed after acceptance
	gapUnaccepted   = "unaccepted"   // there is no record
)

// A Gap is work that remains in a translation.
type Gap struct {
	diag.Pos           // in the translation; the line is 0 if the text is absent
	Kind      string   `json:"kind"`
	Key       string   `json:"key,omitempty"`       // a label's key, or a section such as "#method"
	Paragraph int      `json:"paragraph,omitempty"` // in its section, from 1
	Source    diag.Pos `json:"source,omitzero"`
	Message   string   `json:"message"`
	Old       string   `json:"old,omitempty"` // of a stale gap: the source as it was accepted, if the record has it,
	New       string   `json:"new,omitempty"` // and as it is
	ID        string   `json:"id,omitempty"`  // of a finding that can be dismissed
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
	record   record
	damaged  bool                   // the record cannot be read
	accepted map[string][]*recorded // the record's entries, by section or label

	gaps      []Gap
	standings []*standing     // in the order of the source
	dismissed map[string]bool // the findings that the record dismisses, and that still apply
	copies    map[string]bool // the hashes by which a copy of today's source is known

	original, translated *prose.Document // of prose
	groups               []*group
	ids                  map[string]bool // the keys of the source's sections
	renamesFootnotes     bool            // no footnote of the translation has the name of one of the source's
	labels               []labelPair     // of a locale file
}

func (c *comparison) add(kind string, at place, format string, args ...any) *Gap {
	gap := Gap{Pos: diag.Pos{File: c.File, Line: at.line}, Kind: kind, Key: at.key, Paragraph: at.paragraph}
	if at.sourceLine > 0 && c.Source != "" && c.Source != c.File {
		gap.Source = diag.Pos{File: c.Source, Line: at.sourceLine}
		at.name += " (" + gap.Source.String() + ")"
	}
	gap.Message = at.name + " " + fmt.Sprintf(format, args...)
	c.gaps = append(c.gaps, gap)
	return &c.gaps[len(c.gaps)-1]
}

// addFinding adds a gap that may be meant, unless the translator has dismissed it, and reports whether it did. The
// dismissal lasts as long as the texts that the finding is about.
func (c *comparison) addFinding(kind string, at place, message string, about ...string) bool {
	id := kind + "-" + hash(append(about, c.File, message)...)[:6]
	if c.record.dismissed[id] {
		c.dismissed[id] = true
		return false
	}
	c.add(kind, at, "%s; correct it or, if it is meant, accept or import it with --dismiss %s", message, id).ID = id
	return true
}

// addChanged is addStale for a source that was reworded, and shows how if the record has its text.
func (c *comparison) addChanged(at place, s *standing) {
	gap := c.addStale(at, "the source changed")
	for _, form := range locale.Forms {
		if old, now := s.was.source[form], s.now.source[form]; old != "" && hash(old) != hash(now) {
			gap.Old, gap.New = old, now
		}
	}
	if gap.Old != "" {
		gap.Message += ". The change: " + passage.Abridged(fold.Spaces(gap.Old), fold.Spaces(gap.New))
	}
}

func (c *comparison) addStale(at place, what string) *Gap {
	return c.add(gapStale, at,
		"is stale: %s since the translation was begun or accepted; check that it says the same, then run imprint translate accept %s %s",
		what, c.Lang, c.File)
}

func (c *comparison) addUntranslated(at place) {
	c.add(gapUntranslated, at, `is untranslated; translate it or, if it reads the same in %s, write it like {{"Text"}}`,
		c.Lang)
}

func (c *comparison) addAbsentFile() {
	c.add(gapMissing, place{name: "the translation"}, "is missing; start it with imprint translate add %s", c.Lang)
}
