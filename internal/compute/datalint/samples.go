package datalint

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds figures that undo what survey and min_base are for.

// mixedWeights flags a weighted total, which is about the population, beside one that is about the respondents.
func (c *checker) mixedWeights() {
	grows := func(o Operand) bool { return o.isSum() || o.Kind == metrics.Count }
	for _, f := range c.Figures {
		for _, met := range f.Meetings {
			if a, b := met.Cells[0], met.Cells[1]; a.Weighted != b.Weighted && grows(a) && grows(b) {
				c.problems.Flag(diag.MixedWeights.Of(f.Name), f.Pos, "only one of %s and %s is weighted, so %s mixes the population with the respondents; for a weighted count write sum = '1', or give the sum weighted = false", a.Name, b.Name, f.Name)
				break
			}
		}
	}
}

// fewValues flags a statistic whose base reaches min_base only through rows without a value.
func (c *checker) fewValues() {
	for _, f := range c.Figures {
		at := slices.IndexFunc(f.Cells, func(cell metrics.Cell) bool {
			return cell.Rows == metrics.ValuedRows && cell.Value != nil && cell.Size() < f.Definition.MinBase
		})
		if at >= 0 {
			cell := f.Cells[at]
			c.problems.Flag(diag.FewValues.Of(f.Name), f.Pos, `%s rests on %d values, though min_base is %d, because its base of %d holds empty cells too; leave those out with among, as in among = 'x != ""'`,
				cell.Address(f.Name), cell.Size(), f.Definition.MinBase, *cell.Of)
		}
	}
}
