package arrange

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/pattern"
)

// OwnOrder sorts texts that have an order of their own: times, numbers, bands such as 18–24, and
// the steps of a usual scale. A few others, such as "Don't know", come last. It returns nil for any other texts.
func OwnOrder(texts []string) []string {
	if len(texts) < 2 {
		return nil
	}
	s := Sequence{Keys: texts, Positions: read(texts, "", true).places}
	if s.Positions != nil {
		s.sort()
		return s.Keys
	}
	for _, place := range append([]placer{bandPlace}, scalePlacers()...) {
		if sorted := sortedBy(texts, place); sorted != nil {
			return sorted
		}
	}
	return nil
}

// A placer gives the place of a folded text, if it has one.
type placer func(key string) (float64, bool)

// sortedBy sorts texts of which at least three, and all but two, have places of their own.
func sortedBy(texts []string, place placer) []string {
	placeOf := func(text string) (float64, bool) { return place(fold.Key(fold.Digits(text))) }
	var placed, others []string
	for _, text := range texts {
		if _, ok := placeOf(text); ok {
			placed = append(placed, text)
		} else {
			others = append(others, text)
		}
	}
	s := Sequence{Keys: placed, Positions: each(placed, placeOf)}
	if len(s.Positions) < 3 || len(others) > 2 {
		return nil
	}
	s.sort()
	return append(s.Keys, others...)
}

var (
	bandNumber = pattern.Lazy(`([0-9]+(?:[, ][0-9]{3})*(?:\.[0-9]+)?)(k\b|千|万|萬)?`)
	isBand     = pattern.Lazy(`[0-9][^0-9]{0,3}(?:[-–—~～〜]|to|至|到|إلى)[^0-9]{0,4}[0-9]|[0-9]\D{0,3}\+|[>≥]|\b(?:more|over|above|older)\b|以上|أكثر|فوق|^[0-9]+(?: ?[-–.=:)] |$)`)
	isLowest   = pattern.Lazy(`[<≤]|\b(?:under|below|less|fewer|younger|up to)\b|以下|未満|未满|不到|أقل`)
	multiples  = map[string]float64{"k": 1e3, "千": 1e3, "万": 1e4, "萬": 1e4}
)

// bandPlace places a band by its first number. "Under 18" comes before "18–24", and "over 3" after "3".
func bandPlace(key string) (float64, bool) {
	numbers := bandNumber().FindAllStringSubmatch(key, 2)
	lowest := len(numbers) == 1 && isLowest().MatchString(key)
	if numbers == nil || !lowest && !isBand().MatchString(key) {
		return 0, false
	}
	at, _ := strconv.ParseFloat(strings.NewReplacer(",", "", " ", "").Replace(numbers[0][1]), 64)
	multiple := multiples[numbers[0][2]]
	if last := numbers[len(numbers)-1]; len(numbers[0][1]) <= len(last[1]) { // 10–20k
		multiple = cmp.Or(multiple, multiples[last[2]])
	}
	at *= cmp.Or(multiple, 1)
	switch {
	case lowest:
		at -= 1e-3
	case numbers[0][0] != key:
		at += 1e-3
	}
	return at, true
}
