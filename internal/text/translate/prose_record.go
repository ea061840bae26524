package translate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// A group is the sections that the record holds under one key: one with an id, or all that have none.
type group struct {
	pairs       []*pair
	standings   []*standing
	translation []prose.Passage
	recorded    []*recorded

	added, lost int  // passages of the source, since the record
	moved       bool // some have changed places
}

func groupsOf(pairs []*pair, translation *prose.Document) (groups []*group) {
	byKey := map[string]*group{}
	for _, p := range pairs {
		g := byKey[p.recordKey()]
		if g == nil {
			g = &group{translation: p.translation.Passages}
			byKey[p.recordKey()], groups = g, append(groups, g)
		}
		g.pairs, g.standings = append(g.pairs, p), append(g.standings, p.standings...)
	}
	if g := byKey["-"]; g != nil { // the translation may have more such sections than the source
		g.translation = slices.DeleteFunc(translation.Passages(), func(p prose.Passage) bool {
			return !section{prose.Section{Key: p.Section}}.isUnnamed()
		})
	}
	return groups
}

// trace finds each of the source's passages in the record.
func (g *group) trace() {
	textOf := map[string]string{}
	var old, now []passage.Passage
	for _, s := range g.standings {
		textOf[s.now.hash] = cmp.Or(textOf[s.now.hash], s.now.source["other"]+" "+s.now.hash)
		now = append(now, passage.Passage{Kind: passage.Paragraph, Text: textOf[s.now.hash]})
	}
	for _, r := range g.recorded {
		text := cmp.Or(textOf[r.hash], r.source["other"]+" "+r.hash)
		old = append(old, passage.Passage{Kind: passage.Paragraph, Text: text})
	}
	last := passage.None
	for _, p := range passage.Compare(old, now) {
		switch {
		case p.Old == passage.None:
			g.added++
		case p.New == passage.None:
			g.lost++
		default:
			g.standings[p.New].was, g.moved, last = g.recorded[p.Old], g.moved || p.Old < last, p.Old
		}
	}
}

// translatedThen is how many passages the translation had when it was recorded.
func (g *group) translatedThen() (n int) {
	for _, r := range g.recorded {
		n += len(r.translations)
	}
	return cmp.Or(n, len(g.recorded))
}

// compareWithRecord names what has changed in a group's source, and reports whether a new passage is missing.
func (c *comparison) compareWithRecord(g *group) (lacking bool) {
	if len(c.record.entries) == 0 {
		return false
	}
	g.recorded = c.accepted[g.pairs[0].recordKey()]
	g.trace()
	isShort := len(g.translation) < min(len(g.standings), g.translatedThen()+g.added-g.lost)
	changed := false
	for _, p := range g.pairs {
		for i, s := range p.standings {
			s.stale = !s.isUnchanged()
			changed = changed || s.stale
			switch at := p.place(i); {
			case !s.stale || p.translation.Key == "": // an absent section is already a gap
			case s.was != nil:
				c.addChanged(at, s)
			case !isShort || p.wasSplitOff(i):
				c.addStale(at, "the source gained it")
			default:
				text := s.now.source["other"]
				message := "is missing, since it is new in the source: " + diag.Quote(oneLine(text))
				lacking = c.addFinding(gapMissing, at, message, text) || lacking
			}
		}
	}
	switch at := g.pairs[0].whole(); {
	case g.lost > g.added:
		c.addStale(at, "the source lost a paragraph")
	case g.moved && !changed:
		c.addStale(at, "the source's paragraphs changed places")
	}
	return lacking
}

// wasSplitOff reports whether a new passage was only split from the one beside it.
func (p *pair) wasSplitOff(i int) bool {
	text := p.standings[i].now.source["other"]
	return slices.ContainsFunc(p.standings[max(i-1, 0):min(i+2, len(p.standings))], func(s *standing) bool {
		return s.was != nil && strings.Contains(s.was.source["other"], text)
	})
}

// isRearranged reports whether the source has gained, lost or moved passages since the record.
func (g *group) isRearranged() bool {
	return g.recorded != nil && (g.added > 0 || g.lost > 0 || g.moved)
}

// followsRecord reports whether the translation still has one passage for each that the source had, and not yet one
// for each that it has.
func (g *group) followsRecord() bool {
	isSplit := func(r *recorded) bool { return len(r.translations) > 1 }
	if !g.isRearranged() || len(g.translation) != len(g.recorded) || slices.ContainsFunc(g.recorded, isSplit) {
		return false
	}
	isUntouched := func(p prose.Passage, r *recorded) bool {
		return r.translations != nil && r.translations[0].hash == hash(p.Markdown())
	}
	return len(g.translation) != len(g.standings) || slices.EqualFunc(g.translation, g.recorded, isUntouched)
}
