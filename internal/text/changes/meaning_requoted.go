package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// A quotation is what a reference says, whatever its form.
type quotation struct {
	cell             string // its address and version
	base             bool   // it gives the cell's denominator
	signed, unsigned bool   // it gives the value with its sign, or with abs
	unit             string // in words; empty if it names none
	commonUnit       string // the name in unitWords of its unit, or of a unit typed after it; may be empty
}

// A piece is a sentence, or several of one passage.
type piece struct {
	sentence   // the first, with the Text of all
	words      passage.Terms
	quotations []quotation
	lead       prose.Sentence // the last sentence before the piece that quotes nothing
}

// matches reports whether two quotations say the same, but for a unit that only one of them gives.
func (q quotation) matches(other quotation) bool {
	fits := func(a, b string) bool { return a == b || a == "" || b == "" }
	signDiffers := q.signed && other.unsigned || q.unsigned && other.signed
	sameUnit := fits(q.unit, other.unit) && fits(q.commonUnit, other.commonUnit)
	return q.cell == other.cell && q.base == other.base && !signDiffers && sameUnit
}

// quotation reads a reference, given the words after it. {{x@1.0}} in version 1.1 says what {{x}} said in 1.0.
func (c comparison) quotation(w *wording, ref prose.Ref, after string) quotation {
	q := quotation{cell: ref.Address.Key(), base: ref.Form == "of", commonUnit: unitAtStart(after)}
	q.signed, q.unsigned = ref.Form == "" || ref.Form == "full", ref.Form == "abs"
	if ref.NamesMember() || ref.Form == "p" || ref.Form == "df" || ref.Form == "margin" {
		q.cell += " " + ref.Form
	}
	if ref.IsForeign(w.metrics.Report) {
		q.cell = ref.Report + ":" + q.cell + "@" + fmt.Sprint(ref.Version)
	} else if ref.Version != nil && *ref.Version != c.before.metrics.Version && *ref.Version != w.metrics.Version {
		q.cell += "@" + ref.Version.String()
	}
	if ref.Unit != "" {
		// A unit that keeps its name and is reworded is a change of its own.
		key := metrics.Address{"units", ref.Unit}.Key()
		q.unit = fold.Key(cmp.Or(c.before.byPath[key].Text(), w.byPath[key].Text()))
		q.commonUnit = unitAtStart(q.unit[strings.LastIndex(q.unit, "}")+1:])
	}
	return q
}

// pieces returns a piece for each sentence that quotes a figure, a fact or the dataset's size.
func (c comparison) pieces(w *wording) (pieces []*piece) {
	var lead prose.Sentence
	for _, s := range w.sentences {
		p := &piece{sentence: s, lead: lead}
		for i, ref := range s.Refs {
			if ref.Address[0] != "report" && ref.Claim == "" {
				p.quotations = append(p.quotations, c.quotation(w, ref, s.After[i]))
			}
		}
		if p.quotations != nil {
			p.words, pieces = wordsOf(s.Words), append(pieces, p)
		} else if strings.TrimSpace(s.Words) != "" {
			lead = s.Sentence
		}
	}
	tellApart(pieces)
	return pieces
}

// tellApart extends sentences that have the same words, such as "It is {{x}}.", by the sentences that lead up to them.
func tellApart(pieces []*piece) {
	alike := map[string][]*piece{}
	for _, p := range pieces {
		key := fmt.Sprint(p.section, p.words)
		alike[key] = append(alike[key], p)
	}
	for _, same := range alike {
		if !slices.ContainsFunc(same, func(p *piece) bool { return p.lead.Text != same[0].lead.Text }) {
			continue
		}
		for _, p := range same {
			p.Text = p.lead.Text + " " + p.Text
			p.words = passage.NewTerms(append(wordsOf(p.lead.Words), p.words...))
		}
	}
}

// word is a word, or one character of a script that has no spaces.
var word = pattern.Lazy(
	`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[^\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\pP\pS\pZ\s]+`)

func wordsOf(text string) passage.Terms {
	return passage.NewTerms(word().FindAllString(fold.Key(text), -1))
}

// within reports whether one piece's quotations are all among another's, in the same order.
func within(part, whole *piece) bool {
	rest := part.quotations
	for _, q := range whole.quotations {
		if len(rest) > 0 && rest[0].matches(q) {
			rest = rest[1:]
		}
	}
	return len(rest) == 0
}

// agree reports whether one piece only adds quotations to another, or drops some.
func agree(a, b *piece) bool { return within(a, b) || within(b, a) }

// requoted finds the passages that quote other cells than they did, or in another order. Versions share no ids below
// a heading, so passages are matched by their words: first each sentence, and then what is left of each paragraph.
func (c comparison) requoted() (changes []metrics.Change) {
	old, now := withoutSame(c.pieces(c.before), c.pieces(c.after))
	judge := func(before, after *piece) {
		if !agree(before, after) {
			changes = append(changes, change(metrics.Changed, after.Pos, before.Text, after.Text))
		}
	}
	old, now = pair(old, now, byWords(0.5), judge)
	old, now = pair(byPassage(old), byPassage(now), byWords(0.4), judge)
	// A passage that was written anew is matched by its quotations if it kept them, and else by its section.
	old, now = pair(old, now, byQuotations, judge)
	inSection := map[string][]*piece{}
	for _, after := range now {
		inSection[after.section] = append(inSection[after.section], after)
	}
	for _, before := range old {
		if left := inSection[before.section]; len(left) > 0 {
			judge(before, left[0])
			inSection[before.section] = left[1:]
		}
	}
	return changes
}

// withoutSame drops the sentences that stand unchanged in their section.
func withoutSame(old, now []*piece) (oldLeft, nowLeft []*piece) {
	key := func(p *piece) string { return fmt.Sprint(p.section, strings.Fields(p.Text), p.quotations) }
	waiting, same := map[string][]*piece{}, map[*piece]bool{}
	for _, p := range now {
		waiting[key(p)] = append(waiting[key(p)], p)
	}
	for _, p := range old {
		if others := waiting[key(p)]; len(others) > 0 {
			same[p], same[others[0]], waiting[key(p)] = true, true, others[1:]
		}
	}
	return without(old, same), without(now, same)
}

func without(pieces []*piece, taken map[*piece]bool) []*piece {
	return slices.DeleteFunc(pieces, func(p *piece) bool { return taken[p] })
}

// A scoring says how sure it is that one piece became another, or 0 if it did not.
type scoring func(before, after *piece) float64

// byWords scores the pieces whose likeness reaches a threshold. Ties go to a pair in one section, since "It is {{x}}."
// takes its meaning from there, and then to a pair that agrees.
func byWords(threshold float64) scoring {
	return func(before, after *piece) float64 {
		score := passage.Likeness(before.words, after.words)
		if score < threshold || before.section != after.section && score < 1 && !agree(before, after) {
			return 0
		}
		if before.section == after.section {
			score += 0.02
		}
		return score + 0.01*byQuotations(before, after)
	}
}

func byQuotations(before, after *piece) float64 {
	if agree(before, after) {
		return 1
	}
	return 0
}

// pair judges the old and new pieces that match best, and returns the rest.
func pair(old, now []*piece, score scoring, judge func(before, after *piece)) (oldLeft, nowLeft []*piece) {
	taken := map[*piece]bool{}
	scoreAt := func(i, j int) float64 { return score(old[i], now[j]) }
	for _, p := range passage.Match(termsOf(old), termsOf(now), scoreAt) {
		taken[old[p.Old]], taken[now[p.New]] = true, true
		judge(old[p.Old], now[p.New])
	}
	return without(old, taken), without(now, taken)
}

// termsOf gives what each piece is looked up by: its words, its section and its cells.
func termsOf(pieces []*piece) (all []passage.Terms) {
	for _, p := range pieces {
		terms := append(slices.Clone(p.words), "section "+p.section)
		for _, q := range p.quotations {
			terms = append(terms, "cell "+q.cell)
		}
		all = append(all, passage.NewTerms(terms))
	}
	return all
}

// byPassage joins the pieces of each passage.
func byPassage(pieces []*piece) (joined []*piece) {
	for _, p := range pieces {
		if len(joined) == 0 || joined[len(joined)-1].passage != p.passage {
			joined = append(joined, p)
			continue
		}
		last := joined[len(joined)-1]
		last.Text, last.quotations = last.Text+" "+p.Text, append(last.quotations, p.quotations...)
		last.words = append(last.words, p.words...)
	}
	for _, p := range joined {
		p.words = passage.NewTerms(p.words)
	}
	return joined
}
