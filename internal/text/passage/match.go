package passage

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/locale"
)

// Terms are the words that a text is recognised by, sorted and each once.
type Terms []string

// NewTerms makes Terms of a list, which it takes over.
func NewTerms(all []string) Terms {
	slices.Sort(all)
	return slices.Compact(all)
}

// termsOf leaves out punctuation. A character of Chinese or Japanese is taken with the one before it, since unrelated
// texts share too many single characters.
func termsOf(text string) Terms {
	var all []string
	previous := ""
	for _, w := range words(text) {
		switch first, _ := utf8.DecodeRuneInString(w.text); {
		case locale.IsHanOrKana(first):
			all, previous = append(all, previous+w.text), w.text
		case unicode.In(first, unicode.Letter, unicode.Number) || strings.HasPrefix(w.text, "{{"):
			all, previous = append(all, strings.ToLower(w.text)), ""
		}
	}
	return NewTerms(all)
}

// Likeness is the share of their terms that two texts have in common: 0 for none, and 1 for all.
func Likeness(a, b Terms) float64 { return weights(nil).likeness(a, b) }

// weights says how much less a term counts for being in several texts of one side. It is 0 for a rare one.
type weights map[string]float64

func weigh(sides ...[]Terms) weights {
	w := weights{}
	for _, texts := range sides {
		for term, holders := range indexOf(texts) {
			w[term] = max(w[term], 1-1/math.Sqrt(float64(len(holders))))
		}
	}
	return w
}

func (w weights) likeness(a, b Terms) float64 {
	total, shared := 0.0, 0.0
	for _, term := range a {
		total += 1 - w[term]
		if _, both := slices.BinarySearch(b, term); both {
			shared += 1 - w[term]
		}
	}
	for _, term := range b {
		total += 1 - w[term]
	}
	if total == 0 {
		return 1
	}
	return 2 * shared / total
}

// Match pairs old texts with new ones, the highest score first, and never where the score is 0. Each old text is scored
// against only a few new ones, which share its rarer terms or stand near its place, so the time is linear.
func Match(old, now []Terms, score func(old, now int) float64) (pairs []Pair) {
	type candidate struct {
		Pair
		score float64
	}
	var candidates []candidate
	index := indexOf(now)
	for i, terms := range old {
		for _, j := range index.near(terms, i*len(now)/len(old)) {
			if s := score(i, j); s > 0 {
				candidates = append(candidates, candidate{Pair{Old: i, New: j}, s})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	oldTaken, newTaken := make([]bool, len(old)), make([]bool, len(now))
	for _, c := range candidates {
		if !oldTaken[c.Old] && !newTaken[c.New] {
			oldTaken[c.Old], newTaken[c.New], pairs = true, true, append(pairs, c.Pair)
		}
	}
	return pairs
}

// An index lists, for each term, the texts that have it, in order. Every text has the empty term.
type index map[string][]int

func indexOf(texts []Terms) index {
	x := index{}
	for i, terms := range texts {
		x[""] = append(x[""], i)
		for _, term := range terms {
			x[term] = append(x[term], i)
		}
	}
	return x
}

// near returns the texts that are likeliest to match some terms. Of the many that have a common term, it looks only at
// those around a place.
func (x index) near(terms Terms, place int) []int {
	const most = 16
	votes := map[int]float64{}
	for _, term := range slices.Concat([]string{""}, terms) {
		holders := x[term]
		at, _ := slices.BinarySearch(holders, place)
		start := max(0, min(at-most/2, len(holders)-most))
		for _, j := range holders[start:min(start+most, len(holders))] {
			votes[j] += 1 / float64(len(holders))
		}
	}
	distance := func(j int) int { return max(j-place, place-j) }
	ranked := slices.SortedFunc(maps.Keys(votes), func(a, b int) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), distance(a)-distance(b), a-b)
	})
	return ranked[:min(most, len(ranked))]
}
