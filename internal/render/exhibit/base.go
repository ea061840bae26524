package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/metrics"
)

// This file decides where a number of rows stands beside a value. One that tells nothing is left out.

// counted reports whether the figure counts rows, so that n/of is its own fraction.
func (f *figure) counted() bool { return f.Rows == metrics.MatchingRows && !f.Weighted }

// ofSingleRows reports whether each cell is one row's own value, as in a top group.
func (f *figure) ofSingleRows() bool {
	ranks := len(f.dimensions) == 1 && f.dimensions[0].kind() == metrics.DatasetRows
	return f.Rows == metrics.ValuedRows && (ranks || !slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return cell.Of != nil && *cell.Of > 1 }))
}

// lacksRows reports whether some rows of a cell's base are not in its n.
func lacksRows(cell metrics.Cell) bool { return cell.N != nil && *cell.N != *cell.Of }

// tellsBase reports whether a cell's number of rows would tell a reader anything.
func (x Maker) tellsBase(f *figure, cell metrics.Cell) bool {
	switch {
	case cell.Of == nil || x.neverCounts:
		return false
	case x.alwaysCounts || cell.Suppressed():
		return true
	case f.single:
		return false
	}
	m, _ := measure.Named(f.Measure) // the figure was computed by it
	return cell.Weighted || cell.IsShare() || m.Typical || lacksRows(cell)
}

// hasFraction reports whether a figure's table has a column for that.
func (x Maker) hasFraction(f *figure) bool {
	return slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return x.tellsBase(f, cell) })
}

// The keys of that column's head.
const fractionHead, valuedHead, rowsHead, respondentsHead = "table.fraction", "table.fraction_valued", "table.rows", "sample.respondents"

// baseHead returns the key of that head for the figures of one table, or "" if they need no such column.
func (x Maker) baseHead(figures []*figure) string {
	switch some := func(is func(*figure) bool) bool { return slices.ContainsFunc(figures, is) }; {
	case !some(x.hasFraction):
		return ""
	case some(func(f *figure) bool { return f.Weighted }):
		return respondentsHead
	case some((*figure).counted):
		return fractionHead
	case some(func(f *figure) bool { return slices.ContainsFunc(f.Cells, lacksRows) }):
		return valuedHead
	}
	return rowsHead
}

// baseUnder writes a cell's part of the column with that head.
func (x Maker) baseUnder(head string, f *figure, cell metrics.Cell) rich.Text {
	switch {
	case !x.tellsBase(f, cell):
		return rich.Text{}
	case head == rowsHead:
		return x.Isolate(x.Whole(*cell.Of))
	case head == fractionHead && !f.counted() && !lacksRows(cell):
		return x.Isolate(x.Size(cell))
	}
	return x.basis(cell)
}
