package charts

// columnsKind draws an upright column for each value, or bars if the labels do
// not fit the columns. With a ruler, it keeps its columns and fewer labels.
var columnsKind = Kind{
	Name: "columns", Colors: true, Whiskers: true, Mutes: true, Partial: pale, Panels: true, maxSeries: colorCount,
	panelWidth: 210, draw: (*drawing).drawColumns,
}

const (
	columnLabelGap = 2 // between a column and its value
	thickestColumn = 72
	thinnestColumn = 8
)

// A columnPlan is a layout in which every label fits its column.
type columnPlan struct {
	upright
	pitch      int // from one column of a group to the next
	thickness  int
	categories []block
	labels     [][]block // by series, then category
}

func (d *drawing) planColumns() (columnPlan, bool) {
	p := columnPlan{upright: d.upright(d.scale)}
	slot := (d.width - p.left) / len(d.Categories)
	room := slot
	if len(d.Series) > 1 {
		room = (slot - max(10, slot/8)) / len(d.Series)
	}
	if room < thinnestColumn+2 {
		return p, false
	}
	var heads, values block
	p.categories, heads = d.categoryLabels(d.Categories, slot-4)
	if len(d.Series) == 1 {
		p.labels, values = d.valueLabels(d.Series, room-1)
		p.pitch, p.thickness = room, min(room*3/4, thickestColumn)
	} else {
		// Labels of two lines let the columns of a group stand together.
		p.labels, values = setValues(d.Series, room-1, d.valueOverDetail)
		p.pitch = min(room, max(values.width+4, thickestColumn*3/4))
		p.thickness = p.pitch - 2
	}
	fits := !heads.split && heads.width <= slot-4 && heads.height <= mostHeadLines*d.leading &&
		!values.split && values.width <= room-1 && values.height <= mostHeadLines*d.leading
	return p, fits
}

func (d *drawing) drawColumns() {
	p, fits := d.planColumns()
	if !fits && d.Rulers == nil {
		d.drawBars()
		return
	}
	defer d.legend(d.fillNames(), d.fillSwatch())()
	d.paragraph(d.ValueTitle, quietText, 2)
	if !fits {
		d.drawRuledColumns(p.upright)
		return
	}
	f := d.drawUpright(p.upright, d.columnHeadroom(p), scale{high: float64(len(d.Categories))})
	d.columnMarks(f, p)
	d.eachColumn(f, p, func(s, i, x int, v Value) {
		d.write(p.labels[s][i], x, f.y(v.top())-columnLabelGap-p.labels[s][i].height, middle)
	})
	d.y = d.below(f)
	for i, label := range p.categories {
		d.write(label, f.x(float64(i)+0.5), d.below(f), middle)
		d.y = max(d.y, d.below(f)+label.height)
	}
	d.titleCategories(f)
}

// columnHeadroom returns how far the value labels reach above the plot.
func (d *drawing) columnHeadroom(p columnPlan) int {
	headroom := 0
	for s, series := range d.Series {
		for i, v := range series.Values {
			headroom = max(headroom, p.labels[s][i].height+columnLabelGap+1-p.above(v.top()))
		}
	}
	return headroom
}

// eachColumn visits every value with the centre of its column.
func (d *drawing) eachColumn(f frame, p columnPlan, visit func(s, i, x int, v Value)) {
	for s, series := range d.Series {
		for i, v := range series.Values {
			visit(s, i, f.x(float64(i)+0.5)+(2*s+1-len(d.Series))*p.pitch/2, v)
		}
	}
}

// columnMarks draws the columns, the zero line and whiskers.
func (d *drawing) columnMarks(f frame, p columnPlan) {
	d.eachColumn(f, p, func(s, i, x int, v Value) {
		if !v.Missing && v.Number != 0 {
			d.bar(d.look(s, i), v.Partial, x-p.thickness/2, f.y(0), p.thickness, -barLength(f.ys, v.Number, f.Dy()))
		}
	})
	d.levelZeroLine(f)
	d.eachColumn(f, p, func(_, _, x int, v Value) {
		if v.Interval && !v.Missing {
			d.whisker(x, f.y(v.Low), x, f.y(v.High), true)
		}
	})
	d.paintWhiskers()
}
