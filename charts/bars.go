package charts

import "image"

// barsKind draws a level bar for each value. It grows downwards until every
// label fits, so other kinds fall back to it.
var barsKind = Kind{Name: "bars", Colors: true, Whiskers: true, draw: (*drawing).drawBars}

const valueGap = 6 // between a bar and its value

// A barGroup is the bars that share a label.
type barGroup struct {
	heading block // across the drawing, above the group
	label   block
	bars    []barRow
}

// A barRow is one bar with its value label.
type barRow struct {
	value  Value
	label  block
	look   int
	centre int // from the top of the plot
}

// namesEachBar reports whether there are too many series to tell apart by a
// legend. Each bar then has its series as a label, under a heading.
func (c Chart) namesEachBar() bool { return len(c.Series) > colorCount }

func (d *drawing) barGroups(labelLimit, valueLimit int) []barGroup {
	groups := make([]barGroup, 0, len(d.Categories))
	for i, category := range d.Categories {
		bars := make([]barRow, len(d.Series))
		for s, series := range d.Series {
			bars[s] = barRow{value: series.Values[i], label: d.valueLabel(series.Values[i], valueLimit)}
			if !d.namesEachBar() {
				bars[s].look = d.look(s, i)
			}
		}
		if !d.namesEachBar() {
			groups = append(groups, barGroup{label: d.block(category.Label, labelText, labelLimit), bars: bars})
			continue
		}
		for s, series := range d.Series {
			g := barGroup{label: d.block(series.Label, labelText, labelLimit), bars: bars[s : s+1]}
			if s == 0 {
				g.heading = d.block(category.Label, headingText, d.width)
			}
			groups = push(groups, g)
		}
	}
	return groups
}

// planBars returns the groups and the x at which the plot begins. Labels stand
// beside their bars, but in a narrow drawing they go above unless all are very
// short. The plot then begins at edge.
func (d *drawing) planBars() (groups []barGroup, left int) {
	if d.narrow() {
		groups = d.barGroups(d.width, d.width*9/20)
	} else {
		groups = d.barGroups(d.width/3, d.width*3/10)
	}
	widest := 0
	for _, g := range groups {
		widest = max(widest, g.label.width)
	}
	if d.narrow() && widest > d.width/8 {
		return groups, edge
	}
	return groups, widest + labelGap
}

func (d *drawing) drawBars() error {
	var names []string
	if !d.namesEachBar() {
		names = d.fillNames()
	}
	drawSwatches := d.legend(names, d.fillSwatch())
	d.paragraph(d.CategoryTitle, headingText, 4)

	groups, left := d.planBars()
	height := d.stackBars(groups, left)
	values, span := d.barScale(groups, left)

	// The first and last tick labels reach half their width beyond the plot.
	overhang := func(t tick) int { return measure(t.label, xTickText) / 2 }
	area := image.Rect(left-overhang(values.ticks[0]), d.y,
		left+span+overhang(values.ticks[len(values.ticks)-1]), d.y+height+bottomAxisHeight)
	f, err := d.drawGraph(graph{area: area, x: values, y: scale{high: 1}, bottomAxis: true})
	if err != nil {
		return err
	}
	d.barMarks(f, groups, left == edge || d.namesEachBar())
	d.y = area.Max.Y + d.leading - d.ascent
	d.axisTitle(d.ValueTitle, f)
	drawSwatches()
	return nil
}

func (d *drawing) barThickness() int {
	if d.leading < 24 && (d.narrow() || len(d.Series) > 1 || len(d.Categories) > 24) {
		return 16
	}
	return 20
}

// stackBars writes the groups' labels down the drawing, gives every bar its
// centre and returns the height of the plot.
func (d *drawing) stackBars(groups []barGroup, left int) int {
	pitch := d.barThickness() + 3
	y := 0
	for n, g := range groups {
		if n > 0 && g.heading.height > 0 {
			y += 10
		}
		d.write(g.heading, 0, d.y+y, start)
		y += g.heading.height

		height := 0
		for _, b := range g.bars {
			height += max(pitch, b.label.height)
		}
		gap := 12
		if left > edge && len(g.bars) == 1 && g.label.height <= d.leading {
			gap = max(0, pitch+5-height) // tall lines bring their own white space
		} else if left == edge && len(g.bars) == 1 {
			gap = 8
		}
		top := y + gap/2
		if left == edge {
			d.write(g.label, 0, d.y+top, start)
			top += g.label.height
			y = top + height
		} else {
			full := max(height, g.label.height)
			d.write(g.label, left-labelGap, d.y+top+(full-g.label.height)/2, end)
			y = top + full
			top += (full - height) / 2
		}
		y += gap - gap/2
		for i, b := range g.bars {
			g.bars[i].centre = top + max(pitch, b.label.height)/2
			top += max(pitch, b.label.height)
		}
	}
	return y
}

// barScale returns the scale with the most ticks that have room, and the
// longest plot that leaves every value label inside the drawing.
func (d *drawing) barScale(groups []barGroup, left int) (values scale, span int) {
	for intervals := 6; intervals >= 2; intervals-- {
		values = d.scale(intervals)
		widest := values.widestTick()
		span = d.barSpan(groups, values, d.width-left, widest/2+1)
		// The first label may be pushed inwards by half its width.
		if span/(len(values.ticks)-1) >= widest*3/2+12 {
			return values, span
		}
	}
	values.unlabel()
	return values, d.barSpan(groups, values, d.width-left, 1)
}

// barSpan returns the longest plot that fits in room with its value labels.
func (d *drawing) barSpan(groups []barGroup, values scale, room, overhang int) int {
	span := float64(room - overhang)
	for _, g := range groups {
		for _, b := range g.bars {
			_, high := b.value.extent()
			free := float64(room - valueGap - b.label.width - 1)
			if reach := values.fraction(high); reach*span > free {
				span = free / reach
			}
		}
	}
	return int(span)
}

// barMarks draws the bars with their values, the zero line and whiskers. The
// value of a negative bar is written on the positive side of the zero line,
// where there is always room.
func (d *drawing) barMarks(f frame, groups []barGroup, textInPlot bool) {
	thickness := d.barThickness()
	for _, g := range groups {
		for _, b := range g.bars {
			y := f.Min.Y + b.centre
			if !b.value.Missing && b.value.Number != 0 {
				d.bar(b.look, f.x(0), y-thickness/2, barLength(f.xs, b.value.Number, f.Dx()), thickness)
			}
			_, high := b.value.extent()
			d.write(b.label, f.x(high)+valueGap, y-b.label.height/2, start)
		}
	}
	if textInPlot {
		// The zero line steps around the labels and headings in its way.
		for _, g := range groups {
			first, last := g.bars[0].centre, g.bars[len(g.bars)-1].centre
			d.segment(f.x(0), f.Min.Y+first-thickness/2-2, f.x(0), f.Min.Y+last+thickness/2+2)
		}
	} else {
		d.segment(f.x(0), f.Min.Y, f.x(0), f.Max.Y)
	}
	d.paint("ic-zero", 0)
	for _, g := range groups {
		for _, b := range g.bars {
			if v := b.value; v.Interval && !v.Missing {
				d.whisker(f.x(v.Low), f.Min.Y+b.centre, f.x(v.High), f.Min.Y+b.centre, false)
			}
		}
	}
	d.paintWhiskers()
}
