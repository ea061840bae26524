package suspect

import (
	"slices"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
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
