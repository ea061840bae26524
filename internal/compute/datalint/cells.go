package datalint

import (
	"iter"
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
