package datalint

import (
	"iter"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds the rows and cells that figures take in.

// bases yields the rows of each of the figure's bases. A figure that is made from other figures' cells has none.
func (f *Figure) bases() iter.Seq[rowexpr.Selection] {
	return func(yield func(rowexpr.Selection) bool) {
		if f.Measure.Derived {
			return
		}
		for _, base := range rowexpr.Combinations(rowexpr.Select(f.Base), f.By) {
			if !yield(base) {
				return
			}
		}
	}
}

// isPooled reports whether some figure's cell is made from both these rows and any others.
func (c *checker) isPooled(rows []int) bool {
	set, whole := c.setOf(slices.Values(rows)), c
	if c.whole != nil {
		set, whole = c.inWhole(set), c.whole
	}
	return len(rows) < c.Table.Rows && whole.arePooled(set, whole.setOf(whole.without(set)))
}

// arePooled reports whether some figure's cell is made from rows of both sets. A figure that failed, or is yet to be
// written, is taken to have such a cell.
func (c *checker) arePooled(a, b rowexpr.Set) bool {
	if c.whole != nil {
		return c.whole.arePooled(c.inWhole(a), c.inWhole(b))
	}
	for _, f := range c.Figures {
		if f.Measure.Derived || f.Base.And(a).Len() == 0 {
			continue
		}
		for base := range c.pools(f) {
			if base.And(a).Len() > 0 && base.And(b).Len() > 0 {
				return true
			}
		}
	}
	return c.SomeFailed || len(c.Figures) == 0
}

// pools yields the figure's bases, and then the rows behind each total of its cells.
func (c *checker) pools(f *Figure) iter.Seq[rowexpr.Selection] {
	return func(yield func(rowexpr.Selection) bool) {
		ways := []*Figure{f}
		for _, at := range f.Totalled {
			inMembers := c.Evaluator.InAny(rowexpr.WithoutNets(f.By[at]))
			others := slices.Delete(slices.Clone(f.By), at, at+1)
			ways = append(ways, &Figure{Measure: f.Measure, Base: f.Base.And(inMembers), By: others})
		}
		for _, way := range ways {
			for base := range way.bases() {
				if !yield(base) {
					return
				}
			}
		}
	}
}

// inWhole turns rows of one file into rows of the stacked table.
func (c *checker) inWhole(rows rowexpr.Set) rowexpr.Set {
	set, first := rowexpr.NoRows(c.whole.Table.Rows), c.whole.Table.Parts()[c.part].First
	for row := range rows.Rows() {
		set.Add(first + row)
	}
	return set
}

func (c *checker) setOf(rows iter.Seq[int]) rowexpr.Set {
	set := rowexpr.NoRows(c.Table.Rows)
	for row := range rows {
		set.Add(row)
	}
	return set
}

// without yields the rows that are not in a set.
func (c *checker) without(set rowexpr.Set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := range c.Table.Rows {
			if !set.Has(row) && !yield(row) {
				return
			}
		}
	}
}

// firstRows maps each of the codes that the figure takes in to the first row in which it does.
func (f *Figure) firstRows(column *dataset.Column, codes []int) map[int]int {
	if len(codes) == 0 {
		return nil
	}
	rows, wanted := map[int]int{}, make([]bool, len(column.Values))
	for _, code := range codes {
		wanted[code] = true
	}
	for base := range f.bases() {
		for row := range base.Rows() {
			if code := int(column.Codes.At(row)); wanted[code] {
				if first, seen := rows[code]; !seen || row < first {
					rows[code] = row
				}
			}
		}
	}
	return rows
}

// textColumns returns the columns that a figure compares as text or groups by.
func (c *checker) textColumns(f *Figure) []*dataset.Column {
	var names []string
	for _, mention := range f.Usage.Mentions {
		if mention.Table == "" {
			names = append(names, mention.Column)
		}
	}
	for _, pair := range f.Usage.Pairs {
		names = append(names, pair[0].Name, pair[1].Name)
	}
	for _, g := range f.Groupings {
		names = append(names, g.Column)
	}
	return c.columns(names)
}

// eachText calls flag once for each value that find picks from a column, if a figure takes the value in.
// It passes over the values that report.toml names, since the author knows of them.
func (c *checker) eachText(find func(*dataset.Column) []int, flag func(diag.Pos, *dataset.Column, string)) {
	left := map[*dataset.Column][]int{} // the codes that are found and not yet flagged
	for _, f := range c.Figures {
		for _, column := range c.textColumns(f) {
			if _, searched := left[column]; !searched {
				left[column] = slices.DeleteFunc(find(column), func(code int) bool {
					return c.named[column].Has(column.Values[code]) || fold.Contains(c.Unseen, column.Values[code])
				})
			}
			rows := f.firstRows(column, left[column])
			left[column] = slices.DeleteFunc(left[column], func(code int) bool {
				row, taken := rows[code]
				if taken {
					flag(c.Table.Pos(row), column, column.Values[code])
				}
				return taken
			})
		}
	}
}

// codesOf returns the codes of a column's filled values that pass a test.
func codesOf(column *dataset.Column, test func(value string) bool) (codes []int) {
	for code, value := range column.Values {
		if code > 0 && test(value) {
			codes = append(codes, code)
		}
	}
	return codes
}

// firstPos returns the place of the first row that has one of a column's values.
func firstPos(t *dataset.Table, column *dataset.Column, code int) diag.Pos {
	return t.Pos(column.Codes.First(uint32(code)))
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// filter returns a new list of the items that pass a test.
func filter[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// sortedKeys returns the codes that a map has, in the order in which their values first occur.
func sortedKeys[T any](byCode map[int]T) []int { return slices.Sorted(maps.Keys(byCode)) }
