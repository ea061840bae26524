// Package memberorder finds the order of members whose keys name times, numbers or bands, such as Jan, Q3 2023 or
// 18–24. Sort sorts such keys, and SequenceOf says how far apart they lie.
package memberorder

import (
	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/pattern"
)

// Sort sorts texts that name times, numbers or bands such as 18–24. Dates says how they are written, if
// that is known. After bands, a few others such as "Don't know" come last. It returns nil for any other texts.
func Sort(texts []string, dates calendar.Settings) []string {
	if len(texts) < 2 {
		return nil
	}
	switch r := read(texts, dates, true); {
	case r.places != nil:
		return inOrder(texts, r.places)
	case r.doubt == Ambiguous: // 01-02-2020 is no band
		return nil
	}
	return sortedBy(texts, bandPlacer(texts), 2)
}

// Propose is Sort, and also knows the steps of the usual scales. Which end of a scale comes
// first is a matter of taste, so this is only proposed to the author.
func Propose(texts []string) []string {
	for _, place := range scalePlacers(texts) {
		if sorted := sortedBy(texts, place, 3); sorted != nil {
			return sorted
		}
	}
	return Sort(texts, calendar.Settings{})
}

// A placer gives the place of a calendar.Plain text, if it has one.
type placer func(key string) (float64, bool)

var noAnswer = pattern.Lazy(
	`^(?:n/?a|other|unknown|unsure|refused?|declined?)$|don.t know|do not know|not sure|prefer not|rather not|no (?:answer|opinion)|not (?:applicable|stated)|不知道|不清楚|其他|拒绝|未知|不详|わからない|その他|無回答|不詳|不明|لا أعرف`)

// sortedBy sorts texts by their places, with those such as "Don't know" last. It returns nil if any other text has no
// place of its own, or if fewer than least have one.
func sortedBy(texts []string, place placer, least int) []string {
	placeOf := func(text string) (float64, bool) { return place(calendar.Plain(text)) }
	var placed, others []string
	for _, text := range texts {
		if _, ok := placeOf(text); ok {
			placed = append(placed, text)
		} else if noAnswer().MatchString(calendar.Plain(text)) {
			others = append(others, text)
		} else {
			return nil
		}
	}
	places := placeAll(placed, placeOf)
	if len(places) < least {
		return nil
	}
	return append(inOrder(placed, places), others...)
}
