package groups

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// values has a member for each value of a column or definition: those that order lists, or else those that occur.
var values = &form{
	name: "values", settings: []string{"order", "other", "min_rows", "nets"}, keys: metrics.Values, perBase: true,
	compile: compileValues,
	join: func(g, other *Group) error {
		g.Merged = g.Merged || other.Merged
		return nil
	},
	read: func(g *Group, t *tomlfile.Table) {
		g.Values, g.Order = t.Setting("values").Text, t.Strings("order")
		for _, key := range g.Order {
			g.Members = append(g.Members, metrics.Member{Key: fold.Trim(key)})
		}
		g.readOther(t)
		g.checkMembers(t, "order")
		g.readNets(t)
	},
	members: func(d *Data, g *Group, base rowexpr.Set) (rowexpr.Group, error) {
		names, err := d.valueNames([]*Group{g}, []rowexpr.Set{base}, 0)
		if err != nil {
			return nil, err
		}
		return d.valueMembers(g, names, base)
	},
}

func compileValues(g *Group, c Compiler) {
	e, err := c.Named(g.setting("values", g.Values))
	if err == nil && e.Type() == rowexpr.Condition {
		err = fmt.Errorf("%s is a condition, which serves as a group by itself; name it in by or split", g.Values)
	}
	g.fail(c, g.places["values"], err)
	if err == nil {
		g.Exprs = append(g.Exprs, e)
	}
}

// ValuesColumn returns the name of the column whose values are the members, or "".
func (g *Group) ValuesColumn() string {
	if g.Keys != metrics.Values || g.Broken {
		return ""
	}
	return g.Exprs[0].ColumnName()
}

// An answer is a value in one of its spellings.
type answer struct{ key, spelling string }

// names are the members of a group of values, in one figure.
type names struct {
	keys  []string // without other
	other string   // the key of the last member, which takes every other value; empty if there is none
	all   []string // the values that occur, if the members come from the data
}

// valueNames lists the members of a group of values: the keys in its order, or else the values that occur in any base.
// Groups holds the group once for each base, as a Binding gives it. For minCount, see gather.
func (d *Data) valueNames(groups []*Group, bases []rowexpr.Set, minCount int64) (names, error) {
	first := groups[0]
	if first.Order != nil {
		return names{keys: first.MemberKeys()[:len(first.Order)], other: first.Other}, nil
	}
	counts := map[answer]int64{}
	for i, g := range groups {
		texts, err := d.Eval.Texts(g.Exprs[0])
		if err != nil {
			return names{}, err
		}
		rows := bases[i]
		if rows == nil {
			rows = d.Rows
		}
		for _, term := range measure.Tally(texts.Vector, d.Weights, rowexpr.Select(rows)) {
			for key, spelling := range texts.Answers(term.Code) {
				counts[answer{key, spelling}] += term.Times
			}
		}
	}
	n := d.gather(groups, commonest(counts), minCount)
	if len(n.keys) > MaxMembers {
		return n, diag.At(first.Pos,
			"%s has %d members, and the limit for this dataset is %d; use bins or top, or narrow the figure with among",
			first.Name, len(n.keys), MaxMembers)
	}
	slices.Sort(n.keys)
	return n, nil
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
func (d *Data) valueMembers(g *Group, n names, base rowexpr.Set) (rowexpr.Group, error) {
	texts, err := d.Eval.Texts(g.Exprs[0])
	if err != nil {
		return nil, err
	}
	keys := n.keys
	if n.other != "" {
		keys = append(slices.Clip(keys), n.other)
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
			} else if n.other != "" {
				places.Values[code] = append(places.Values[code], len(n.keys))
			} else {
				leftOut.Values[code] = spelling
			}
		}
	}
	if stray := firstRow(leftOut, base, func(text string) bool { return text != "" }); stray >= 0 {
		return nil, diag.At(g.places["order"],
			"order leaves out %s (%s); add it, correct the cell, or exclude the row with among",
			diag.Quote(leftOut.At(stray)), d.Table.Pos(stray))
	}
	if texts.Separator == "" {
		return d.withNets(g, d.Eval.Partition(keys, rowexpr.Apply(places, onlyPlace)), texts, n)
	}
	if err := d.checkMemberBits(g, len(keys)); err != nil {
		return nil, err
	}
	return d.withNets(g, d.Eval.Overlapping(keys, places), texts, n)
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

// sortValues gives the keys from valueNames the one order that a figure's cells, calculations, tables and charts keep.
// Own repeats it, unless it is that of numbers or code points, for the figure to record. For published,
// see Search.
func (d *Data) sortValues(g *Group, keys []string, published *metrics.Figure) (sorted, own []string) {
	if g.Order != nil {
		return keys, nil
	}
	column := d.Table.Column(g.ValuesColumn())
	plain, areNumbers := d.asNumbers(keys, column)
	switch {
	case published != nil:
		own = published.MemberOrder[g.Name]
	case column != nil && column.Date != "":
		own = memberorder.Sort(plain, column.DateSettings())
	case !areNumbers:
		own = memberorder.Sort(plain, calendar.Settings{})
	}
	if slices.Equal(own, plain) || !slices.Equal(slices.Sorted(slices.Values(own)), keys) {
		return plain, nil
	}
	return own, own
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
	byNumber := func(a, b string) int { return numbers[a].Cmp(numbers[b]) }
	return slices.SortedStableFunc(slices.Values(keys), byNumber), true
}

// HaveOrder reports whether sortValues knows how some members of a group of values follow each other.
func (d *Data) HaveOrder(g *Group, members []string) bool {
	_, areNumbers := d.asNumbers(members, d.Table.Column(g.ValuesColumn()))
	return areNumbers || memberorder.Sort(members, calendar.Settings{}) != nil
}

// StartOfCycle returns the index of the member at which the rows start, if they go through the members in a cycle.
// For rows from April to December and on to March, that is 3. For rows in no such order it is 0.
func (d *Data) StartOfCycle(g *Group, members []string) int {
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
