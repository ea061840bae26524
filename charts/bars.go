package charts

// barsKind draws a level bar for each value. It grows downwards until every
// label fits, so other kinds fall back to it.
var barsKind = Kind{
	Name: barsName, Colors: true, Whiskers: true, Mutes: true, Partial: pale, Panels: true,
	maxRows: mostRows, maxSeries: 12, panelWidth: 300, draw: (*drawing).drawBars,
}

const barsName = "bars"

func (d *drawing) drawBars() {
	d.drawnKind = barsName
	var names []string
	if !d.namesEachRow() {
		names = d.fillNames()
	}
	defer d.legend(names, d.fillSwatch())()
	low, high := d.extent()
	d.drawRows(rowPlot{
		groups: d.valueRows, thickness: d.barThickness(), marks: d.barMarks,
		scale: func(intervals int) scale { return d.scale(intervals).trimmed(low, high, 0.3) },
		end:   Value.top,
	})
}

func (d *drawing) barThickness() int {
	if d.leading < 24 && (d.narrow() || len(d.Series) > 1 || len(d.Categories) > 24) {
		return 16
	}
	return 20
}

// barMarks draws the bars with their values, the zero line and whiskers. The
// value of a negative bar is written on the positive side of the zero line,
// where there is always room.
func (d *drawing) barMarks(f rowFrame) {
	thickness := d.barThickness()
	for _, r := range f.rows {
		v, y := r.value, f.Min.Y+r.centre
		if !v.Missing && v.Number != 0 {
			d.bar(r.look, v.Partial, f.x(0), y-thickness/2, barLength(f.xs, v.Number, f.Dx()), thickness)
		}
		d.write(r.label, f.x(v.top())+valueGap, y-r.label.height/2, start)
	}
	d.uprightLine(f, 0, thickness)
	for _, r := range f.rows {
		if v, y := r.value, f.Min.Y+r.centre; v.Interval && !v.Missing {
			d.whisker(f.x(v.Low), y, f.x(v.High), y, false)
		}
	}
	d.paintWhiskers()
}
