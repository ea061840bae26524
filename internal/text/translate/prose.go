package translate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/text/prose"
)

// unnamed stands, in a record, for every heading without an id.
const unnamed = "-"

// A section is found in another language by its key: its id or, where a guide's
// heading has none, its rank among such headings.
type section struct {
	prose.Section
	key string
}

func sections(d *prose.Document) (all []section) {
	count := map[string]int{}
	for _, s := range d.Sections() {
		key := s.ID
		count[key]++
		if key == "" {
			key, s.ID = fmt.Sprintf("heading %d", count[key]), unnamed
		} else if count[key] > 1 {
			key = fmt.Sprintf("%s-%d", key, count[key])
		}
		all = append(all, section{s, key})
	}
	return all
}

func byKey(sections []section) map[string]section {
	index := map[string]section{}
	for _, s := range sections {
		index[s.key] = s
	}
	return index
}

// body returns the blocks under the heading.
func (s section) body() []prose.Block {
	if len(s.Blocks) > 0 && s.Blocks[0].Line == s.Line && (s.ID == unnamed || s.ID[0] == '#') {
		return s.Blocks[1:]
	}
	return s.Blocks
}

func (s section) name() string {
	switch {
	case s.ID == unnamed && len(s.Blocks) > 0:
		return "section " + diag.Quote(s.Blocks[0].Text)
	case s.ID == unnamed || s.ID[0] == '#':
		return "section " + s.key
	case s.ID == "footnotes":
		return "the list of footnotes"
	}
	return "the " + s.key
}

// place names one block, without its lines.
func (s section) place(block int) place {
	at := place{key: s.key, name: s.name(), paragraph: block + 1 - (len(s.Blocks) - len(s.body()))}
	switch {
	case s.ID == "title" || s.ID == "summary":
		at.paragraph = 0
	case at.paragraph == 0:
		at.name = "the heading of " + at.name
	default:
		at.name += fmt.Sprintf(", paragraph %d", at.paragraph)
	}
	return at
}

// A pair is a section of the source and its translation, which may be absent.
type pair struct{ source, translation section }

// aligned reports whether the blocks correspond one to one. A translator may
// split or join paragraphs, and footnotes stand in the order of their marks.
func (p pair) aligned() bool {
	return len(p.source.Blocks) == len(p.translation.Blocks) && p.source.ID != "footnotes"
}

// whole names the section, in both files.
func (p pair) whole() place {
	at := place{key: p.source.key, name: p.source.name(), line: p.translation.Line, sourceLine: p.source.Line}
	if len(p.translation.Blocks) > 0 {
		at.line = p.translation.Blocks[0].Line
	}
	return at
}

// place names a block of the source, and finds the nearest thing to it in the translation.
func (p pair) place(block int) place {
	at := p.source.place(block)
	at.sourceLine, at.line = p.source.Blocks[block].Line, p.whole().line
	if p.aligned() {
		at.line = p.translation.Blocks[block].Line
	}
	return at
}

func (c *comparison) compareProse(problems *diag.List) {
	if c.File == c.Source {
		return
	}
	if !source.Exists(c.files.FS, c.File) {
		c.addAbsentFile()
		return
	}
	var original, translated *prose.Document
	passed := problems.Passes(func() {
		original, translated = c.files.Document(c.Source, problems), c.files.Document(c.File, problems)
	})
	if !passed {
		return
	}
	sources, translations := sections(original), sections(translated)
	inSource, inTranslation := byKey(sources), byKey(translations)
	for _, h := range proseCopies(sources) {
		c.copied[h] = true
	}
	var pairs []pair
	for _, s := range sources {
		pairs = append(pairs, pair{s, inTranslation[s.key]})
		c.compareSection(pairs[len(pairs)-1])
	}
	for _, t := range translations {
		if _, ok := inSource[t.key]; !ok {
			c.add(gapUnused, place{key: t.key, name: t.name(), line: t.Line},
				"is not in the source; remove it, or give it the id that it has there")
		} else if !c.mayCopy() {
			c.findCopies(t)
		}
	}
	c.staleProse(pairs)
}

// compareSection checks that a section is there and quotes the source's figures.
func (c *comparison) compareSection(p pair) {
	s, t := p.source, p.translation
	switch {
	case t.key == "":
		c.add(gapMissing, p.whole(), "is missing; translate it")
	case len(t.body()) == 0 && len(s.body()) > 0:
		c.add(gapMissing, p.whole(), "is missing its text; translate it")
	case p.aligned():
		for i := range s.Blocks {
			c.compareReferences(p.place(i), s.Blocks[i].Refs, t.Blocks[i].Refs)
		}
	default:
		at := p.whole()
		if lacks := without(s.references(), t.references()); len(lacks) > 0 {
			quotesIt := func(b prose.Block) bool { return slices.Contains(b.Refs, lacks[0]) }
			at = p.place(slices.IndexFunc(s.Blocks, quotesIt))
			at.name = strings.Replace(at.name, ", paragraph", ", near paragraph", 1)
		}
		c.compareReferences(at, s.references(), t.references())
	}
}

func (s section) references() (all []string) {
	for _, b := range s.Blocks {
		all = append(all, b.Refs...)
	}
	return all
}

// proseCopies returns the hashes by which a copy of each block is known.
func proseCopies(sections []section) (hashes []string) {
	for _, s := range sections {
		for _, b := range s.Blocks {
			if b.Words != "" {
				hashes = append(hashes, hash(b.Words))
			}
		}
	}
	return hashes
}

// findCopies adds a gap for each block that still has the source's words.
func (c *comparison) findCopies(translation section) {
	for i, b := range translation.Blocks {
		if c.copied[hash(b.Words)] && needsTranslation(b) {
			at := translation.place(i)
			at.line = b.Line
			c.addUntranslated(at)
		}
	}
}

// staleProse names each block of the source that the record does not hold in
// the same section, and each section that lost a block or changed their order.
func (c *comparison) staleProse(pairs []pair) {
	var ids []string
	groups := map[string][]pair{} // sections without ids form one group, so that a new one shifts no other
	for _, p := range pairs {
		id := p.source.ID
		if groups[id] == nil {
			ids = append(ids, id)
		}
		groups[id] = append(groups[id], p)
	}
	for _, id := range ids {
		c.staleGroup(groups[id], c.accepted[id])
	}
}

func (c *comparison) staleGroup(pairs []pair, accepted []string) {
	left := map[string]int{}
	for _, h := range accepted {
		left[h]++
	}
	var current []string
	changed := false
	for _, p := range pairs {
		for i, b := range p.source.Blocks {
			h := hash(b.Text)
			current = append(current, h)
			c.noteSource(p.source.ID, h)
			left[h]--
			if left[h] >= 0 {
				continue
			}
			changed = true
			if len(c.accepted) > 0 && p.translation.key != "" { // an absent section is already a gap
				c.addStale(p.place(i), "the source changed")
			}
		}
	}
	switch {
	case len(current) < len(accepted):
		c.addStale(pairs[0].whole(), "the source lost a paragraph")
	case !changed && !slices.Equal(current, accepted):
		c.addStale(pairs[0].whole(), "the source's paragraphs changed places")
	}
}
