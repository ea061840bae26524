package translate

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file writes imported translations into a document.

// compose returns the document's text with the offers in it.
func (c *comparison) compose(pieces []*piece, offers map[*piece]offered) []byte {
	if !c.isProse() {
		return c.composeLabels(pieces, offers)
	}
	rearranged, head := c.isRearranged(pieces), map[passage.Kind]string{}
	var replacements []prose.Replacement
	for _, p := range pieces {
		var own string
		if p.to != nil {
			own = p.to.Markdown()
		}
		text := cmp.Or(offers[p].text, own, string(c.relink([]byte(p.source))))
		if p.from.Kind == prose.Exhibit {
			text = p.source
		}
		switch kind := p.from.Kind; {
		case kind == passage.Title || kind == passage.Summary:
			head[kind] = text
		case p.isInBlocks():
		case rearranged:
			replacements = append(replacements, prose.Replacement{Passage: p.from, Markdown: text})
		case text != own && (kind != prose.Exhibit || p.to.Fingerprint != p.from.Fingerprint):
			replacements = append(replacements, prose.Replacement{Passage: *p.to, Markdown: text})
		}
	}
	text := c.translated.HeadWith(head[passage.Title], head[passage.Summary])
	if !rearranged {
		return append(text, c.translated.BodyWith(replacements)...)
	}
	return append(text, c.withLeftovers(c.original.BodyWith(replacements), pieces)...)
}

// isRearranged reports whether the translation must take the source's structure, since passages came, went, moved or
// changed their form. Otherwise it is edited in place.
func (c *comparison) isRearranged(pieces []*piece) bool {
	isUnusedSection := func(g Gap) bool { return g.Kind == gapUnused && !c.ids[g.Key] }
	lacksItsPlace := func(p *piece) bool {
		if p.to == nil {
			return !p.isInBlocks()
		}
		return p.stale && p.to.Frame() != p.from.Frame() || p.to.Footnote != p.from.Footnote && !c.renamesFootnotes
	}
	return c.isProse() && (slices.ContainsFunc(pieces, lacksItsPlace) ||
		slices.ContainsFunc(c.groups, (*group).lagsBehind) || slices.ContainsFunc(c.gaps, isUnusedSection))
}

func (p *piece) isInBlocks() bool { return p.hidden && p.from.Kind == passage.Footnote }

// orphans lists the translation's passages that belong to no piece.
func (c *comparison) orphans(pieces []*piece) []prose.Passage {
	placed, blocks := map[int]bool{}, map[string]prose.Passage{} // by line; by section
	for _, p := range pieces {
		if p.to != nil && p.to.Kind == prose.Blocks {
			blocks[p.key] = *p.to
		} else if p.to != nil {
			placed[p.to.Line] = true
		}
	}
	return slices.DeleteFunc(c.translated.Passages(), func(p prose.Passage) bool {
		_, inBlocks := blocks[p.Section]
		if p.Section == passage.Footnotes {
			holdsIt := func(b prose.Passage) bool { return b.Contains(p) }
			inBlocks = slices.ContainsFunc(slices.Collect(maps.Values(blocks)), holdsIt)
		}
		return placed[p.Line] || inBlocks || p.Kind == prose.Exhibit
	})
}

// setAside starts the comment that keeps a passage which has no place left.
const setAside = "<!-- No longer in the source: "

// withLeftovers adds what only the translation had to a body in the source's structure, so that nothing is lost. Its
// comments and definitions of links go first, where a definition overrides the source's. A footnote of its own stays
// one, and any other passage becomes a comment.
func (c *comparison) withLeftovers(body []byte, pieces []*piece) []byte {
	var first, last []byte
	for _, aside := range c.translated.Asides() {
		if !bytes.Contains(body, []byte(aside)) {
			first = fmt.Appendf(first, "\n%s\n\n", aside)
		}
	}
	for _, p := range c.orphans(pieces) {
		mark := []byte("[^" + p.Footnote + "]")
		isDefinedIn := func(text []byte) bool { return bytes.Contains(text, append(mark, ':')) }
		if p.Footnote != "" && bytes.Contains(body, mark) && !isDefinedIn(body) && !isDefinedIn(last) {
			last = fmt.Appendf(last, "\n%s: %s\n", mark, p.Markdown())
		} else {
			text := strings.ReplaceAll(p.Markdown(), "-->", "-- >")
			last = fmt.Appendf(last, "\n%s%s -->\n", setAside, text)
		}
	}
	return slices.Concat(first, bytes.TrimRight(body, "\n"), []byte("\n"), last)
}

func (c *comparison) composeLabels(pieces []*piece, offers map[*piece]offered) []byte {
	var assignments []tomlfile.Assignment
	for _, p := range pieces {
		if o, ok := offers[p]; ok && o.text != p.translation {
			assignments = append(assignments, tomlfile.Assignment{Keys: p.path, Value: o.text})
		}
	}
	text, _ := source.Text(c.files.FS, c.File) // built-in interface text has no file yet
	return tomlfile.Set(text, c.withAllForms(assignments, pieces))
}

// withAllForms completes a built-in unit of which only some forms change, since a site's unit replaces it whole.
func (c *comparison) withAllForms(assignments []tomlfile.Assignment, pieces []*piece) []tomlfile.Assignment {
	set, changed := map[string]bool{}, map[string]bool{}
	for _, s := range assignments {
		set[tomlfile.Key(s.Keys)], changed[tomlfile.Key(s.Keys[:len(s.Keys)-1])] = true, true
	}
	for _, p := range pieces {
		isBuiltin := c.Kind == kindInterface && p.path[0] == "units" && p.standings[0].now.translations == nil
		if isBuiltin && p.translation != "" && changed[p.key] && !set[tomlfile.Key(p.path)] {
			assignments = append(assignments, tomlfile.Assignment{Keys: p.path, Value: p.translation})
		}
	}
	return assignments
}

// blame returns a function that finds the pieces which a fault in the composed document lies in.
func (c *comparison) blame(pieces []*piece) func(Gap) []*piece {
	byKey := map[string][]*piece{}
	for _, p := range pieces {
		byKey[fold.Key(p.key)] = append(byKey[fold.Key(p.key)], p)
	}
	atLine := map[int][]*piece{}
	if !c.isProse() {
		for _, e := range c.files.Entries(c.File, new(diag.List)) {
			atLine[e.Pos.Line] = append(atLine[e.Pos.Line], byKey[fold.Key(e.Key)]...)
		}
		return func(fault Gap) []*piece {
			if fault.Key != "" {
				return byKey[fold.Key(fault.Key)]
			}
			return atLine[fault.Line]
		}
	}
	for _, g := range c.groups {
		for _, p := range g.pairs {
			own := byKey[fold.Key(p.source.Key)]
			for i, t := range p.translation.Passages {
				atLine[t.Line] = own
				if p.aligned && len(own) == len(p.source.Passages) {
					atLine[t.Line] = own[i : i+1]
				}
			}
		}
	}
	lines := slices.Sorted(maps.Keys(atLine))
	return func(fault Gap) []*piece {
		after, _ := slices.BinarySearch(lines, fault.Line+1)
		if after == 0 {
			return nil
		}
		return atLine[lines[after-1]]
	}
}
