package datalint

import (
	"math"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds the figures that take in a number that stands for "no answer".

func (c *checker) noAnswerCodes() {
	left := map[*dataset.Column][]int{}
	for _, f := range c.Figures {
		ordered, all := f.numberColumns()
		for _, column := range c.columns(all) {
			numbers := c.numbers(column)
			if _, searched := left[column]; !searched {
				left[column] = slices.DeleteFunc(NoAnswerCodes(column, numbers), func(code int) bool {
					return c.listsNumber(c.Unseen, numbers[code]) || c.listsNumber(c.missingIn(column), numbers[code]) // missingSpellings speaks of the latter
				})
			}
			rows := f.firstRows(column, left[column])
			left[column] = slices.DeleteFunc(left[column], func(code int) bool {
				row, taken := rows[code]
				// Pollsters often keep -1 or 9, a refusal, in the base of the share that gave some answer.
				kept := math.Abs(approximate(numbers[code])) < 10 && !fold.Contains(ordered, column.Name)
				if !taken || kept || f.singlesOut(column, numbers[code]) {
					return false
				}
				c.problems.Flag(diag.NoAnswerCode.Of(column.Name, column.Values[code]), c.Table.Pos(row),
					"%s in column %s lies far from its other values, and goes into %s; if it stands for no answer, leave it out with among = '%s != %s' or add it to the column's missing under [columns]",
					diag.Quote(column.Values[code]), diag.Quote(column.Name), f.Name, rowexpr.Spell(column.Name), decimal.Brief(numbers[code]))
				return true
			})
		}
	}
}

// numberColumns returns the columns in which a code would pass for a large or
// small number, and all in which it would change the figure. In a share, a code
// that equals nothing is still in the denominator.
func (f *Figure) numberColumns() (ordered, all []string) {
	ordered = rowexpr.Operands(f.Expressions...)
	for _, comparison := range f.Usage.Comparisons {
		if comparison.Ordered {
			ordered = append(ordered, comparison.Column)
		} else if f.Kind == metrics.Percent && fold.Contains(f.Measured, comparison.Column) {
			all = append(all, comparison.Column)
		}
	}
	return ordered, append(all, ordered...)
}

// singlesOut reports whether the figure compares a column with the code or with
// nearly as much, as v < 90 does with 99, and takes it in all the same. A
// statistic still adds the code up.
func (f *Figure) singlesOut(column *dataset.Column, code *big.Rat) bool {
	return !fold.Contains(rowexpr.Operands(f.Expressions...), column.Name) && slices.ContainsFunc(f.Usage.Comparisons, func(c rowexpr.Comparison) bool {
		nearness := approximate(c.With) / approximate(code)
		return fold.Equal(c.Column, column.Name) && (nearness == 1 || c.Ordered && 0.9 <= nearness && nearness < 1)
	})
}
