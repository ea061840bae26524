package charts

import chart "github.com/wcharczuk/go-chart/v2"

// columnsKind draws an upright column for each value, or bars if the labels do
// not fit the columns.
var columnsKind = Kind{Name: "columns", Colors: true, Whiskers: true, draw: (*drawing).drawColumns}

const (
	thickestColumn = 72
	thinnestColumn = 8
	mostHeadLines  = 3 // in the label of a column; more reads better beside a bar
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
	p := columnPlan{upright: d.upright()}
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
		// Stacked labels let the columns of a group stand together.
		p.labels, values = setValues(d.Series, room-1, d.stacked)
		p.pitch = min(room, max(values.width+4, thickestColumn*3/4))
		p.thickness = p.pitch - 2
	}
	fits := !heads.split && heads.width <= slot-4 && heads.height <= mostHeadLines*d.leading &&
		!values.split && values.width <= room-1 && values.height <= mostHeadLines*d.leading
	return p, fits
}

func (d *drawing) drawColumns() error {
	p, fits := d.planColumns()
	if !fits {
		return d.drawBars()
	}
	const lift = 2 // between a column and its label
	legend := d.legend(d.fillNames(), d.fillSwatch())
	d.paragraph(d.ValueTitle, quietText, 2)
	headroom := 0
	for s, series := range d.Series {
		for i, v := range series.Values {
			_, high := v.extent()
			above := int((1 - p.values.fraction(high)) * float64(p.height))
			headroom = max(headroom, p.labels[s][i].height+lift+1-above)
		}
	}
	// each visits every value with the centre of its column.
	each := func(f frame, visit func(s, i, x int, v Value)) {
		for s, series := range d.Series {
			for i, v := range series.Values {
				visit(s, i, f.x(float64(i)+0.5)+(2*s+1-len(d.Series))*p.pitch/2, v)
			}
		}
	}
	columns := func(f frame) {
		each(f, func(s, i, x int, v Value) {
			if !v.Missing && v.Number != 0 {
				d.bar(d.look(s, i), x-p.thickness/2, f.y(0), p.thickness, -length(f.ys, v.Number))
			}
			_, high := v.extent()
			d.write(p.labels[s][i], x, f.y(high)-lift-p.labels[s][i].height, middle)
		})
		d.levelZeroLine(f)
		each(f, func(_, _, x int, v Value) {
			if v.Interval && !v.Missing {
				d.whisker(x, f.y(v.Low), x, f.y(v.High), true)
			}
		})
		d.paintWhiskers()
	}
	categories := func(f frame) {
		d.y = d.below(f)
		for i, label := range p.categories {
			d.write(label, f.x(float64(i)+0.5), d.below(f), middle)
			d.y = max(d.y, d.below(f)+label.height)
		}
		d.axisTitle(d.CategoryTitle, f.Box)
	}
	slots := &scale{ContinuousRange: chart.ContinuousRange{Max: float64(len(d.Categories))}}
	g := d.uprightGraph(p.upright, headroom, slots)
	g.Series = []chart.Series{marks(columns), marks(categories), legend}
	return d.render(g)
}
