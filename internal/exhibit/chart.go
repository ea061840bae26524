package exhibit

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/rich"
)

// A Plot is {{chart NAME}}: a chart and the table of its numbers.
type Plot struct {
	Listing
	Title rich.Text
	Chart charts.Chart // without an ID
}

// Plot makes a figure's chart.
func (x Maker) Plot(address metrics.Address) (*Plot, error) {
	f, err := x.whole(address)
	if err != nil {
		return nil, err
	}
	if len(f.Cells) == 0 {
		return nil, fmt.Errorf("%s has nothing to draw, because no row is in its base; check its among", f.name)
	}
	d := drawing{x: x, figure: f, kind: charts.KindFor(f.Chart.Kind, len(f.Definition.Split)), counts: f.Chart.Show == "n"}
	d.rows, d.columns = d.drawn(0), d.drawn(1)
	var order []string
	if f.Chart.Sort != "" && len(f.dimensions) > 0 {
		d.sort()
		order = f.dimensions[0].keys
		if len(d.rows) == len(order) {
			order = slices.Concat(d.rows...)
		}
	}
	p := &Plot{Title: f.title, Chart: d.chart(), Listing: Listing{Name: f.name, Table: x.table(f, order, true), Note: x.noteOn(f, f.Cells...), CSV: x.csv([]*figure{f})}}
	p.Table.Caption = x.Say("chart.data", "Title", f.title)
	if d.whiskers() {
		p.Note = sentences(p.Note, x.Say(map[bool]string{true: "chart.whiskers", false: "chart.whiskers_mean"}[intervalMethod(f.Figure) == "wilson"]))
	}
	return p, nil
}

// A drawing is the part of a figure that its chart shows.
type drawing struct {
	x Maker
	*figure
	kind          charts.Kind
	rows, columns [][]string // the keys of each category and series: one, or none without a dimension
	counts        bool
}

// drawn lists a dimension's members, less those that only leaves out.
func (d drawing) drawn(index int) [][]string {
	if index >= len(d.dimensions) {
		return [][]string{nil}
	}
	var all, listed [][]string
	only := fold.NewSet(d.Chart.Only...)
	for _, key := range d.dimensions[index].keys {
		all = append(all, []string{key})
		if index == len(d.dimensions)-1 && only.Has(key) {
			listed = append(listed, []string{key})
		}
	}
	if listed == nil {
		return all
	}
	return listed
}

func (d drawing) cell(row, column []string) metrics.Cell {
	cell, _ := d.Cell(slices.Concat(row, column))
	return cell
}

// number is what a mark stands for, or nil.
func (d drawing) number(cell metrics.Cell) *big.Rat {
	if d.counts && cell.N != nil {
		return big.NewRat(*cell.N, 1)
	}
	return cell.Number
}

// sort orders the categories by the first series. Those without a value go last.
func (d drawing) sort() {
	slices.SortStableFunc(d.rows, func(a, b []string) int {
		first, second := d.number(d.cell(a, d.columns[0])), d.number(d.cell(b, d.columns[0]))
		switch {
		case first == nil && second == nil:
			return 0
		case first == nil:
			return 1
		case second == nil:
			return -1
		case d.Chart.Sort == "descending":
			return second.Cmp(first)
		}
		return first.Cmp(second)
	})
}

func (d drawing) whiskers() bool { return d.Definition.Interval && !d.counts && d.kind.Whiskers }

func (d drawing) chart() charts.Chart {
	x := d.x
	c := charts.Chart{
		Kind: d.kind.Name, Title: d.title.Marked, Language: x.Lang, RightToLeft: x.RightToLeft,
		Percent: d.IsShare() && !d.counts, Whole: d.counts || d.Kind.Whole(),
		Stamp: rich.JoinWith(rich.Plain(" · "), d.base(), x.Labels.Get("scope"), x.Version).Marked,
	}
	percent := d.Kind == metrics.Percent && !d.counts
	c.Tick = func(decimal string) string {
		written := x.Decimal(decimal, d.Grouping)
		if percent {
			written = x.Percent(written)
		}
		return x.Isolate(written).Marked
	}
	d.addCategories(&c)
	for _, column := range d.columns {
		var s charts.Series
		for _, row := range d.rows {
			s.Values = append(s.Values, d.value(d.cell(row, column)))
		}
		if column != nil && len(d.columns) == 1 && !d.kind.Headings {
			c.ValueTitle = d.dimensions[1].explained(column[0]).Marked
		} else if column != nil {
			s.Label, c.SeriesTitle = d.dimensions[1].label(column[0]).Marked, d.dimensions[1].title.Marked
		}
		c.Series = append(c.Series, s)
	}
	c.Description = d.description().Marked
	return c
}

func (d drawing) addCategories(c *charts.Chart) {
	if len(d.dimensions) == 0 {
		c.Categories = []charts.Category{{Label: d.title.Marked}}
		return
	}
	first, colors := d.dimensions[0], map[string]int{}
	c.CategoryTitle, c.Numeric = first.title.Marked, d.kind.Positions && d.Chart.Sort == ""
	for _, row := range d.rows {
		category := charts.Category{Label: first.label(row[0]).Marked}
		if d.isPartial(row) { // a crowded chart drops the labels of values first
			category.Label += d.x.partialMark().Marked
		}
		position, err := strconv.ParseFloat(row[0], 64)
		category.Position = position
		if err != nil || !(-1e300 < position && position < 1e300) {
			c.Numeric = false
		}
		if d.Chart.Color != "" && len(d.columns) == 1 {
			text, _ := first.attribute(row[0], d.Chart.Color)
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
	return d.dimensions[0].group != nil && d.dimensions[0].group.Form == "periods" && !slices.ContainsFunc(d.columns, isWhole)
}

func (d drawing) value(cell metrics.Cell) charts.Value {
	x := d.x
	v := charts.Value{Label: x.measured(d.figure, cell).Marked}
	number := d.number(cell)
	if number == nil {
		v.Missing = true
		return v
	}
	v.Number, _ = number.Float64()
	switch {
	case d.counts:
		v.Label = x.Isolate(x.Whole(*cell.N)).Marked
		if cell.IsShare() {
			v.Detail = x.Isolate("(" + x.Value(d.Figure, cell) + ")").Marked
		}
	case cell.IsShare():
		v.Detail = x.Isolate("(" + x.Base(cell) + ")").Marked
	}
	v.Interval = d.whiskers() && cell.Low != ""
	if v.Interval {
		v.Low, _ = strconv.ParseFloat(cell.Low, 64)
		v.High, _ = strconv.ParseFloat(cell.High, 64)
	}
	return v
}

// shown lists the cells that are drawn.
func (d drawing) shown() []metrics.Cell {
	var cells []metrics.Cell
	for _, row := range d.rows {
		for _, column := range d.columns {
			cells = append(cells, d.cell(row, column))
		}
	}
	return cells
}

// base says how many rows stand behind a mark: a range, where that differs.
func (d drawing) base() rich.Text {
	var sizes []int64
	for _, cell := range d.shown() {
		if cell.N != nil {
			sizes = append(sizes, cell.Size())
		}
	}
	if sizes == nil {
		return rich.Text{}
	}
	written := "n\u00a0=\u00a0" + d.x.Whole(slices.Min(sizes))
	if slices.Min(sizes) != slices.Max(sizes) {
		written += "–" + d.x.Whole(slices.Max(sizes))
	}
	return d.x.Isolate(written)
}

// description tells a reader who cannot see the chart what kind it is and where its extremes lie.
func (d drawing) description() rich.Text {
	x := d.x
	parts := []rich.Text{x.Say("chart." + d.kind.Name)}
	cells := slices.DeleteFunc(d.shown(), func(cell metrics.Cell) bool { return d.number(cell) == nil })
	if len(cells) > 1 {
		compare := func(a, b metrics.Cell) int { return d.number(a).Cmp(d.number(b)) }
		say := func(cell metrics.Cell) rich.Text {
			return rich.Join(rich.Plain(d.value(cell).Label+" ("), x.cellLabel(d.figure, cell), rich.Plain(")"))
		}
		parts = append(parts, x.Say("chart.extremes", "Highest", say(slices.MaxFunc(cells, compare)), "Lowest", say(slices.MinFunc(cells, compare))))
	}
	return sentences(append(parts, x.Say("chart.see_table"))...)
}
