package datalint

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds definitions in report.toml that are valid, but are read or shown otherwise than was meant.

// fewDecimals remarks on a figure whose default decimals show none of its values.
func (c *checker) fewDecimals(f *Figure) {
	nonzero := slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return cell.Sign != 0 })
	shownAsZero := all(f.Cells, func(cell metrics.Cell) bool { return cell.Number == nil || cell.Number.Sign() == 0 })
	if nonzero && shownAsZero && !f.OwnDecimals {
		c.problems.Flag(diag.FewDecimals.Of(f.Name), f.Pos,
			"%s is too small for its decimals, so pages show only a bound; set decimals to show its value", f.Name)
	}
}

// manyDecimals remarks on a figure that is shown to more decimals than anyone reads, as a sum of quotients is.
func (c *checker) manyDecimals(f *Figure) {
	if !all(f.Cells, func(cell metrics.Cell) bool { return cell.Value == nil || decimal.Places(*cell.Value) <= 20 }) {
		c.problems.Flag(diag.ManyDecimals.Of(f.Name), f.Pos,
			"%s is shown with more than 20 decimals; set decimals", f.Name)
	}
}

// unscaledPercents flags a fraction that is shown with a percent sign, and was never multiplied by 100.
func (c *checker) unscaledPercents(f *Figure) {
	d := f.Definition
	divides := f.Measure.Averages || strings.Contains(d.Calc, "/")
	if !d.Percent || !divides || d.Per != "" || f.Cells == nil {
		return
	}
	written := slices.Concat(d.Expressions, []string{d.Expression, d.Calc})
	for _, name := range f.Uses {
		written = append(written, c.Metrics.Define[name], c.Dataset.Define[name])
	}
	small := all(f.Cells, func(cell metrics.Cell) bool { return math.Abs(decimal.Of(cell.Number).Float()) <= 2 })
	if small && !strings.Contains(strings.Join(written, " "), "100") && c.isFraction(f) {
		c.problems.Flag(diag.UnscaledPercent.Of(f.Name), f.Pos,
			"percent only adds the sign, and nothing multiplies %s by 100, so a half would read 0.5%%; multiply its expression by 100",
			f.Name)
	}
}

// isFraction reports whether a figure is one total over another, or the mean of a column that holds only 0 and 1.
func (c *checker) isFraction(f *Figure) bool {
	if len(f.Expressions) == 1 && f.Rows != metrics.Events {
		numbers, _ := c.Evaluator.Numbers(f.Expressions[0]) // which succeeded when the figure was computed
		return all(numbers.Values, func(n decimal.Number) bool { return n.Float() == 0 || n.Float() == 1 })
	}
	divides := func(op Operation) bool { return op.Operator == "/" }
	return f.Expressions != nil || slices.ContainsFunc(f.Operations, divides)
}

var hyphenated = pattern.Lazy(`^[0-9]+(?:-[0-9]+)+$`)

// CheckLookalike judges one of expr.Lookalikes: a word such as 2024 or 18-24, which an expression reads as a
// number or a subtraction. The header is empty if the dataset cannot be read.
func CheckLookalike(word rowexpr.ColumnUse, header fold.Set, problems *diag.List) {
	switch {
	case header.Has(word.Name):
		problems.Flag(diag.ColumnAsNumber.Of(word.Name), word.Pos,
			`%s is read as a number or a subtraction, but it is also a column; write column("%[1]s") for the column, or else add .0 to the number or spaces around the minus`,
			word.Name)
	case hyphenated().MatchString(word.Name):
		remedy := fmt.Sprintf("%q in quotes to match such cells with == or in", word.Name)
		if _, isDay := calendar.Parse(word.Name); isDay {
			remedy = fmt.Sprintf("date(%q) to compare it with dates", word.Name)
		}
		problems.Flag(diag.DateArithmetic.Of(word.Name), word.Pos,
			`%s is read as a subtraction, not as a date or a range; write %s, or put spaces around each minus to subtract`,
			word.Name, remedy)
	}
}
