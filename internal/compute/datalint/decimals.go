package datalint

import (
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
)

// fewDecimals remarks on a figure whose default decimals show none of its values.
func (c *checker) fewDecimals() {
	for _, f := range c.Figures {
		tiny := slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return cell.Sign != 0 })
		shown := slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return cell.Number != nil && cell.Number.Sign() != 0 })
		if tiny && !shown && !f.OwnDecimals {
			c.problems.Flag(diag.FewDecimals.Of(f.Name), f.Pos, "%s is too small for its decimals, so pages show only a bound; set decimals to show its value", f.Name)
		}
	}
}

// manyDecimals remarks on a figure that is shown to more decimals than anyone reads, as a sum of quotients is.
func (c *checker) manyDecimals() {
	for _, f := range c.Figures {
		long := slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return cell.Value != nil && decimal.Places(*cell.Value) > 20 })
		if long {
			c.problems.Flag(diag.ManyDecimals.Of(f.Name), f.Pos, "%s is shown with more than 20 decimals; set decimals", f.Name)
		}
	}
}

// unscaledPercents flags a fraction that is shown with a percent sign, and was never multiplied by 100.
func (c *checker) unscaledPercents() {
	for _, f := range c.Figures {
		d := f.Definition
		divides := f.Measure.Averages || strings.Contains(d.Calc, "/")
		if !d.Percent || !divides || d.Per != "" {
			continue
		}
		written := slices.Concat(d.Expressions, []string{d.Expression, d.Calc})
		for _, name := range f.Uses {
			written = append(written, c.Metrics.Define[name])
		}
		small := !slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return math.Abs(approximate(cell.Number)) > 2 })
		if small && !strings.Contains(strings.Join(written, " "), "100") && c.isFraction(f) {
			c.problems.Flag(diag.UnscaledPercent.Of(f.Name), f.Pos, "percent only adds the sign, and nothing multiplies %s by 100, so a half would read 0.5%%; multiply its expression by 100", f.Name)
		}
	}
}

// isFraction reports whether a figure is one total over another, or the mean of a column that holds only 0 and 1.
func (c *checker) isFraction(f *Figure) bool {
	if len(f.Expressions) == 1 {
		numbers, _ := c.Evaluator.Numbers(f.Expressions[0]) // as it did for the figure
		return !slices.ContainsFunc(approximately(numbers.Values), func(value float64) bool { return value != 0 && value != 1 })
	}
	return f.Expressions != nil || slices.ContainsFunc(f.Meetings, func(met Meeting) bool { return met.Operator == "/" })
}
