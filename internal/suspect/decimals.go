package suspect

import (
	"slices"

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
