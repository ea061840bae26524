package exhibit

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file puts a drawing into the values and words of a charts.Chart.

func (d drawing) whiskers() bool { return d.Definition.Interval && !d.counts && d.kind.Whiskers }

func (d drawing) chart() charts.Chart {
	x := d.x
	c := charts.Chart{
		Kind: d.kind.Name, Title: d.title.Marked, Language: x.Lang, RightToLeft: x.RightToLeft,
		Percent: d.IsShare() && !d.counts, Whole: d.counts || d.Kind.Whole(), Tick: x.tick(d.figure, d.counts),
		Stamp:  rich.JoinWith(rich.Dot, d.base(), x.Labels.Get("scope"), x.Version).Marked,
		Panels: d.Chart.Panels, Center: d.Chart.CenterAt(), Describe: d.describe(),
	}
	c.Description = c.Describe(c.Kind)
	d.addCategories(&c)
	d.addSeries(&c)
	if d.across != nil {
		d.addAcross(&c)
	}
	if d.kind.Maps {
		d.addShapes(&c)
	}
	return c
}

// tick returns the function that writes a value on a figure's axis.
func (x Maker) tick(f *figure, counts bool) func(decimal string) string {
	return func(decimal string) string {
		written := x.Decimal(decimal, f.Grouping)
		if f.Kind == metrics.Percent && !counts {
			written = x.Percent(written)
		}
		return x.Isolate(written).Marked
	}
}

func (d drawing) addSeries(c *charts.Chart) {
	for _, column := range d.columns {
		s := charts.Series{Muted: d.mutes(d.series, column), Values: make([]charts.Value, len(d.rows))}
		for i, row := range d.rows {
			s.Values[i] = d.value(d.cell(row, column))
		}
		switch {
		case column == nil:
		case len(d.columns) == 1 && !d.kind.Headings:
			c.ValueTitle = d.series.explained(column[0]).Marked
		case d.kind.Positions || c.Panels: // each is named where it stands, without the group's title
			s.Label = d.series.explained(column[0]).Marked
		default:
			s.Label, c.SeriesTitle = d.series.label(column[0]).Marked, d.series.heading().Marked
		}
		c.Series = append(c.Series, s)
	}
}

func (d drawing) addCategories(c *charts.Chart) {
	if d.axis == nil {
		c.Categories = []charts.Category{{}}
		if d.series == nil {
			c.Categories[0].Label = d.title.Marked
		}
		return
	}
	colors := map[string]int{}
	c.Numeric, c.Rulers = d.kind.Positions && d.positions != nil, d.rulers()
	if d.step == "" || d.axis.isLabelled() {
		c.CategoryTitle = d.axis.heading().Marked
	}
	for _, row := range d.rows {
		category := charts.Category{Label: d.axis.label(row[0]).Marked, Position: d.positions[row[0]], Muted: d.mutes(d.axis, row)}
		if d.isPartial(row) { // a crowded chart drops the labels of values first
			category.Label += d.x.partialMark().Marked
		}
		if d.Chart.Color != "" && len(d.columns) == 1 {
			text, _ := d.axis.attribute(row[0], d.Chart.Color)
			name := cmp.Or(text.Marked, "—")
			if _, seen := colors[name]; !seen {
				colors[name], c.Colors = len(c.Colors), append(c.Colors, name)
			}
			category.Color, c.SeriesTitle = colors[name], d.x.name(d.Chart.Color).Marked
		}
		c.Categories = append(c.Categories, category)
	}
}

// isPartial reports whether a category is a period that the data covers only in part, in every series.
func (d drawing) isPartial(row []string) bool {
	isWhole := func(column []string) bool { return !d.cell(row, column).Partial }
	return d.axis.kind() == metrics.Periods && !slices.ContainsFunc(d.columns, isWhole)
}

func (d drawing) value(cell metrics.Cell) charts.Value {
	x := d.x
	v := charts.Value{Label: x.measured(d.figure, cell).Marked}
	if !d.hasMark(cell) {
		v.Missing = true
		return v
	}
	v.Number, _ = d.number(cell).Float64()
	v.Partial = cell.Partial
	switch {
	case d.across != nil:
		v.Across, _ = d.partner(cell).Precise().Float64()
		v.Detail = x.Bracketed(x.measured(d.across, d.partner(cell)).Marked)
	case d.counts && cell.IsShare():
		v.Detail = x.Isolate(x.Bracketed(x.Value(d.Figure, cell))).Marked
	case cell.IsShare() && !x.neverCounts && (!cell.Weighted || d.least != d.most): // or the stamp says it for all
		v.Detail = x.Isolate(x.Bracketed(x.Base(cell))).Marked
	}
	if d.counts {
		v.Label = x.Isolate(x.Whole(*cell.N)).Marked
	}
	v.Interval = d.whiskers() && cell.Low != ""
	if v.Interval {
		v.Low, _ = strconv.ParseFloat(cell.Low, 64)
		v.High, _ = strconv.ParseFloat(cell.High, 64)
	}
	return v
}

// sizes returns the fewest and the most rows that stand behind one of some cells.
func sizes(cells []metrics.Cell) (least, most int64) {
	least = math.MaxInt64
	for _, cell := range cells {
		if cell.N != nil {
			least, most = min(least, cell.Size()), max(most, cell.Size())
		}
	}
	return least, most
}

// base writes how many rows stand behind the marks, for the line under the chart.
func (d drawing) base() rich.Text {
	if d.across != nil {
		return d.bothBases()
	}
	return d.x.baseOf(d.figure, d.marked)
}

// baseOf writes the sizes of some of a figure's cells, unless they say nothing.
func (x Maker) baseOf(f *figure, cells []metrics.Cell) rich.Text {
	x.neverCounts = false // counts = false leaves this line as it is
	if !slices.ContainsFunc(cells, func(cell metrics.Cell) bool { return x.tellsBase(f, cell) }) {
		return rich.Text{}
	}
	return x.Isolate(x.Sizes(sizes(cells)))
}
