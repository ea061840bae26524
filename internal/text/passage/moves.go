package passage

import (
	"slices"

	"github.com/rivo/uniseg"
)

// A Move is a sentence of an old passage that is now, perhaps reworded, in another than the passage's partner.
type Move struct {
	From Range // in the old passage
	New  int   // the index of the passage that has it
	To   Range // in that
}

// A sentence is a part of one passage.
type sentence struct {
	passage int
	Range
}

// Moves follows the sentences of the passages that changed, since an author also joins and splits paragraphs. The
// result is by the index of the old passage, and in the order of its sentences.
func Moves(old, now []Passage, pairs []Pair) map[int][]Move {
	var oldChanged, newChanged []int
	partner := map[int]int{}
	for _, p := range pairs {
		if p.Changed {
			oldChanged, newChanged, partner[p.Old] = append(oldChanged, p.Old), append(newChanged, p.New), p.New
		}
	}
	from, oldTerms := sentencesOf(old, oldChanged)
	to, newTerms := sentencesOf(now, newChanged)
	weights := weigh(oldTerms, newTerms)
	matches := Match(oldTerms, newTerms, func(i, j int) float64 {
		const least = 0.45
		likeness := weights.likeness(oldTerms[i], newTerms[j])
		switch {
		case partner[from[i].passage] == to[j].passage && likeness >= least/2: // a sentence likelier stayed
			return likeness + least/2
		case likeness >= least:
			return likeness
		}
		return 0
	})
	slices.SortFunc(matches, func(a, b Pair) int { return a.Old - b.Old })
	moves := map[int][]Move{}
	for _, m := range matches {
		if a, b := from[m.Old], to[m.New]; partner[a.passage] != b.passage {
			moves[a.passage] = append(moves[a.passage], Move{a.Range, b.passage, b.Range})
		}
	}
	return moves
}

// sentencesOf divides some of the passages. A sentence of very few words could not be recognised, and is left out.
func sentencesOf(passages []Passage, chosen []int) (all []sentence, terms []Terms) {
	const fewest = 4
	for _, i := range chosen {
		if i == None || !MayBecome(passages[i].Kind, Paragraph) {
			continue
		}
		for rest, start := passages[i].Text, 0; rest != ""; {
			var text string
			text, rest, _ = uniseg.FirstSentenceInString(rest, -1)
			if own := termsOf(text); len(own) >= fewest {
				all, terms = append(all, sentence{i, Range{start, start + len(text)}}), append(terms, own)
			}
			start += len(text)
		}
	}
	return all, terms
}
