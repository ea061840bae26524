package exhibit

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/chartplan"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/metrics"
)

// This file chooses and orders the cells that a chart shows.

// A drawing is the part of a figure that its chart shows.
type drawing struct {
	x Maker
	*figure
	across *figure // of a scatter plot
	kind   charts.Kind
	counts bool

	axis, series  *dimension // nil where no group has that role
	rows, columns [][]string // the keys of each category and series: one, or none without a dimension
	// Where the members along the axis lie, by key; nil if they follow at even steps. See arrange.Sequence.
	positions map[string]float64
	step      string

	matches       []int          // the category of each of a map's shapes, or -1
	highlighted   *dimension     // nil without highlight
	kept, offered int            // by the limit
	marked        []metrics.Cell // the drawn cells that have a mark
	least, most   int64          // rows behind a mark
}

// drawing arranges a figure, and the one across it if there is one. It orders their dimensions and members as the chart does.
func (x Maker) drawing(roles chartplan.Roles, figures ...*figure) drawing {
	f := figures[0]
	d := drawing{x: x, figure: f, kind: roles.Kind, counts: f.Chart.Show == "n"}
	role := func(index int) *dimension {
		if index == chartplan.None {
			return nil
		}
		return f.dimensions[index]
	}
	d.axis, d.series = role(roles.Axis), role(roles.Series)
	if f.Chart.Highlight != nil {
		d.highlighted = role(roles.Highlighted(f.Figure))
	}
	var along memberorder.Sequence
	for _, dimension := range f.dimensions {
		s := memberorder.SequenceOf(x.Metrics, dimension.name, dimension.keys)
		dimension.keys = s.Keys
		if dimension == d.axis {
			along = s
		}
	}
	if along.Positions != nil {
		d.positions, d.step = make(map[string]float64, len(along.Keys)), along.Step
		for i, key := range along.Keys {
			d.positions[key] = along.Positions[i]
		}
	}
	d.rows, d.columns = d.drawn(d.axis), d.drawn(d.series)
	if len(figures) > 1 {
		d.across = figures[1]
	}
	if roles.Axis > 0 {
		for _, f := range figures {
			f.transpose()
		}
	}
	d.rank(roles.RanksSeries(f.Figure, along))
	if d.kind.Maps {
		d.matchShapes()
	}
	d.marked = slices.DeleteFunc(d.shown(), func(cell metrics.Cell) bool { return !d.hasMark(cell) })
	d.least, d.most = sizes(d.marked)
	return d
}

// figures lists those that the chart shows.
func (d drawing) figures() []*figure {
	if d.across != nil {
		return []*figure{d.figure, d.across}
	}
	return []*figure{d.figure}
}

// drawn lists a dimension's members, less those that only leaves out.
func (d drawing) drawn(dimension *dimension) [][]string {
	if dimension == nil {
		return [][]string{nil}
	}
	var all, listed [][]string
	only := fold.NewSet(d.Chart.Only...)
	for _, key := range dimension.keys {
		all = append(all, []string{key})
		if dimension == d.dimensions[len(d.dimensions)-1] && only.Has(key) {
			listed = append(listed, []string{key})
		}
	}
	if listed == nil {
		return all
	}
	return listed
}

// rank applies sort and limit. They choose among the categories by the first series, or among the series by their last value.
func (d *drawing) rank(series bool) {
	ranked, dimension, cellOf := &d.rows, d.axis, func(row []string) metrics.Cell { return d.cell(row, d.columns[0]) }
	if series {
		ranked, dimension, cellOf = &d.columns, d.series, d.lastCell
	}
	if d.Chart.Sort != "" && dimension != nil {
		d.sort(*ranked, cellOf)
		sorted := slices.Concat(*ranked...)
		dimension.keys = slices.Concat(sorted, slices.DeleteFunc(slices.Clone(dimension.keys), fold.NewSet(sorted...).Has))
		if dimension == d.axis {
			d.positions, d.step = nil, ""
		}
	}
	d.kept, d.offered = len(*ranked), len(*ranked)
	if limit := d.Chart.Limit; limit > 0 && limit < len(*ranked) {
		beyond := slices.DeleteFunc((*ranked)[limit:], func(keys []string) bool { return dimension != d.highlighted || d.mutes(dimension, keys) })
		*ranked = (*ranked)[:limit+len(beyond)]
		d.kept, d.offered = len(*ranked), len(dimension.keys)
	}
}

// sort orders members by a cell of each. Those without a value go last.
func (d drawing) sort(members [][]string, cellOf func([]string) metrics.Cell) {
	cells := make(map[string]metrics.Cell, len(members))
	for _, keys := range members {
		cells[keys[0]] = cellOf(keys)
	}
	slices.SortStableFunc(members, func(a, b []string) int {
		switch first, second := cells[a[0]], cells[b[0]]; {
		case d.number(first) == nil && d.number(second) == nil:
			return 0
		case d.number(first) == nil:
			return 1
		case d.number(second) == nil:
			return -1
		case d.Chart.Sort == "descending":
			return d.compare(second, first)
		default:
			return d.compare(first, second)
		}
	})
}

// lastCell returns the last of a series' cells that has a value, if one has.
func (d drawing) lastCell(column []string) (last metrics.Cell) {
	latest := math.Inf(-1)
	for _, row := range d.rows {
		if cell, at := d.cell(row, column), d.positions[strings.Join(row, "")]; d.number(cell) != nil && at >= latest {
			last, latest = cell, at
		}
	}
	return last
}

// mutes reports whether a member is drawn in grey.
func (d drawing) mutes(dimension *dimension, keys []string) bool {
	return dimension != nil && dimension == d.highlighted && !fold.Contains(d.Chart.Highlight, keys[0])
}

func (d drawing) cell(row, column []string) metrics.Cell {
	cell, _ := d.Cell(slices.Concat(row, column))
	return cell
}

// shown lists the cells of the categories and series that are drawn.
func (d drawing) shown() []metrics.Cell {
	cells := make([]metrics.Cell, 0, len(d.rows)*len(d.columns))
	for _, row := range d.rows {
		for _, column := range d.columns {
			cells = append(cells, d.cell(row, column))
		}
	}
	return cells
}

// number is what a mark stands for, or nil.
func (d drawing) number(cell metrics.Cell) *big.Rat {
	if d.counts && cell.N != nil {
		return big.NewRat(*cell.N, 1)
	}
	return cell.Precise()
}

func (d drawing) compare(a, b metrics.Cell) int { return d.number(a).Cmp(d.number(b)) }

// hasMark reports whether a cell has all that its mark needs.
func (d drawing) hasMark(cell metrics.Cell) bool {
	if d.kind.Maps && !d.axis.hasShape(d.turned(cell.Key)[0]) {
		return false
	}
	return d.number(cell) != nil && (d.across == nil || d.partner(cell).Precise() != nil && !d.offLogAxis(cell))
}
