package figures

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/measure"
)

func (e *engine) valueMembers(n *named, base formula.Set) (formula.Group, error) {
	folded, err := e.ev.Keys(n.exprs[0])
	if err != nil {
		return nil, err
	}
	column, keys := e.table.Column(n.group.Values), n.keys()
	if keys == nil {
		rows := base
		if rows == nil {
			rows = e.rows
		}
		keys = spellings(column, folded, measure.Tally(folded, e.weights)(formula.Select(rows)))
		if len(keys) > maxMembers {
			return nil, diag.At(n.pos, "%s has %d members, and the limit for this dataset is %d; use bins or top, or narrow the figure with among", n.name, len(keys), maxMembers)
		}
		sortKeys(keys, e.table)
	}
	index := map[string]int{"": formula.ToUnknown}
	for i, key := range keys {
		index[fold.Key(key)] = i
	}
	places := formula.Apply(folded, func(key string) int {
		if place, ok := index[key]; ok {
			return place
		}
		return formula.ToNone
	})
	if stray := firstStray(places, base); stray >= 0 {
		return nil, diag.At(n.group.positions["order"], "order leaves out %s (%s); add it, correct the cell, or exclude the row with among", diag.Quote(column.Cell(stray)), e.table.Pos(stray))
	}
	return e.ev.Partition(keys, places), nil
}

// spellings returns the commonest spelling of each filled value, in no order. A
// tie goes to the first by code point, so the order of rows does not matter.
func spellings(column *dataset.Column, folded formula.Vector[string], found []decimal.Term) []string {
	best := make(map[string]decimal.Term, len(found))
	for _, f := range found {
		key := folded.Values[f.Place]
		other := best[key]
		if key != "" && (f.Times > other.Times || f.Times == other.Times && column.Values[f.Place] < column.Values[other.Place]) {
			best[key] = f
		}
	}
	keys := make([]string, 0, len(best))
	for _, f := range best {
		keys = append(keys, column.Values[f.Place])
	}
	return keys
}

// sortKeys sorts keys as numbers if all are, and else by code point.
func sortKeys(keys []string, table *dataset.Table) {
	slices.Sort(keys)
	numbers := map[string]*big.Rat{}
	for _, key := range keys {
		numbers[key] = dataset.ParseNumber(key, table.Dialect)
		if numbers[key] == nil {
			return
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return numbers[a].Cmp(numbers[b]) })
}
