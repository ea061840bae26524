package engine

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// An answer is a value in one of its spellings.
type answer struct{ key, spelling string }

// valueKeys lists the members of a group of values: those of its order, or else those
// that occur in a base. Given the group in several bindings, each with its base, it
// lists those of all. orderKeys gives them their order.
func (e *engine) valueKeys(groups []*named, bases []rowexpr.Set) ([]string, error) {
	first := groups[0]
	if first.group.Order != nil {
		return first.keys(), nil
	}
	counts := map[answer]int64{}
	for i, n := range groups {
		texts, err := e.ev.Texts(n.exprs[0])
		if err != nil {
			return nil, err
		}
		rows := bases[i]
		if rows == nil {
			rows = e.rows
		}
		terms, _ := measure.NewTally(texts.Vector, e.weights).Count(rowexpr.Select(rows))
		for _, term := range terms {
			for key, spelling := range texts.Answers(term.Place) {
				counts[answer{key, spelling}] += term.Times
			}
		}
	}
	keys := commonest(counts)
	if len(keys) > maxMembers {
		return nil, diag.At(first.pos, "%s has %d members, and the limit for this dataset is %d; use bins or top, or narrow the figure with among", first.name, len(keys), maxMembers)
	}
	slices.Sort(keys)
	return keys, nil
}

// commonest returns the commonest spelling of each value, in no order. A
// tie goes to the first by code point, so the order of rows does not matter.
func commonest(counts map[answer]int64) []string {
	best := make(map[string]string, len(counts))
	for a, count := range counts {
		other := answer{a.key, best[a.key]}
		if count > counts[other] || count == counts[other] && a.spelling < other.spelling {
			best[a.key] = a.spelling
		}
	}
	return slices.Collect(maps.Values(best))
}

// valueMembers puts each row into the members that its answers name.
func (e *engine) valueMembers(n *named, keys []string, base rowexpr.Set) (rowexpr.Group, error) {
	texts, err := e.ev.Texts(n.exprs[0])
	if err != nil {
		return nil, err
	}
	index := make(map[string]int, len(keys))
	for i, key := range keys {
		index[fold.Key(key)] = i
	}
	places := rowexpr.Vector[[]int]{Values: make([][]int, len(texts.Values)), Codes: texts.Codes}
	leftOut := rowexpr.Vector[string]{Values: make([]string, len(texts.Values)), Codes: texts.Codes}
	for code, whole := range texts.Keys {
		if whole != "" {
			places.Values[code] = []int{}
		}
		for key, spelling := range texts.Answers(uint32(code)) {
			if place, ok := index[key]; ok {
				places.Values[code] = append(places.Values[code], place)
			} else {
				leftOut.Values[code] = spelling
			}
		}
	}
	if stray := firstStray(rowexpr.Apply(leftOut, func(text string) bool { return text != "" }), base); stray >= 0 {
		return nil, diag.At(n.group.positions["order"], "order leaves out %s (%s); add it, correct the cell, or exclude the row with among", diag.Quote(leftOut.At(stray)), e.table.Pos(stray))
	}
	if texts.Separator == "" {
		return e.ev.Partition(keys, rowexpr.Apply(places, onlyPlace)), nil
	}
	if err := e.checkMemberBits(n, len(keys)); err != nil {
		return nil, err
	}
	return e.ev.Overlapping(keys, places), nil
}

func onlyPlace(places []int) int {
	switch {
	case places == nil:
		return rowexpr.ToUnknown
	case len(places) == 0:
		return rowexpr.ToNone
	}
	return places[0]
}
