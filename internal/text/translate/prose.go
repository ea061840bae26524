package translate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file compares the sections of two Markdown files, and prose_record.go the source's with the record.

// A section is found in another language by its key: its id or, where a guide's heading has none, its rank among such.
type section struct{ prose.Section }

func (s section) isUnnamed() bool { return strings.HasPrefix(s.Key, "heading ") }

func (s section) name() string {
	switch {
	case s.isUnnamed() && len(s.Passages) > 0:
		return "section " + diag.Quote(s.Passages[0].Text)
	case s.isUnnamed() || s.Key[0] == '#':
		return "section " + s.Key
	case s.Key == passage.Footnotes:
		return "the list of footnotes"
	}
	return "the " + s.Key
}

// place names one passage, without its lines.
func (s section) place(i int) place {
	at := place{key: s.Key, name: s.name(), paragraph: i + 1 - (len(s.Passages) - len(s.Body()))}
	switch kind := s.Passages[i].Kind; {
	case kind == passage.Title || kind == passage.Summary:
		at.paragraph = 0
	case kind == passage.Heading:
		at.name = "the heading of " + at.name
	default:
		at.name += fmt.Sprintf(", paragraph %d", at.paragraph)
	}
	return at
}

// A pair is a section of the source and its translation, whose key is empty if it is absent.
type pair struct {
	source, translation section
	standings           []*standing // of the source's passages
	line                int         // where the translation's text starts
	aligned             bool        // the passages correspond one to one; a translator may split or join paragraphs
}

func newPair(source, translation prose.Section) *pair {
	p := &pair{source: section{source}, translation: section{translation}, line: translation.Line}
	if translation.Passages != nil {
		p.line = translation.Passages[0].Line
	}
	for _, original := range source.Passages {
		now := recorded{hash: hash(original.Fingerprint), key: p.recordKey()}
		now.source = map[string]string{"other": original.Markdown()}
		p.standings = append(p.standings, &standing{now: now})
	}
	if source.Key == passage.Footnotes { // they stand in the order of their marks
		rank := map[string]int{}
		for i, p := range slices.Backward(source.Passages) {
			rank[p.Footnote] = i - len(source.Passages) // the translation's own come last
		}
		byRank := func(a, b prose.Passage) int { return rank[a.Footnote] - rank[b.Footnote] }
		p.translation.Passages = slices.SortedStableFunc(slices.Values(translation.Passages), byRank)
	}
	return p
}

// align puts the translation's passages opposite those of the source: as the record pairs them, if that pairs them all,
// and else in their order. It then notes what accepting would record of them.
func (c *comparison) align(p *pair, partners map[*standing]*prose.Passage) {
	alike := func(a, b prose.Passage) bool {
		return a.Kind == b.Kind && (a.Footnote == b.Footnote || c.renamesFootnotes)
	}
	var paired []prose.Passage
	for _, s := range p.standings {
		if t := partners[s]; t != nil && t.Section == p.source.Key {
			paired = append(paired, *t)
		}
	}
	if len(paired) == len(p.translation.Passages) && slices.EqualFunc(p.source.Passages, paired, alike) {
		p.translation.Passages = paired
	}
	p.aligned = slices.EqualFunc(p.source.Passages, p.translation.Passages, alike)
	for i, s := range p.standings {
		for _, t := range p.translating(i) {
			s.now.translations = append(s.now.translations, translatedOf(t))
		}
	}
}

// renamesFootnotes reports whether a translation has footnotes, and none under the name of one of its source's.
func renamesFootnotes(p *pair) bool {
	names := map[string]bool{}
	for _, original := range p.source.Passages {
		names[original.Footnote] = true
	}
	isKept := func(t prose.Passage) bool { return names[t.Footnote] }
	return p.translation.Key == passage.Footnotes && !slices.ContainsFunc(p.translation.Passages, isKept)
}

// translating returns the passages that are recorded beside one of the source's. Unless the sections are aligned,
// the first has them all.
func (p *pair) translating(i int) []prose.Passage {
	switch {
	case p.aligned:
		return p.translation.Passages[i : i+1]
	case i == 0:
		return p.translation.Passages
	}
	return nil
}

// recordKey is the same for all headings without an id, so that a new one shifts no other.
func (p *pair) recordKey() string {
	if p.source.isUnnamed() {
		return "-"
	}
	return p.source.Key
}

// whole names the section, in both files.
func (p *pair) whole() place {
	return place{key: p.source.Key, name: p.source.name(), line: p.line, sourceLine: p.source.Line}
}

// place names a passage of the source, and finds the nearest thing to it in the translation.
func (p *pair) place(i int) place {
	at := p.source.place(i)
	at.sourceLine, at.line = p.source.Passages[i].Line, p.whole().line
	if p.aligned {
		at.line = p.translation.Passages[i].Line
	}
	return at
}

// readProse reads both files, and reports whether there is anything to compare.
func (c *comparison) readProse(problems *diag.List) bool {
	if c.File == c.Source {
		return false
	}
	if !source.Exists(c.files.FS, c.File) {
		c.addAbsentFile()
		return false
	}
	return problems.Passes(func() {
		c.original, c.translated = c.files.Document(c.Source, problems), c.files.Document(c.File, problems)
	})
}

func (c *comparison) compareProse(problems *diag.List) {
	if !c.readProse(problems) {
		return
	}
	translations := map[string]prose.Section{}
	for _, t := range c.translated.Sections() {
		translations[t.Key] = t
	}
	var pairs []*pair
	c.ids = map[string]bool{}
	for _, s := range c.original.Sections() {
		p := newPair(s, translations[s.Key])
		c.ids[s.Key], c.renamesFootnotes = true, renamesFootnotes(p) // the footnotes are the last section
		delete(translations, s.Key)
		pairs, c.standings = append(pairs, p), append(c.standings, p.standings...)
		for _, original := range s.Passages {
			c.copies[hash(original.Words)] = true
		}
	}
	for _, t := range c.translated.Sections() {
		if _, unused := translations[t.Key]; unused {
			c.add(gapUnused, place{key: t.Key, name: section{t}.name(), line: t.Line},
				"is not in the source; remove it, or give it the id that it has there")
		}
	}
	c.groups = groupsOf(pairs, c.translated)
	for _, g := range c.groups {
		g.trace(c.accepted[g.pairs[0].recordKey()])
		for _, p := range g.pairs {
			c.align(p, g.partners)
		}
		lacking := c.compareWithRecord(g)
		for _, p := range g.pairs {
			c.findCopies(p.translation)
			if !lacking { // or all that the new paragraph holds would be named too
				c.compareSection(p)
			}
		}
	}
}

// compareSection checks that a section is there and says what the source does.
func (c *comparison) compareSection(p *pair) {
	s, t := p.source.Passages, p.translation.Passages
	switch {
	case p.translation.Key == "":
		c.add(gapMissing, p.whole(), "is missing; translate it")
	case len(p.translation.Body()) == 0 && len(p.source.Body()) > 0:
		c.add(gapMissing, p.whole(), "is missing its text; translate it")
	case p.aligned:
		for i := range s {
			c.checkMatch(p.place(i), match{s[i : i+1], t[i : i+1], p.standings[i : i+1]}, c.isCopied(t[i]))
		}
	default:
		at := p.whole()
		if lacks := without(quotesOf(s), quotesOf(t)); len(lacks) > 0 {
			quotesIt := func(p prose.Passage) bool { return slices.Contains(p.Quotes(), lacks[0]) }
			at = p.place(slices.IndexFunc(s, quotesIt))
			at.name = strings.Replace(at.name, ", paragraph", ", near paragraph", 1)
		}
		c.checkMatch(at, match{s, t, p.standings}, slices.ContainsFunc(t, c.isCopied))
	}
}

// isCopied reports whether a passage still has the source's words: today's, or those that were copied.
func (c *comparison) isCopied(p prose.Passage) bool {
	h := hash(p.Words)
	return (c.copies[h] || c.record.copied[h]) && !c.mayCopy() && needsTranslation(p)
}

func (c *comparison) findCopies(translation section) {
	for i, p := range translation.Passages {
		if c.isCopied(p) {
			at := translation.place(i)
			at.line = p.Line
			c.addUntranslated(at)
		}
	}
}
