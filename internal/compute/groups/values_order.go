package groups

import (
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file gives the members of a group of values their one order, which cells, calculations, tables and charts keep.

// SortValues sorts the keys from ValueKeys for a figure. If the order takes more than reading numbers, the figure
// records it. Published is the same figure in a release that is computed again, whose order then holds; it may be nil.
func (d *Data) SortValues(g *Group, keys []string, f, published *metrics.Figure) []string {
	if g.Order != nil {
		return keys
	}
	column := d.Table.Column(g.ValuesColumn())
	plain, areNumbers := d.asNumbers(keys, column)
	var own []string
	switch {
	case published != nil:
		own = published.MemberOrder[g.Name]
	case column != nil && column.Date != "":
		own = memberorder.Sort(plain, column.Date)
	case !areNumbers:
		own = memberorder.Sort(plain, "")
	}
	if slices.Equal(own, plain) || !slices.Equal(slices.Sorted(slices.Values(own)), keys) {
		return plain
	}
	if f.MemberOrder == nil {
		f.MemberOrder = map[string][]string{}
	}
	f.MemberOrder[g.Name] = own
	return own
}

// asNumbers sorts keys as numbers if all are, and else returns them as they are. The column is nil for computed keys.
func (d *Data) asNumbers(keys []string, column *dataset.Column) (sorted []string, areNumbers bool) {
	numbers := map[string]*big.Rat{}
	for _, key := range keys {
		numbers[key] = decimal.Parse(key)
		if column != nil {
			numbers[key] = d.Table.SortingNumber(column, key)
		}
		if numbers[key] == nil {
			return keys, false
		}
	}
	return slices.SortedStableFunc(slices.Values(keys), func(a, b string) int { return numbers[a].Cmp(numbers[b]) }), true
}

// HaveOrder reports whether SortValues knows how some members of a group of values follow each other.
func (d *Data) HaveOrder(g *Group, members []string) bool {
	_, areNumbers := d.asNumbers(members, d.Table.Column(g.ValuesColumn()))
	return areNumbers || memberorder.Sort(members, "") != nil
}

// StartOfRound returns the member of a group of values at which the rows start, if they go
// from each member to the next and from the last to the first, as the months of a fiscal year do. Otherwise it is 0.
func (d *Data) StartOfRound(g *Group, members []string) int {
	const months = 12
	if len(members) < 3 || len(members) > months {
		return 0
	}
	texts, err := d.Eval.Texts(g.Exprs[0])
	if err != nil {
		return 0
	}
	places := rowexpr.Apply(texts.Vector, func(text string) int {
		return slices.IndexFunc(members, func(member string) bool { return fold.Equal(member, text) })
	})
	first, last := -1, -1
	for row := range d.Rows.Rows() {
		switch place := places.At(row); {
		case place < 0 || place == last:
		case first < 0:
			first, last = place, place
		case place == (last+1)%len(members):
			last = place
		default:
			return 0
		}
	}
	return max(first, 0)
}
