package charts

import chart "github.com/wcharczuk/go-chart/v2"

// An upright is a plot with its values up the side, as columns and lines have.
type upright struct {
	values *scale
	left   int // where the tick labels end and the plot begins
	height int
}

func (d *drawing) upright() upright {
	u := upright{values: d.scale(5), height: 250}
	if d.narrow() {
		u.height = 200
	}
	if u.values.widestTick() > d.width/3 {
		u.values.unlabel()
	}
	// The labels under the plot depend on its width, and its top on the labels
	// of the marks, so ask the axis ahead of go-chart's layout.
	axis := u.values.yAxis().Measure(d.canvas, chart.Box{}, u.values, chart.Style{}, u.values.ticks)
	d.ResetStyle()
	u.left = edge - axis.Left
	return u
}

// uprightGraph returns a graph whose plot starts at the given distance below
// the free space. go-chart insets the plot by what the tick labels need.
func (d *drawing) uprightGraph(u upright, headroom int, x chart.Range) chart.Chart {
	top := d.y + max(headroom, d.ascent-capHeight/2)
	area := chart.NewBox(top-capHeight/2, edge, d.width, top+u.height+capHeight/2)
	g := d.graph(area, x, u.values)
	g.YAxis = u.values.yAxis()
	return g
}

// below returns where the labels under an upright plot start: clear of the
// lowest tick label.
func (d *drawing) below(f frame) int {
	return f.Bottom + capHeight/2 + d.leading - d.ascent
}

func (d *drawing) levelZeroLine(f frame) {
	d.segment(f.Left, f.y(0), f.Right, f.y(0))
	d.paint("ic-zero", 0)
}
