package exhibit

import (
	"strings"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// partner returns the cell of the figure across that has a cell's members. It has no value if there is none.
func (d drawing) partner(cell metrics.Cell) metrics.Cell {
	other, _ := d.across.Figure.Cell(cell.Key)
	return other
}

func (d drawing) isLog(axis string) bool { return strings.Contains(d.Chart.Log, axis) }

// offLogAxis reports whether a cell and its partner have values, of which a logarithmic axis cannot show one.
func (d drawing) offLogAxis(cell metrics.Cell) bool {
	up, across := d.number(cell), d.partner(cell).Precise()
	return up != nil && across != nil && (d.isLog("y") && up.Sign() <= 0 || d.isLog("x") && across.Sign() <= 0)
}

// undrawn names the members that a scatter plot leaves out: those with a value in only one of its two figures, and
// those that are offLogAxis.
func (d drawing) undrawn() (unpaired, notPositive []rich.Text) {
	for _, cell := range d.cellsOf(d.rows...) {
		if (d.number(cell) == nil) != (d.partner(cell).Precise() == nil) {
			unpaired = append(unpaired, d.x.cellLabel(d.figure, cell))
		} else if d.offLogAxis(cell) {
			notPositive = append(notPositive, d.x.cellLabel(d.figure, cell))
		}
	}
	for _, cell := range d.across.Cells { // a group of values has only the members that occur in each figure's own base
		_, shared := d.Figure.Cell(cell.Key)
		wanted := len(d.Chart.Only) == 0 || fold.Contains(d.Chart.Only, cell.Key[len(cell.Key)-1])
		if !shared && wanted && cell.Precise() != nil {
			unpaired = append(unpaired, d.x.cellLabel(d.across, cell))
		}
	}
	return unpaired, notPositive
}

// upTitle titles the upright axis. A calc that only names a figure is there to give that figure a second chart, so
// the named figure's title serves.
func (d drawing) upTitle() rich.Text {
	if named, err := d.x.titled(strings.TrimSpace(d.Definition.Calc)); err == nil {
		return named.title
	}
	return d.title
}

// axisTitles says what runs up and across, with the member of the series if only one is drawn.
func (d drawing) axisTitles() (up, across rich.Text) {
	var member rich.Text
	if d.series != nil && len(d.columns) == 1 {
		member = d.series.explained(d.columns[0][0])
	}
	return d.x.Pair(d.upTitle(), member), d.x.Pair(d.across.title, member)
}

func (d drawing) addAcross(c *charts.Chart) {
	title := func(text rich.Text, axis string) string {
		if d.isLog(axis) {
			text = d.x.Say("chart.log", "Title", text)
		}
		return text.Marked
	}
	up, across := d.axisTitles()
	c.ValueTitle, c.CategoryTitle, c.Log = title(up, "y"), "", d.isLog("y")
	c.Across = charts.Axis{Title: title(across, "x"), Whole: d.across.Kind.Whole(), Log: d.isLog("x")}
	c.Unnamed = d.axis.group != nil && d.axis.group.Rows // a row's number says little
	c.Across.Tick = d.x.tick(d.across, false)
}
