package translate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// A group is the sections that the record holds under one key: one with an id, or all that have none.
type group struct {
	pairs       []*pair
	standings   []*standing
	translation []prose.Passage
	recorded    []*recorded

	// What became of the source's passages since the record.
	added int
	lost  []loss
	moved bool

	// partners has the translation of each of the source's passages that has one, and left that of each lost one.
	// Both are nil if the record cannot tell.
	partners map[*standing]*prose.Passage
	left     map[*recorded]*prose.Passage
}

// A loss is a passage that the source no longer has, and those that now stand where it stood.
type loss struct {
	*recorded
	around []*standing
}

// wasJoined reports whether the passage has only become part of another.
func (l loss) wasJoined() bool {
	holdsIt := func(s *standing) bool { return strings.Contains(s.now.source["other"], l.source["other"]) }
	return slices.ContainsFunc(l.around, holdsIt)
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

// trace finds each of the source's passages in the record, and through that its translation.
func (g *group) trace(entries []*recorded) {
	if entries == nil {
		g.added = len(g.standings)
		return
	}
	g.recorded = entries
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
	last, next := passage.None, 0 // the last old passage that was kept, and the next new one
	for _, p := range passage.Compare(old, now) {
		next = max(next, p.New+1)
		switch {
		case p.Old == passage.None:
			g.added++
		case p.New == passage.None:
			g.lost = append(g.lost, loss{g.recorded[p.Old], g.standings[max(next-1, 0):min(next+1, len(now))]})
		default:
			g.standings[p.New].was, g.moved, last = g.recorded[p.Old], g.moved || p.Old < last, p.Old
		}
	}
	g.findPartners()
}

// findPartners knows a translation that is as it was recorded by its hash. It pairs the others in order: with the
// source's other passages if they are as many, or else with the record's.
func (g *group) findPartners() {
	if slices.ContainsFunc(g.recorded, func(r *recorded) bool { return len(r.translations) > 1 }) {
		return
	}
	byHash, translationOf := map[string][]*recorded{}, map[*recorded]*prose.Passage{}
	for _, r := range g.recorded {
		for _, t := range r.translations {
			byHash[t.hash] = append(byHash[t.hash], r)
		}
	}
	var edited []*prose.Passage
	for i, t := range g.translation {
		if h := hash(t.Markdown()); len(byHash[h]) > 0 {
			translationOf[byHash[h][0]], byHash[h] = &g.translation[i], byHash[h][1:]
		} else {
			edited = append(edited, &g.translation[i])
		}
	}
	open := slices.DeleteFunc(slices.Clone(g.standings), func(s *standing) bool { return translationOf[s.was] != nil })
	unknown := slices.DeleteFunc(slices.Clone(g.recorded), func(r *recorded) bool { return translationOf[r] != nil })
	partners := map[*standing]*prose.Passage{}
	switch len(edited) {
	case len(open):
		for i, s := range open {
			partners[s] = edited[i]
		}
	case len(unknown):
		for i, r := range unknown {
			translationOf[r] = edited[i]
		}
	default:
		return
	}
	for _, s := range g.standings {
		partners[s] = cmp.Or(partners[s], translationOf[s.was])
	}
	g.partners, g.left = partners, translationOf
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
	isShort := len(g.translation) < min(len(g.standings), g.translatedThen()+g.added-len(g.lost))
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
				message := "is missing, since it is new in the source: " + diag.Quote(fold.Spaces(text))
				lacking = c.addFinding(gapMissing, at, message, text) || lacking
			}
		}
	}
	c.nameLost(g)
	if g.moved && !changed {
		c.addStale(g.pairs[0].whole(), "the source's paragraphs changed places")
	}
	return lacking
}

// nameLost names each passage that the source has lost. If the translation still has it as it was, accepting is not
// enough, unless the source has only joined it to another.
func (c *comparison) nameLost(g *group) {
	for _, r := range g.lost {
		at, text, kept := g.pairs[0].whole(), r.source["other"], g.left[r.recorded]
		if kept != nil && r.translations != nil && r.translations[0].hash == hash(kept.Markdown()) && !r.wasJoined() {
			at.line = kept.Line
			message := "still has a passage that the source has lost: " + diag.Quote(fold.Spaces(text))
			c.addFinding(gapUnused, at, message, text)
		} else if gap := c.addStale(at, "the source lost a paragraph"); text != "" {
			gap.Old, gap.Message = text, gap.Message+". The change: "+passage.Marked(fold.Spaces(text), "")
		}
	}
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
	return g.recorded != nil && (g.added > 0 || g.lost != nil || g.moved)
}

// lagsBehind reports whether the source's passages came, went or moved, and the record shows that the translation's
// have not.
func (g *group) lagsBehind() bool {
	if !g.isRearranged() || g.partners == nil {
		return false
	}
	var lines []int
	for _, s := range g.standings {
		if t := g.partners[s]; t != nil {
			lines = append(lines, t.Line)
		}
	}
	return len(lines) != len(g.standings) || len(lines) != len(g.translation) || g.moved && !slices.IsSorted(lines)
}
