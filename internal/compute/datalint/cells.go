package datalint

import (
	"iter"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds the rows and cells that figures take in.

// bases yields the rows of each of the figure's bases. One that is made from other cells has none.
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

// firstRows returns the first row in which the figure takes in each of some of a column's values.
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

// eachText calls flag once for each text that find picks from a column, if a
// figure takes it in and the report does not name it. Its author knows of those.
func (c *checker) eachText(find func(*dataset.Column) []int, flag func(pos diag.Pos, column, text string)) {
	left := map[*dataset.Column][]int{}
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
					flag(c.Table.Pos(row), column.Name, column.Values[code])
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

// approximate is n.Float64 without its long division. An empty cell is 0.
func approximate(n *big.Rat) float64 {
	switch {
	case n == nil:
		return 0
	case n.Num().IsInt64() && n.Denom().IsInt64():
		return float64(n.Num().Int64()) / float64(n.Denom().Int64())
	}
	f, _ := n.Float64()
	return f
}

// approximately is approximate for a list.
func approximately(numbers []*big.Rat) []float64 {
	values := make([]float64, len(numbers))
	for code, n := range numbers {
		values[code] = approximate(n)
	}
	return values
}
