package translate

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file divides a document into the pieces that a gettext file has an entry for.

// A piece is a passage, a label or one plural form, and its translation.
type piece struct {
	key, context        string // its section or label; the same with its document, and a number if it is repeated
	source, translation string // Markdown or a message; the translation is empty if there is none
	previous            string // the source that a stale translation was made from, if the record has it
	pos                 diag.Pos
	note                string
	references          []prose.Reference
	standings           []*standing
	stale               bool
	optional            bool // it has nothing to translate, so the source may stand for it
	hidden              bool // it has no entry

	from prose.Passage  // of prose: where it stands in the source,
	to   *prose.Passage // and in the translation
	path []string       // of a label: its keys
}

// name is the document's in a gettext file, such as report/survey. It is the same in every language.
func (d Document) name() string { return path.Join(d.Kind, d.report, d.chapter) }

// pieces divides a document that exists. Those in one section that have the same source are told apart by a number.
func (c *comparison) pieces(needs Needs) []*piece {
	var all []*piece
	if c.isProse() {
		all = c.prosePieces()
	} else {
		all = c.labelPieces(needs)
	}
	// Without a record, nothing says which source a translation was made from.
	isUnsure := c.damaged || c.isOfReport() && len(c.record.entries) == 0 && needs.CanChange(c.report, c.Lang)
	seen := map[[2]string]int{}
	for _, p := range all {
		p.stale = p.stale || isUnsure && p.standings != nil
		p.context = c.name() + " " + cmp.Or(p.context, p.key)
		id := idOf(p.context, p.source)
		seen[id]++
		if seen[id] > 1 {
			p.context += fmt.Sprintf(" (%d)", seen[id])
		}
	}
	return all
}

// idOf identifies an entry, however its source is wrapped.
func idOf(context, source string) [2]string { return [2]string{context, fold.Spaces(source)} }

func (c *comparison) prosePieces() (all []*piece) {
	for _, g := range c.groups {
		byRecord := g.partners
		if !g.isRearranged() {
			byRecord = nil
		}
		for _, p := range g.pairs {
			pieces := c.piecesOfPair(p, byRecord)
			for _, piece := range pieces {
				// Without its hash, a translation may be that of a passage which has moved or gone.
				isKnown := func(s *standing) bool { return s.was != nil && s.was.translations != nil }
				isGuessed := byRecord == nil || !slices.ContainsFunc(piece.standings, isKnown)
				piece.stale = piece.stale || isGuessed && (g.moved || g.lost != nil)
			}
			all = append(all, pieces...)
		}
	}
	// A directive is the source's, and a footnote that lies among a section's blocks goes with them.
	blocks := slices.DeleteFunc(slices.Clone(all), func(p *piece) bool { return p.from.Kind != prose.Blocks })
	for _, p := range all {
		holdsIt := func(b *piece) bool { return b.from.Contains(p.from) || p.to != nil && b.to.Contains(*p.to) }
		kind := p.from.Kind
		p.hidden = kind == prose.Exhibit || kind == passage.Footnote && slices.ContainsFunc(blocks, holdsIt)
	}
	return all
}

// piecesOfPair pairs a section's passages by the record, if the source is rearranged, and else by their
// places. Where the translator has split or joined paragraphs, all the text under the heading is one piece.
func (c *comparison) piecesOfPair(p *pair, byRecord map[*standing]*prose.Passage) (pieces []*piece) {
	originals, own := p.source.Passages, p.translation.Passages
	body, isFootnotes := len(originals)-len(p.source.Body()), p.source.Key == passage.Footnotes
	isWhole := byRecord == nil && !p.aligned && !isFootnotes && len(p.translation.Body()) > 0
	footnotes := footnotesFor(originals, own)
	for i, original := range originals {
		if isWhole && i == body {
			blocks := c.translated.Blocks(p.source.Key)
			whole := c.prosePiece(c.original.Blocks(p.source.Key), &blocks, originals[body:], p.standings[body:])
			whole.note = "All the text under the heading, since the translation divides it otherwise."
			return append(pieces, whole)
		}
		var to *prose.Passage
		switch {
		case byRecord != nil:
			to = byRecord[p.standings[i]]
		case p.aligned || i < body && len(own) > 0:
			to = &own[i]
		case isFootnotes:
			to = footnotes[i]
		}
		if to != nil && !passage.MayBecome(to.Kind, original.Kind) {
			to = nil
		}
		pieces = append(pieces, c.prosePiece(original, to, originals[i:i+1], p.standings[i:i+1]))
	}
	return pieces
}

// footnotesFor finds the translation of each passage of the footnotes by its name.
func footnotesFor(originals, own []prose.Passage) []*prose.Passage {
	byName, found := map[string][]*prose.Passage{}, make([]*prose.Passage, len(originals))
	for i, p := range own {
		byName[p.Footnote] = append(byName[p.Footnote], &own[i])
	}
	for i, p := range originals {
		if left := byName[p.Footnote]; len(left) > 0 {
			found[i], byName[p.Footnote] = left[0], left[1:]
		}
	}
	return found
}

// prosePiece makes a piece of one or all of a section's passages, which are the originals.
func (c *comparison) prosePiece(
	from prose.Passage, to *prose.Passage, originals []prose.Passage, standings []*standing,
) *piece {
	p := &piece{key: from.Section, source: from.Markdown(), from: from, to: to, standings: standings}
	p.pos, p.optional = diag.Pos{File: c.Source, Line: from.Line}, !slices.ContainsFunc(originals, needsTranslation)
	if to != nil && !c.isCopied(*to) {
		p.translation = to.Markdown()
	}
	var previous []string
	for i, s := range standings {
		p.references, p.stale = append(p.references, originals[i].References...), p.stale || s.stale
		if s.was != nil {
			previous = append(previous, s.was.source["other"])
		}
	}
	p.previous = strings.TrimSpace(strings.Join(previous, "\n\n"))
	if to != nil && from.Kind == passage.Row && to.Frame() != from.Frame() && p.stale {
		p.to = nil // the old row does not fit the table
	}
	return p
}

// labelPieces lists the labels and the members that lack one, or the interface text that is used or has a gap.
func (c *comparison) labelPieces(needs Needs) (all []*piece) {
	gaps := map[string]bool{}
	for _, g := range c.gaps {
		gaps[g.Key] = true
	}
	inSource := map[string]bool{}
	for _, p := range c.labels {
		inSource[p.source.Path.Key()] = true
		if c.Kind == kindLabels || gaps[p.source.Key] || needs.Says(p.source.Key) {
			all = append(all, c.piecesOfLabel(p)...)
		}
	}
	if c.Kind != kindLabels {
		return all
	}
	isNoMember := func(e localefile.Entry) bool { return e.Path[0] != "members" || inSource[e.Path.Key()] }
	labelled := slices.DeleteFunc(c.files.Entries(c.File, new(diag.List)), isNoMember)
	for _, e := range append(labelled, offer(c.unlabelled(c.files, c.metrics(needs)))...) {
		all = append(all, &piece{
			key: e.Path.String(), source: e.Path[len(e.Path)-1], translation: e.Text(), path: e.Path,
			note: "A word in the data.",
		})
	}
	return all
}

func (c *comparison) piecesOfLabel(p labelPair) (pieces []*piece) {
	forms, examples := []string{"other"}, locale.PluralExamples(c.Lang)
	isPlural := p.source.Plural || p.translation.Plural
	if isPlural {
		forms = locale.PluralForms(c.Lang)
	}
	for _, form := range forms {
		original := p.source
		original.Forms = map[string]string{"other": formFor(p.source.Forms, form)}
		own := p.translation
		own.Forms = map[string]string{"other": p.translation.Forms[form]}
		piece := &piece{
			key: original.Key, source: strings.Trim(original.Text(), "\n"), path: original.Path, stale: p.stale,
			standings: []*standing{p.standing}, optional: !slices.ContainsFunc(c.words(original), hasOrdinaryWords),
		}
		if own.Path != nil && (c.mayCopy() || !c.isCopy(p.source, own)) {
			piece.translation = strings.Trim(own.Text(), "\n")
		}
		if p.was != nil {
			piece.previous = strings.Trim(formFor(p.was.source, form), "\n")
		}
		if c.Kind == kindLabels {
			piece.pos = original.Pos
		}
		if c.isMarkdown(original) {
			piece.references = c.passage(original).References
		}
		if isPlural {
			piece.context, piece.path = original.Key+"."+form, append(slices.Clip(original.Path), form)
			piece.note = fmt.Sprintf("The plural form %q, as for %s.", form, someOf(examples[form]))
		}
		pieces = append(pieces, piece)
	}
	return pieces
}
