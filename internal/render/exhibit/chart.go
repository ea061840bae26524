package exhibit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/chartplan"
	"github.com/imprint/imprint/internal/metrics"
)

// A Plot is {{chart NAME}}: a chart and the table of its numbers.
type Plot struct {
	Listing
	Title    rich.Text    // the figure's finding, or else its title
	Subtitle rich.Text    // its title, under a finding
	Chart    charts.Chart // without an ID
	Folded   bool         // the table opens on request
	OnPhones bool         // the table is folded only on phones, and open on a wide screen and on paper
}

const (
	longTable = 20  // the most rows of a chart's table that is open by default
	maxPanels = 250 // each panel's scale is fitted to the values of all panels
)

// Plot makes a figure's chart.
func (x Maker) Plot(address metrics.Address) (*Plot, error) {
	f, err := x.wholeFigure(address)
	if err != nil {
		return nil, err
	}
	if len(f.Cells) == 0 {
		return nil, fmt.Errorf("%s has nothing to draw, because no row is in its base; check its among", f.name)
	}
	x.neverCounts = f.Chart.Counts != nil
	roles, figures := chartplan.RolesOf(x.Metrics, f.Figure), []*figure{f}
	if roles.Kind.Scatters {
		across, err := x.titled(f.Chart.Against)
		if err != nil {
			return nil, err
		}
		figures = append(figures, across)
	}
	d := x.drawing(roles, figures...)
	if panels := len(d.panels); panels > maxPanels || f.Chart.Panels && panels == 1 && len(d.columns) > maxPanels {
		return nil, fmt.Errorf(
			"%s would have %d panels, and the limit is %d; narrow it with among, or put the other group along the axis with x",
			f.name, max(panels, len(d.columns)), maxPanels)
	}
	if roles.Kind.Scatters && len(d.marked) == 0 {
		return nil, fmt.Errorf(
			"%s has nothing to draw, because no member has a value in both it and %s, above 0 on a logarithmic axis; check their among, or remove log",
			f.name, f.Chart.Against)
	}
	p := &Plot{Title: f.title, Chart: d.chart(), Listing: Listing{Name: f.name, Note: d.note(), CSV: x.csv(figures)}}
	// The table has every cell, in the chart's order and with the chart's axis down the side.
	if d.across != nil {
		p.Table = x.grid(figures, len(f.dimensions))
	} else {
		p.Table = x.table(f)
	}
	if finding := x.Labels.Get("figures", f.name, "finding"); !finding.IsZero() {
		p.Title, p.Subtitle, p.Chart.Title = finding, f.title, finding.Marked
	}
	p.Table.Caption = x.Say("chart.data", "Title", f.title)
	p.OnPhones = f.Chart.Table == "folded-on-phones"
	p.Folded = f.Chart.Table == "folded" || p.OnPhones || f.Chart.Table == "" && len(p.Table.Body) > longTable
	return p, nil
}

func (d drawing) whiskers() bool { return d.Definition.Interval && !d.counts && d.kind.Whiskers }

// chart puts the drawing into the values and words of package charts.
func (d drawing) chart() charts.Chart {
	x := d.x
	c := charts.Chart{
		Kind: d.kind.Name, Title: d.title.Marked, Language: x.Lang, RightToLeft: x.RightToLeft,
		Percent: d.IsShare() && !d.counts, Whole: d.counts || d.Kind.Whole(), Tick: x.tick(d.figure, d.counts),
		Stamp:  rich.JoinWith(rich.Dot, d.base(), x.Labels.Get("scope"), x.Version).Marked,
		Panels: d.Chart.Panels && d.panel == nil, Center: d.Chart.CenterAt(), Describe: d.describe(),
		Effects: d.IsModel(), Log: d.isLogarithmic(),
	}
	d.addCategories(&c)
	for _, d.panel = range d.panels {
		c.Series = nil
		d.addSeries(&c)
		if d.panel != nil {
			label := d.dimensions[0].explained(d.panel[0])
			c.Facets = append(c.Facets, charts.Facet{Label: label.Marked, Series: c.Series})
			c.Series = c.Facets[0].Series
		}
	}
	if d.IsModel() {
		c.ValueTitle = x.measureName(d.Measure, false).Marked
	}
	if c.Log {
		c.ValueTitle = x.Say("chart.log", "Title", x.measureName(d.Measure, false)).Marked
	}
	if d.across != nil {
		d.addAcross(&c)
	}
	if d.kind.Maps {
		d.addShapes(&c)
	}
	return c
}

func (d drawing) isLogarithmic() bool { return d.IsModel() && d.Kind == metrics.Ratio }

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
			if d.IsModel() && d.x.isReference(d.figure, row[0]) {
				s.Values[i] = charts.Value{Number: charts.NoEffect(c.Log), Label: d.x.Say("model.reference").Marked}
			}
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
		label := d.axis.label(row[0]).Marked
		if d.isPartialPeriod(row) { // a crowded chart drops the labels of values first
			label += partialSign
		}
		category := charts.Category{Label: label, Position: d.positions[row[0]], Muted: d.mutes(d.axis, row)}
		if section, short := d.axis.sectioned(row[0]); !section.IsZero() {
			category.Section, category.Short = section.Marked, short.Marked
		}
		if d.Chart.Color != "" && len(d.columns) == 1 {
			name := cmp.Or(d.axis.attribute(row[0], d.Chart.Color).Marked, "—")
			if _, seen := colors[name]; !seen {
				colors[name], c.Colors = len(c.Colors), append(c.Colors, name)
			}
			category.Color, c.SeriesTitle = colors[name], d.x.name(d.Chart.Color).Marked
		}
		c.Categories = append(c.Categories, category)
	}
}

// isPartialPeriod reports whether a category is a period that the data covers only in part, in every series.
func (d drawing) isPartialPeriod(row []string) bool {
	isWhole := func(column []string) bool { return !d.cell(row, column).Partial }
	return d.axis.kind == metrics.Periods && !slices.ContainsFunc(d.columns, isWhole)
}

func (d drawing) value(cell metrics.Cell) charts.Value {
	x := d.x
	v := charts.Value{Label: x.valueOf(d.figure, cell).Marked}
	if !d.hasMark(cell) {
		v.Missing = true
		return v
	}
	v.Number, _ = d.number(cell).Float64()
	v.Partial = cell.Partial
	switch {
	case d.across != nil:
		v.Across, _ = d.partner(cell).Precise().Float64()
		v.Detail = x.Bracketed(x.valueOf(d.across, d.partner(cell)).Marked)
	case d.counts && cell.IsShare():
		v.Detail = x.Isolate(x.Bracketed(x.Value(d.Figure, cell))).Marked
	case cell.IsShare() && !x.neverCounts && (cell.IsFraction() || d.least != d.most): // else the stamp gives the one n
		v.Detail = x.Isolate(x.Bracketed(x.Base(cell))).Marked
	}
	if d.counts && cell.N != nil {
		v.Label = x.count(*cell.N).Marked
	}
	v.Interval = d.whiskers() && cell.Low != ""
	if v.Interval {
		v.Low, _ = strconv.ParseFloat(cell.Low, 64)
		v.High, _ = strconv.ParseFloat(cell.High, 64)
	}
	if d.isLogarithmic() { // which has no place for a ratio that is rounded to 0
		least := math.Pow10(-*d.Definition.Decimals) / 2
		v.Number = cmp.Or(v.Number, least)
		v.Low, v.High = cmp.Or(v.Low, min(least, v.Number)), cmp.Or(v.High, least)
	}
	return v
}

// sizes returns the fewest and the most rows that stand behind one of some cells.
func sizes(cells []metrics.Cell) (least, most int64) {
	least = math.MaxInt64
	for _, cell := range cells {
		if size := cell.Size(); cell.N != nil && size != nil {
			least, most = min(least, *size), max(most, *size)
		}
	}
	return least, most
}

// base writes how many rows stand behind the marks, for the stamp. If a scatter plot's two figures differ in that,
// each number follows its figure's title.
func (d drawing) base() rich.Text {
	up := d.x.baseOf(d.figure, d.marked)
	if d.across == nil {
		return up
	}
	var partners []metrics.Cell
	for _, cell := range d.marked {
		partners = append(partners, d.partner(cell))
	}
	across := d.x.baseOf(d.across, partners)
	if up == across {
		return up
	}
	titled := func(title, base rich.Text) rich.Text {
		if base.IsZero() {
			return base
		}
		return d.x.Pair(title, base)
	}
	return rich.JoinWith(rich.Dot, titled(d.upTitle(), up), titled(d.across.title, across))
}

// baseOf writes the sizes of some of a figure's cells, unless they say nothing.
func (x Maker) baseOf(f *figure, cells []metrics.Cell) rich.Text {
	x.neverCounts = false // counts = false does not apply to the stamp
	if least, most := sizes(cells); least > most || !x.tellsAnyBase(f, cells) {
		return rich.Text{}
	}
	return x.Isolate(x.Sizes(sizes(cells)))
}
