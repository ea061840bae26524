package exhibit

import (
	"strings"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/rich"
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

// notPositive names those cells.
func (d drawing) notPositive() (members []rich.Text) {
	if d.Chart.Log == "" {
		return nil
	}
	for _, cell := range d.shown() {
		if d.offLogAxis(cell) {
			members = append(members, d.x.cellLabel(d.figure, cell))
		}
	}
	return members
}

// upTitle says what runs up. A calc that only names a figure is there to give it a second chart, so that figure's title serves.
func (d drawing) upTitle() rich.Text {
	if named, err := d.x.titled(strings.TrimSpace(d.Definition.Calc)); err == nil {
		return named.title
	}
	return d.title
}

func (d drawing) addAcross(c *charts.Chart) {
	title := func(text rich.Text, axis string) string {
		if d.isLog(axis) {
			text = d.x.Say("chart.log", "Title", text)
		}
		return text.Marked
	}
	up := d.upTitle()
	if d.series != nil && len(d.columns) == 1 {
		up = d.x.Pair(up, d.series.explained(d.columns[0][0]))
	}
	c.ValueTitle, c.CategoryTitle, c.Log = title(up, "y"), "", d.isLog("y")
	c.Across = charts.Axis{Title: title(d.across.title, "x"), Whole: d.across.Kind.Whole(), Log: d.isLog("x"), Tick: d.x.tick(d.across, false)}
}
