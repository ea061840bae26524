package charts

// barsKind draws a level bar for each value. It grows downwards until every
// label fits, so other kinds fall back to it.
var barsKind = Kind{
	Name: barsName, Colors: true, Whiskers: true, Mutes: true, Partial: Pale, Panels: true, MostCategories: mostRows, MostSeries: 12,
	panelWidth: 300, draw: (*drawing).drawBars,
}

const barsName = "bars"

func (d *drawing) drawBars() error {
	d.drawn = barsName
	var names []string
	if !d.namesEachRow() {
		names = d.fillNames()
	}
	drawSwatches := d.legend(names, d.fillSwatch())
	low, high := d.extent()
	err := d.drawRows(rowPlot{
		groups: d.valueRows, thickness: d.barThickness(), marks: d.barMarks,
		scale: func(intervals int) scale { return d.scale(intervals).trimmed(low, high, 0.3) },
		end:   func(v Value) float64 { _, high := v.extent(); return high },
	})
	drawSwatches()
	return err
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
	for _, g := range f.groups {
		for _, b := range g.rows {
			y := f.Min.Y + b.centre
			if !b.value.Missing && b.value.Number != 0 {
				d.bar(b.look, b.value.Partial, f.x(0), y-thickness/2, barLength(f.xs, b.value.Number, f.Dx()), thickness)
			}
			_, high := b.value.extent()
			d.write(b.label, f.x(high)+valueGap, y-b.label.height/2, start)
		}
	}
	d.uprightZeroLine(f, thickness)
	for _, g := range f.groups {
		for _, b := range g.rows {
			if v := b.value; v.Interval && !v.Missing {
				d.whisker(f.x(v.Low), f.Min.Y+b.centre, f.x(v.High), f.Min.Y+b.centre, false)
			}
		}
	}
	d.paintWhiskers()
}
