package charts

import (
	"image"
	"math"
)

// matrixKind draws a table of shaded cells, with a row for each category and a
// column for each series, or bars if the labels do not fit the cells.
var matrixKind = Kind{
	Name: "matrix", MinGroups: 2, Headings: true, maxRows: mostRows, maxSeries: 12, draw: (*drawing).drawMatrix,
}

const (
	widestCell = 220
	cellGap    = 2
)

// A matrixPlan is a layout in which every label fits its cell.
type matrixPlan struct {
	gutter   int // for the rows' labels; 0 when they stand above their rows
	cell     int // the width of a column
	rowTitle block
	rows     []block
	heads    []block
	labels   [][]block // by column, then row

	rowHeight, headHeight, labelHeight int // the tallest of each
}

func (d *drawing) planMatrix(labelsBeside bool) (matrixPlan, bool) {
	var p matrixPlan
	limit := d.width
	if labelsBeside {
		limit = d.width * 3 / 10
	}
	var rows, heads, values block
	p.rows, rows = d.categoryLabels(d.Categories, limit)
	p.rowTitle = d.block(d.CategoryTitle, headingText, limit)
	p.rowHeight = rows.height
	if labelsBeside {
		rows.cover(p.rowTitle)
		if rows.split || rows.height > mostHeadLines*d.leading {
			return p, false
		}
		p.gutter = rows.width + labelGap
	}
	p.cell = min((d.width-p.gutter)/len(d.Series), widestCell)
	room := p.cell - cellGap - 4
	if room < 2*textSize {
		return p, false
	}
	for _, s := range d.Series {
		head := d.block(s.Label, labelText, room)
		p.heads = append(p.heads, head)
		heads.cover(head)
	}
	p.labels, values = setValues(d.Series, room, d.valueOverDetail)
	p.headHeight, p.labelHeight = heads.height, values.height
	return p, !heads.split && !values.split && max(heads.height, values.height) <= (mostHeadLines+1)*d.leading
}

func (d *drawing) drawMatrix() {
	p, fits := d.planMatrix(true)
	if !fits {
		p, fits = d.planMatrix(false)
	}
	if !fits {
		d.drawBars()
		return
	}
	right := p.gutter + p.cell*len(d.Series)
	headsEnd, top := d.matrixTitles(p, right)
	tops, cellHeight, height := p.rowTops()
	area := image.Rect(p.gutter, top, right, top+height)
	f := d.drawGraph(graph{area: area, x: scale{high: float64(len(d.Series))}, y: scale{high: 1}})
	low, high := d.extent()
	for s, series := range d.Series {
		x := f.x(float64(s))
		centre := x + (p.cell-cellGap)/2
		d.write(p.heads[s], centre, headsEnd-p.heads[s].height, middle)
		for i, v := range series.Values {
			y := f.Min.Y + tops[i]
			cell := heat(v, max(-low, high))
			d.rectangle(x, y, p.cell-cellGap, cellHeight)
			d.paint(cell.fill, 0)
			label := p.labels[s][i]
			label.ink = cell.ink
			d.write(label, centre, y+(cellHeight-label.height)/2, middle)
		}
	}
	for i, label := range p.rows {
		if y := f.Min.Y + tops[i]; p.gutter > 0 {
			d.write(label, p.gutter-labelGap, y+(cellHeight-label.height)/2, end)
		} else {
			d.write(label, 0, y-label.height, start)
		}
	}
	d.y = f.Max.Y + 2
	d.axisTitle(d.ValueTitle, f)
}

// matrixTitles writes the titles of the rows and of the columns, which end at right.
// It returns the y at which the columns' heads end, and that at which the rows begin.
func (d *drawing) matrixTitles(p matrixPlan, right int) (headsEnd, top int) {
	title := d.block(d.SeriesTitle, headingText, right-p.gutter)
	headsEnd = d.y + title.height + p.headHeight
	if p.gutter > 0 {
		headsEnd = max(headsEnd, d.y+p.rowTitle.height)
		d.write(p.rowTitle, p.gutter-labelGap, headsEnd-p.rowTitle.height, end)
	}
	d.write(title, (p.gutter+right)/2, headsEnd-p.headHeight-title.height, middle)
	if p.gutter > 0 {
		return headsEnd, headsEnd + 4
	}
	d.write(p.rowTitle, 0, headsEnd+4, start)
	return headsEnd, headsEnd + p.rowTitle.height
}

// rowTops returns where each row's cells begin, how tall they are, and the height of all the rows.
func (p matrixPlan) rowTops() (tops []int, cellHeight, height int) {
	cellHeight = max(p.labelHeight+16, 40)
	if p.gutter > 0 {
		cellHeight = max(cellHeight, p.rowHeight+8)
	}
	tops = make([]int, len(p.rows))
	for i, label := range p.rows {
		if p.gutter == 0 { // a label above its row takes only the room that it needs
			height += label.height + 4
		}
		tops[i] = height
		height += cellHeight + cellGap
	}
	return tops, cellHeight, height
}

// heat returns the tone of a cell. The shade grows with the
// distance from zero, in a second hue below it.
func heat(v Value, largest float64) tone {
	if v.Missing {
		return tone{fill: "ic-empty"}
	}
	hue := "ic-plus"
	if v.Number < 0 {
		hue = "ic-minus"
	}
	return heatTone(hue, round(math.Abs(v.Number)/largest*(heatLevels-1)))
}
