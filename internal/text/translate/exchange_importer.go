package translate

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/text/gettext"
	"github.com/imprint/imprint/internal/text/prose"
)

// An importer works the entries of one document into it.
type importer struct {
	Exchange
	*Imported
	name      string // of the gettext file
	dismiss   []string
	dismissed map[string]bool // those that applied

	before *comparison
	pieces []*piece
	offers map[*piece]offered
}

// An offered is an entry that is accepted unless a check refuses it.
type offered struct {
	line int
	text string // ready to be written
}

func (im *importer) leave(line int, format string, args ...any) {
	pos := diag.Pos{File: im.name, Line: line}
	im.Left = append(im.Left, diag.Problem{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

func (im *importer) refuse(line int, format string, args ...any) {
	im.Problems.Errorf(diag.Pos{File: im.name, Line: line}, "not imported: "+format, args...)
}

func (im *importer) importDocument(d Document, entries []gettext.Entry) {
	var begun map[string][]byte
	im.before, begun = im.open(d)
	if im.before == nil {
		return
	}
	im.pieces, im.offers = im.before.pieces(im.Needs), map[*piece]offered{}
	im.readOffers(entries)
	text, after := im.composeChecked()
	if after == nil || len(im.offers) == 0 && !im.before.isRearranged(im.pieces) {
		return
	}
	im.Accepted, im.dismissed = im.Accepted+len(im.offers), after.dismissed
	maps.Copy(im.Files, begun)
	old, _ := source.Text(im.before.files.FS, d.File)
	rewritten := !bytes.Equal(text, old)
	if rewritten {
		saved, _ := source.Bytes(im.FS, d.File)
		im.Files[d.File] = withLineEndsOf(saved, text)
	}
	settles := slices.ContainsFunc(im.pieces, func(p *piece) bool { return p.stale && im.offers[p].line > 0 }) ||
		slices.ContainsFunc(im.before.groups, (*group).isRearranged)
	newlyDismissed := !maps.Equal(after.dismissed, im.before.dismissed)
	if rewritten || len(begun) > 0 || settles || newlyDismissed {
		im.Files[d.Record] = im.record(after).bytes()
	}
	if n := bytes.Count(text, []byte(setAside)) - bytes.Count(old, []byte(setAside)); n > 0 {
		im.Left = append(im.Left, diag.Problem{Pos: diag.Pos{File: d.File}, Message: fmt.Sprintf(
			"passages that the source no longer has are kept as comments at the end: %d", n)})
	}
}

// readOffers finds the piece of each entry, and keeps the entries that are filled, not fuzzy and of today's source.
func (im *importer) readOffers(entries []gettext.Entry) {
	byID, imported := map[[2]string]*piece{}, im.before.record.imported()
	for _, p := range im.pieces {
		if !p.hidden {
			byID[idOf(p.context, p.source)] = p
		}
	}
	for _, e := range entries {
		p, text := byID[idOf(e.Context, e.Source)], strings.ReplaceAll(e.Translation, "\r", "")
		// Of the interface, a separator may be only a space.
		isEmpty := text == "" || strings.TrimSpace(text) == "" && im.before.Kind != kindInterface
		switch {
		case p == nil && isEmpty:
			im.leave(e.Line, "%s is empty, and its source has changed", e.Context)
		case p == nil:
			im.refuse(e.Line,
				"%s was made from an older source, or is no longer needed; export again, and carry the work over with msgmerge",
				e.Context)
		case isEmpty && p.optional && (p.translation == "" || !p.stale):
			im.offer(p, e.Line, cmp.Or(p.translation, p.source))
		case isEmpty:
			im.leave(e.Line, "%s is empty", e.Context)
		case e.Fuzzy:
			im.leave(e.Line, "%s is fuzzy", e.Context)
		default:
			im.offerUnlessOvertaken(p, e, text, imported)
		}
	}
}

// offerUnlessOvertaken does not let an entry replace what somebody has written into the site since it was exported.
func (im *importer) offerUnlessOvertaken(p *piece, e gettext.Entry, text string, imported map[string]bool) {
	isAsExported, known := wasExportedWith(e, p.translation)
	untouched, _ := wasExportedWith(e, text)
	switch {
	case !known || isAsExported || p.translation == "" || hash(text) == hash(p.translation):
		im.offer(p, e.Line, text)
	case untouched:
		im.leave(e.Line, "%s has a newer translation in %s, which stays", e.Context, im.before.File)
	case imported[hash(p.translation)]:
		im.offer(p, e.Line, text)
	default:
		im.refuse(e.Line,
			"%s was also edited in %s since the export, and reads %s there; settle it in that file, or export again",
			e.Context, im.before.File, diag.Quote(p.translation))
	}
}

// plainAction matches a placeholder or a literal text. Anything else in a message's double braces would be run.
var plainAction = pattern.Lazy(`\{\{\s*(?:\.\w+|"(?:[^"\\]|\\.)*")\s*\}\}`)

func (im *importer) offer(p *piece, line int, text string) {
	c := im.before
	var err error
	if text != p.translation && bytes.Equal(c.relink([]byte(p.translation)), []byte(p.translation)) {
		text = string(c.relink([]byte(text)))
	}
	switch {
	case text == p.translation && (p.to != nil || !c.isProse()):
	case c.isProse():
		text, err = p.from.Fit(text)
	case c.isMarkdown(localefile.Entry{Path: p.path}):
	case strings.Contains(plainAction().ReplaceAllString(text, ""), "{{"):
		err = fmt.Errorf("has double braces that hold no placeholder; write each like %s", count)
	}
	if err != nil {
		im.refuse(line, "%s %v", p.context, err)
		return
	}
	im.offers[p] = offered{line, text}
}

// composeChecked writes the offers into the document, and takes out those that a check finds fault with, until none
// does. The comparison is nil if the document would have a mistake all the same.
func (im *importer) composeChecked() ([]byte, *comparison) {
	d, dismissing := im.before.Document, im.before.record
	dismissing.dismissed = maps.Clone(dismissing.dismissed)
	for _, id := range im.dismiss {
		dismissing.dismissed[id] = true
	}
	for {
		var mistakes diag.List
		text, offers := im.before.compose(im.pieces, im.offers), len(im.offers)
		site := with(im.before.files.FS, map[string][]byte{d.File: text, d.Record: dismissing.bytes()})
		status := d.status(site, &mistakes)
		faults := slices.DeleteFunc(status.Gaps, func(g Gap) bool { return g.Kind == gapStale })
		for _, p := range mistakes.All() {
			if p.Level == diag.Error && p.File == d.File {
				faults = append(faults, Gap{Pos: p.Pos, Message: p.Message})
			}
		}
		blamed, refused := status.comparison.blame(im.pieces), map[*piece]bool{}
		for _, fault := range faults {
			for _, p := range blamed(fault) {
				if o, ok := im.offers[p]; ok {
					im.refuse(o.line, "%s", fault.Message)
					refused[p] = true
				}
			}
		}
		maps.DeleteFunc(im.offers, func(p *piece, _ offered) bool { return refused[p] })
		switch {
		case len(im.offers) < offers:
		case status.Invalid:
			im.refuse(0,
				"%s is left as it is until its empty and fuzzy entries are done, since it would have a mistake: %s",
				d.File, mistakes.All()[0].Message)
			return nil, nil
		default:
			return text, status.comparison
		}
	}
}

// record accepts the pieces that were offered, and keeps what the old record says of the others.
func (im *importer) record(after *comparison) record {
	imported := im.before.record.imported()
	pieces := map[*standing][]*piece{}
	for _, p := range im.pieces {
		for _, s := range p.standings {
			pieces[s] = append(pieces[s], p)
		}
	}
	r := record{dismissed: after.dismissed, copied: map[string]bool{}}
	for i, s := range after.standings {
		own := pieces[im.before.standings[i]]
		isLeft := func(p *piece) bool { return im.offers[p].line == 0 && p.from.Kind != prose.Exhibit }
		isStale := slices.ContainsFunc(own, func(p *piece) bool { return p.stale })
		switch {
		case own != nil && !s.absent && !slices.ContainsFunc(own, isLeft):
			isWritten := slices.ContainsFunc(own, func(p *piece) bool { return im.offers[p].text != p.translation })
			for j, t := range s.now.translations {
				s.now.translations[j].imported = isWritten || imported[t.hash]
			}
			r.entries = append(r.entries, s.now)
		case s.was != nil && (!isStale || !s.isUnchanged()):
			r.entries = append(r.entries, *s.was)
		case own != nil && !s.absent && own[0].translation == "": // the source was copied
			s.now.translations = nil
			r.entries = append(r.entries, s.now)
		}
	}
	if slices.ContainsFunc(after.gaps, func(g Gap) bool { return g.Kind == gapUntranslated }) {
		r.copied = after.sourceCopies()
		maps.Copy(r.copied, im.before.record.copied)
	}
	return r
}
