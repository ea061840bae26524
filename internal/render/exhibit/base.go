package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/metrics"
)

// This file decides where a number of rows stands beside a value. A number that tells nothing is left out.

// counted reports whether the figure counts rows, so that n/of is its own fraction.
func (f *figure) counted() bool { return f.IsFraction() }

// ofSingleRows reports whether each cell is one row's own value, as in a top group.
func (f *figure) ofSingleRows() bool {
	ranks := len(f.dimensions) == 1 && f.dimensions[0].kind == metrics.DatasetRows
	hasSeveral := func(cell metrics.Cell) bool { return f.MinCount > 0 || cell.Of != nil && *cell.Of > 1 }
	return f.Rows == metrics.ValuedRows && (ranks || !slices.ContainsFunc(f.Cells, hasSeveral))
}

// lacksRows reports whether some rows of a cell's base are not in its n.
func lacksRows(cell metrics.Cell) bool { return cell.N != nil && cell.Of != nil && *cell.N != *cell.Of }

// tellsBase reports whether a cell's number of rows would tell a reader anything.
func (x Maker) tellsBase(f *figure, cell metrics.Cell) bool {
	switch {
	case cell.Size() == nil || x.neverCounts:
		return false
	case x.alwaysCounts || cell.Suppressed():
		return true
	case f.single:
		return false
	}
	m, _ := measure.Named(f.Measure) // the figure was computed by it
	return cell.Weighted || cell.IsShare() || m.Typical || lacksRows(cell)
}

// tellsAnyBase reports whether tellsBase holds for any of some cells.
func (x Maker) tellsAnyBase(f *figure, cells []metrics.Cell) bool {
	return slices.ContainsFunc(cells, func(cell metrics.Cell) bool { return x.tellsBase(f, cell) })
}

// The keys of the heads that a table's column of bases can have.
const (
	fractionHead, valuedHead = "table.fraction", "table.fraction_valued"
	rowsHead, eventsHead     = "table.rows", "table.events"
)

// baseHead returns the key of the head of the column of bases for some figures, or "" if they need no such column.
func (x Maker) baseHead(figures []*figure) string {
	switch some := func(is func(*figure) bool) bool { return slices.ContainsFunc(figures, is) }; {
	case !some(func(f *figure) bool { return x.tellsAnyBase(f, f.Cells) }):
		return ""
	case some(func(f *figure) bool { return f.Weighted }):
		return "sample.respondents"
	case !some(func(f *figure) bool { return f.Rows != metrics.Events }):
		return eventsHead
	case some((*figure).counted):
		return fractionHead
	case some(func(f *figure) bool { return f.Rows == metrics.ValuedRows && slices.ContainsFunc(f.Cells, lacksRows) }):
		return valuedHead
	}
	return rowsHead
}

// baseUnder writes a cell's base to suit the head that baseHead chose.
func (x Maker) baseUnder(head string, f *figure, cell metrics.Cell) rich.Text {
	switch {
	case !x.tellsBase(f, cell):
		return rich.Text{}
	case head == rowsHead:
		return x.count(*cell.Size())
	case head == eventsHead: // a standardised rate has them too, though it is not their quotient
		return x.Isolate(x.Whole(*cell.N) + "/" + x.Whole(*cell.Of))
	case head == fractionHead && !f.counted() && !lacksRows(cell):
		return x.Isolate(x.Size(cell))
	}
	return x.basis(cell)
}
