package charts

import (
	"image"
	"slices"
)

// linesKind draws a line through the values of each series, and names it at its
// end if there is room. Where the plot is crowded, it keeps only the labels that have room.
var linesKind = Kind{
	Name: "lines", Whiskers: true, Positions: true, Mutes: true, Partial: hollow, Panels: true, maxSeries: 10,
	panelWidth: 155, draw: (*drawing).drawLines,
}

func (d *drawing) drawLines() {
	u, p := d.upright(d.scale), d.placeCategories()
	// Values stand at the points, unless several lines leave little room for them; they then follow the names.
	atPoints := len(d.Series) == 1 || !d.mutesSeries() && len(d.Series) == 2 && p.roomy(d.width*3/4-u.left)
	var ends []endLabel
	if len(d.Series) > 1 {
		ends = d.planEnds(&u, d.lineEnds(p, !atPoints))
	}
	if ends == nil {
		defer d.legend(d.seriesNames(), d.lineSwatch())()
		atPoints = !d.mutesSeries() || len(d.Series) == 1
	}
	d.paragraph(d.ValueTitle, quietText, 2)

	headroom, room := markerRadius+1, markerRadius+1
	if atPoints {
		_, values := setValues(d.seriesToScale(), (u.right-u.left)/2, d.valueOverDetail)
		_, high := d.extent()
		headroom += min(values.height, 2*d.leading) - u.above(high)
		room = max(min(values.width*3/4, (u.right-u.left)/8), 2*markerRadius)
	}
	ceiling := d.y
	f := d.drawCourse(d.planCourse(u, p), headroom, room)
	for _, s := range d.mutedFirst() {
		dash := d.looks[s]
		if ends != nil { // names and colours tell the lines apart, so dashes begin only where colours repeat
			dash /= colorCount
		}
		d.lineRuns(f, p, s, dashClass(dash))
	}
	var labelled map[point]bool
	if atPoints {
		labelled = d.labelPoints(f, p, image.Rect(f.Min.X, ceiling, min(d.width, f.Max.X+leaderLength), f.Max.Y))
	}
	d.writeEnds(f, d.writeEarlyEnds(f, p, ends))
	d.pointMarks(f, p, labelled)
}

// mutedFirst returns the indexes of the series in the order of painting.
func (d *drawing) mutedFirst() []int {
	var muted, others []int
	for s, series := range d.Series {
		if series.Muted {
			muted = append(muted, s)
		} else {
			others = append(others, s)
		}
	}
	return slices.Concat(muted, others)
}

// lineEnds returns the last point of each line that is to be named.
func (d *drawing) lineEnds(p coursePlaces, withValues bool) (ends []endLabel) {
	for s, series := range d.Series {
		for _, i := range slices.Backward(p.order) {
			if v := series.Values[i]; !v.Missing && !series.Muted {
				e := endLabel{series: s, name: series.Label, x: p.position[i], y: v.Number, ink: inkClass(d.looks[s])}
				if withValues {
					e.value = v.Label
				}
				ends = append(ends, e)
				break
			}
		}
	}
	return ends
}

// writeEarlyEnds names each line that ends inside the plot beside its last point, if there is room. It returns the
// ends that are still to be named.
func (d *drawing) writeEarlyEnds(f frame, p coursePlaces, ends []endLabel) []endLabel {
	if !slices.ContainsFunc(ends, f.endsEarly) {
		return ends
	}
	obstacles := d.lineObstacles(f, p)
	for _, t := range d.texts {
		obstacles.labels = append(obstacles.labels, t.box)
	}
	return slices.DeleteFunc(ends, func(e endLabel) bool {
		x, y, b := f.x(e.x), f.y(e.y), e.block
		const gap = markerRadius + 2
		for _, box := range []image.Rectangle{
			b.boxAt(x+gap, y-b.height/2, start),
			b.boxAt(x+gap, y, start), b.boxAt(x+gap, y-b.height, start),
			b.boxAt(x, y+gap, middle), b.boxAt(x, y-gap-b.height, middle),
			b.boxAt(x, y+gap, end), b.boxAt(x, y-gap-b.height, end),
		} {
			if f.endsEarly(e) && box.In(f.Rectangle) && !obstacles.blocks(box, e.series) {
				d.backdrop(box)
				d.writeIn(b, box)
				obstacles.labels = append(obstacles.labels, box)
				return true
			}
		}
		return false
	})
}

// lineRuns draws a line for each stretch of a series between missing values.
// The steps to and from a partial value are dotted.
func (d *drawing) lineRuns(f frame, p coursePlaces, s int, dash string) {
	values, stroke := d.Series[s].Values, strokeClass(d.looks[s])
	var xs, ys []float64
	class := ""
	flush := func() {
		if len(xs) > 1 {
			d.polyline(f, class, xs, ys)
		}
		xs, ys = xs[:0], ys[:0]
	}
	if f.Dx() < 3*len(p.order) { // a thick line would fill the gaps between its own turns
		stroke += " ic-fine"
	}
	whole, partial := "ic-line "+stroke+dash, "ic-line ic-dotted "+stroke
	for n := 1; n < len(p.order); n++ {
		from, to := p.order[n-1], p.order[n]
		if values[from].Missing || values[to].Missing {
			flush()
			continue
		}
		next := whole
		if values[from].Partial || values[to].Partial {
			next = partial
		}
		if next != class || len(xs) == 0 {
			flush()
			class, xs, ys = next, append(xs, p.position[from]), append(ys, values[from].Number)
		}
		xs, ys = append(xs, p.position[to]), append(ys, values[to].Number)
	}
	flush()
}

// pointMarks draws whiskers and markers. Where markers would run together,
// only the labelled points and the ends of each run have one. A muted line has
// them only where a point stands alone.
func (d *drawing) pointMarks(f frame, p coursePlaces, labelled map[point]bool) {
	for s, series := range d.Series {
		for i, v := range series.Values {
			if x := f.x(p.position[i]); v.Interval && !v.Missing && !series.Muted {
				d.whisker(x, f.y(v.Low), x, f.y(v.High), true)
			}
		}
		d.paint("ic-range "+strokeClass(d.looks[s]), 0)
	}
	roomy := f.Dx()/len(p.order) >= 4*markerRadius
	for _, s := range d.mutedFirst() {
		series := d.Series[s]
		absent := func(n int) bool { return n < 0 || n == len(p.order) || series.Values[p.order[n]].Missing }
		for n, i := range p.order {
			wanted := absent(n-1) && absent(n+1)
			if !series.Muted {
				wanted = absent(n-1) || absent(n+1) || roomy && !d.Categories[i].Muted || labelled[point{s, i}]
			}
			if v := series.Values[i]; wanted && !v.Missing {
				d.marker(d.looks[s], f.x(p.position[i]), f.y(v.Number), v.Partial)
			}
		}
	}
}
