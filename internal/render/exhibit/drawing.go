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
	across  *figure   // of a scatter plot: the figure on the level axis
	figures []*figure // the drawn figure, and across if there is one
	kind    charts.Kind
	counts  bool // the marks show each cell's n, and not its value

	axis, series  *dimension // nil where no group has that role
	rows, columns [][]string // the keys of each category and series: one, or none without a dimension
	panels        [][]string // the same for the first of three dimensions
	panel         []string   // the one of them that cell looks in
	// Where the members along the axis lie, by key; nil at even steps. See memberorder.Sequence.
	positions map[string]float64
	step      string

	matches       []int          // the category of each of a map's shapes, or -1
	highlighted   *dimension     // nil without highlight
	kept, offered int            // how many members the limit keeps, and of how many
	marked        []metrics.Cell // the drawn cells that have a mark
	least, most   int64          // the fewest and the most rows behind a mark
}

// drawing arranges a figure, or a scatter plot's two. It reorders their dimensions and members as the chart has them.
func (x Maker) drawing(roles chartplan.Roles, figures ...*figure) drawing {
	f := figures[0]
	d := drawing{x: x, figure: f, figures: figures, kind: roles.Kind, counts: f.Chart.Show == "n"}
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
	drawn := map[*dimension][][]string{nil: {nil}}
	for at, dimension := range f.dimensions {
		isUndrawn := func(key string) bool { return !roles.Draws(x.Metrics, f.Figure, at, key) }
		dimension.keys = memberorder.SequenceOf(x.Metrics, dimension.name, dimension.keys).Keys
		keys := slices.DeleteFunc(slices.Clone(dimension.keys), isUndrawn)
		drawn[dimension] = slices.Collect(slices.Chunk(keys, 1))
		if dimension == d.axis {
			along = memberorder.SequenceOf(x.Metrics, dimension.name, keys)
		}
	}
	if along.Positions != nil {
		d.positions, d.step = make(map[string]float64, len(along.Keys)), along.Step
		for i, key := range along.Keys {
			d.positions[key] = along.Positions[i]
		}
	}
	ranksSeries := roles.RanksSeries(f.Figure, along)
	if last := len(f.dimensions) - 1; f.Chart.Only != nil && d.followsOnly(f.dimensions[last], ranksSeries) {
		slices.SortStableFunc(drawn[f.dimensions[last]], func(a, b []string) int {
			return fold.Index(f.Chart.Only, a[0]) - fold.Index(f.Chart.Only, b[0])
		})
	}
	d.rows, d.columns, d.panels = drawn[d.axis], drawn[d.series], drawn[nil]
	if len(f.dimensions) == 3 {
		d.panels = drawn[f.dimensions[0]]
	}
	d.panel = d.panels[0]
	if len(figures) > 1 {
		d.across = figures[1]
	}
	if roles.Series != chartplan.None && roles.Axis > roles.Series {
		for _, f := range figures {
			f.transposed = true
			f.dimensions = turned(f, f.dimensions)
		}
	}
	d.rank(ranksSeries)
	if d.kind.Maps {
		d.matchShapes()
	}
	d.marked = d.marksOf(d.rows...)
	d.least, d.most = sizes(d.marked)
	return d
}

// followsOnly reports whether the members of the split are drawn in the order in which only lists them. They are not
// if sort ranks them, if they stand in a banner's sections, or if they are numbers or dates along the axis.
func (d drawing) followsOnly(split *dimension, ranksSeries bool) bool {
	isSorted := d.Chart.Sort != "" && ranksSeries == (split == d.series)
	return !isSorted && !split.group.IsMixed() && (split != d.axis || d.positions == nil)
}

// rank applies sort and limit. They rank the categories by the first series, or the series by their last value.
func (d *drawing) rank(series bool) {
	ranked, dimension, cellOf := &d.rows, d.axis, func(row []string) metrics.Cell { return d.cell(row, d.columns[0]) }
	if series {
		ranked, dimension, cellOf = &d.columns, d.series, d.lastCell
	}
	if d.Chart.Sort != "" && dimension != nil {
		first := 0
		for _, run := range dimension.sections(slices.Concat(*ranked...)) { // nets and other stay last in each
			count := len(slices.DeleteFunc(slices.Clone(run), func(key string) bool {
				return !d.x.Metrics.IsRanked(dimension.name, key)
			}))
			d.sort((*ranked)[first:first+count], cellOf)
			first += len(run)
		}
		sorted := slices.Concat(*ranked...)
		undrawn := slices.DeleteFunc(slices.Clone(dimension.keys), fold.NewSet(sorted...).Has)
		if !dimension.group.IsMixed() { // whose table keeps its order
			dimension.keys = slices.Concat(sorted, undrawn)
		}
		if dimension == d.axis {
			d.positions, d.step = nil, ""
		}
	}
	d.kept, d.offered = len(*ranked), len(*ranked)
	if limit := d.Chart.Limit; limit > 0 && limit < len(*ranked) {
		unhighlighted := func(keys []string) bool { return dimension != d.highlighted || d.mutes(dimension, keys) }
		beyond := slices.DeleteFunc((*ranked)[limit:], unhighlighted) // a highlighted member stays
		*ranked = (*ranked)[:limit+len(beyond)]
		d.kept, d.offered = len(*ranked), len(dimension.keys)
	}
}

// sort orders members by a cell of each. Those without a value go last.
func (d drawing) sort(members [][]string, cellOf func([]string) metrics.Cell) {
	numbers := map[string]*big.Rat{}
	for _, keys := range members {
		numbers[keys[0]] = d.number(cellOf(keys))
	}
	slices.SortStableFunc(members, func(a, b []string) int {
		switch first, second := numbers[a[0]], numbers[b[0]]; {
		case first == nil && second == nil:
			return 0
		case first == nil:
			return 1
		case second == nil:
			return -1
		case d.Chart.Sort == "descending":
			return second.Cmp(first)
		default:
			return first.Cmp(second)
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
	cell, _ := d.Cell(slices.Concat(d.panel, row, column))
	return cell
}

// cellsOf lists the cells of some categories, in each panel and series that is drawn.
func (d drawing) cellsOf(rows ...[]string) (cells []metrics.Cell) {
	for _, d.panel = range d.panels {
		for _, row := range rows {
			for _, column := range d.columns {
				cells = append(cells, d.cell(row, column))
			}
		}
	}
	return cells
}

// marksOf is cellsOf, less the cells that have no mark.
func (d drawing) marksOf(rows ...[]string) []metrics.Cell {
	return slices.DeleteFunc(d.cellsOf(rows...), func(cell metrics.Cell) bool { return !d.hasMark(cell) })
}

// number is what a mark stands for, or nil.
func (d drawing) number(cell metrics.Cell) *big.Rat {
	if d.counts && cell.N != nil {
		return big.NewRat(*cell.N, 1)
	} else if d.counts && cell.Rows != metrics.NoRows {
		return nil
	}
	return cell.Precise()
}

// hasMark reports whether a cell has all that its mark needs.
func (d drawing) hasMark(cell metrics.Cell) bool {
	if d.kind.Maps && !d.axis.hasShape(turned(d.figure, cell.Key)[0]) {
		return false
	}
	return d.number(cell) != nil && (d.across == nil || d.partner(cell).Precise() != nil && !d.offLogAxis(cell))
}
