package charts

import "image"

// An upright is a plot with its values up the side, as columns and lines have.
type upright struct {
	values scale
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
	// The plot's width is needed before its layout, to wrap the labels.
	u.left = edge + d.leftAxisWidth(u.values)
	return u
}

// drawUpright draws the axis and grid of an upright plot, leaving headroom
// above it for the labels of the highest marks.
func (d *drawing) drawUpright(u upright, headroom int, x scale) (frame, error) {
	top := d.y + max(headroom, d.ascent-capHeight/2)
	// The highest and lowest tick labels reach half their height beyond the plot.
	area := image.Rect(edge, top-capHeight/2, d.width, top+u.height+capHeight/2)
	return d.drawGraph(graph{area: area, x: x, y: u.values, leftAxis: true})
}

// below returns where the labels under an upright plot start: clear of the
// lowest tick label.
func (d *drawing) below(f frame) int {
	return f.Max.Y + capHeight/2 + d.leading - d.ascent
}

func (d *drawing) levelZeroLine(f frame) {
	d.segment(f.Min.X, f.y(0), f.Max.X, f.y(0))
	d.paint("ic-zero", 0)
}
