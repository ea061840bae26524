package charts

import "image"

// An upright is a plot with its values up the side, as columns and lines have.
type upright struct {
	values scale
	left   int // where the tick labels end and the plot begins
	right  int // where the plot ends
	height int
}

// upright plans a plot whose scale has at most some number of intervals.
func (d *drawing) upright(scaleWith func(intervals int) scale) upright {
	u, intervals := upright{right: d.width, height: 250}, 5
	if d.panelSeries != nil {
		u.height, intervals = 130, 3
	} else if d.narrow() {
		u.height = 200
	}
	u.values = scaleWith(intervals)
	if u.values.widestTick() > d.width*2/5 {
		u.values.unlabel()
	}
	// The plot's width is needed before its layout, to wrap the labels.
	u.left = edge + d.leftAxisWidth(u.values)
	return u
}

// above returns the room between a value and the top of the plot.
func (u upright) above(value float64) int {
	return int((1 - u.values.fraction(value)) * float64(u.height))
}

// drawUpright draws the axis and grid of an upright plot, leaving headroom
// above it for the labels of the highest marks.
func (d *drawing) drawUpright(u upright, headroom int, x scale) frame {
	top := d.y + max(headroom, d.ascent-capHeight/2)
	// The highest and lowest tick labels reach half their height beyond the plot.
	area := image.Rect(edge, top-capHeight/2, u.right, top+u.height+capHeight/2)
	f := d.drawGraph(graph{area: area, x: x, y: u.values, leftAxis: true})
	d.plotBottom = f.Max.Y
	return f
}

// below returns where the labels under an upright plot start: clear of the
// lowest tick label.
func (d *drawing) below(f frame) int {
	return f.Max.Y + capHeight/2 + d.leading - d.ascent
}

// titleCategories says under an upright plot what its categories are. Panels share one title, under them all.
func (d *drawing) titleCategories(f frame) {
	if d.panelSeries == nil {
		d.axisTitle(d.CategoryTitle, f)
	}
}

func (d *drawing) levelZeroLine(f frame) {
	d.segment(f.Min.X, f.y(0), f.Max.X, f.y(0))
	d.paint("ic-zero", 0)
}
