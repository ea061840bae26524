package charts

import "image"

// This file lays out the kinds that have their categories down the side.

const (
	valueGap = 6  // between a mark and its value
	mostRows = 60 // about two screens
)

// A rowPlot is how a kind fills its rows.
type rowPlot struct {
	// groups makes the rows of some series, with their labels and values wrapped to the two limits.
	groups    func(series []Series, labelLimit, valueLimit int) []rowGroup
	thickness int
	scale     func(intervals int) scale
	end       func(Value) float64 // where a row's mark ends, and its value is written
	gap       int                 // between a mark and its value, added to valueGap
	// lead, if it is not nil, returns the room to leave before a plot of some width.
	lead  func(values scale, width int) int
	marks func(rowFrame)
}

// A rowFrame is a plot whose rows are laid out.
type rowFrame struct {
	frame
	groups     []rowGroup
	rows       []row // of all the groups
	labelsEnd  int   // the x from which the rows are free
	textInPlot bool  // labels or headings stand between the rows
}

// A rowGroup is the rows that share a label.
type rowGroup struct {
	category int
	heading  block // across the drawing, above the group
	apart    bool  // it leaves a gap after the previous group
	label    block
	rows     []row
}

// A row is one mark with its value label.
type row struct {
	value  Value
	label  block
	look   int
	centre int // from the top of the plot
}

func rowsOf(groups []rowGroup) (rows []row) {
	for _, g := range groups {
		rows = append(rows, g.rows...)
	}
	return rows
}

// namesEachRow reports whether a legend could not tell the series apart. Each
// row then has its series as a label, under a heading.
func (d *drawing) namesEachRow() bool {
	return len(d.Series) > colorCount || len(d.Series) > 1 && d.mutesSeries()
}

// valueRows gives each value a row.
func (d *drawing) valueRows(all []Series, labelLimit, valueLimit int) (groups []rowGroup) {
	named := d.namesEachRow()
	for i, category := range d.Categories {
		rows := make([]row, len(all))
		for s, series := range all {
			rows[s] = row{value: series.Values[i], label: d.valueLabel(series.Values[i], valueLimit)}
			if !named && s < len(d.Series) {
				rows[s].look = d.look(s, i)
			} else if series.Muted {
				rows[s].look = mutedLook
			}
		}
		if !named {
			groups = append(groups, d.categoryGroup(i, labelLimit, rows))
			continue
		}
		for s, series := range all {
			g := rowGroup{category: i, label: d.block(series.Label, labelText, labelLimit), rows: rows[s : s+1]}
			if s == 0 {
				g.heading, g.apart = d.block(category.Label, headingText, d.width), i > 0
			}
			groups = append(groups, g)
		}
	}
	return groups
}

// categoryRows gives each category one row, without a value of its own.
func (d *drawing) categoryRows(_ []Series, labelLimit, _ int) []rowGroup {
	groups := make([]rowGroup, len(d.Categories))
	for i := range groups {
		groups[i] = d.categoryGroup(i, labelLimit, make([]row, 1))
	}
	return groups
}

// categoryGroup labels a category's rows. The first of a section gets its heading, and a category outside the
// sections looks like one.
func (d *drawing) categoryGroup(i, labelLimit int, rows []row) rowGroup {
	g, category := rowGroup{category: i, rows: rows}, d.Categories[i]
	switch {
	case category.Section != "":
		g.label = d.block(category.Short, labelText, labelLimit)
		if i == 0 || d.Categories[i-1].Section != category.Section {
			g.heading, g.apart = d.block(category.Section, headingText, d.width), i > 0
		}
	case d.hasSections:
		g.label, g.apart = d.block(category.Label, headingText, labelLimit), i > 0 && d.Categories[i-1].Section != ""
	default:
		g.label = d.block(category.Label, labelText, labelLimit)
	}
	return g
}

// planRows returns the groups and the x at which the plot begins. Labels stand
// beside their rows, but in a narrow drawing they go above unless all are very
// short. The plot then begins at edge.
func (d *drawing) planRows(p rowPlot, series []Series) (groups []rowGroup, left int) {
	if d.narrow() {
		groups = p.groups(series, d.width, d.width*9/20)
	} else {
		groups = p.groups(series, d.width/3, d.width*3/10)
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

// drawRows draws the labels and the axis, and has the kind draw its marks.
func (d *drawing) drawRows(p rowPlot) {
	title := headingText
	if d.panelSeries != nil { // the panel's name, just above, is the heading
		title = quietText
	}
	d.paragraph(d.CategoryTitle, title, 4)
	groups, labelsEnd := d.planRows(p, d.Series)
	height := d.placeRows(groups, labelsEnd, p.thickness)
	fitted := groups
	if d.panelSeries != nil { // so that every panel's plot is as long
		fitted, _ = d.planRows(p, d.panelSeries)
	}
	values, left, span := d.rowScale(p, rowsOf(fitted), labelsEnd)

	// The first and last tick labels may reach beyond the plot.
	first, last := values.ticks[0], values.ticks[len(values.ticks)-1]
	area := image.Rect(left+min(0, values.offset(first.value, span)-measure(first.label, xTickText)/2), d.y,
		left+max(span, values.offset(last.value, span)+measure(last.label, xTickText)/2), d.y+height+bottomAxisHeight)
	f := d.drawGraph(graph{area: area, x: values, y: scale{high: 1}, bottomAxis: true})
	p.marks(rowFrame{f, groups, rowsOf(groups), labelsEnd, labelsEnd == edge || d.hasSections ||
		groups[0].heading.height > 0})
	d.y = area.Max.Y + d.leading - d.ascent
	d.axisTitle(d.ValueTitle, f)
}

// placeRows writes the groups' labels down the drawing, gives every row its
// centre and returns the height of the plot.
func (d *drawing) placeRows(groups []rowGroup, left, thickness int) int {
	pitch := thickness + 3
	y := 0
	for _, g := range groups {
		if g.apart {
			y += 10
		}
		d.write(g.heading, 0, d.y+y, start)
		y += g.heading.height

		height := 0
		for _, b := range g.rows {
			height += max(pitch, b.label.height)
		}
		gap := 12
		if left > edge && len(g.rows) == 1 && g.label.height <= d.leading {
			gap = max(0, pitch+5-height) // tall lines bring their own white space
		} else if left == edge && len(g.rows) == 1 {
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
		for i, b := range g.rows {
			g.rows[i].centre = top + max(pitch, b.label.height)/2
			top += max(pitch, b.label.height)
		}
	}
	return y
}

// rowScale returns the scale with the most ticks that have room, and the
// longest plot after the labels that leaves every value inside the drawing.
func (d *drawing) rowScale(p rowPlot, rows []row, labelsEnd int) (values scale, left, span int) {
	for intervals := 6; intervals >= 2; intervals-- {
		values, left = p.scale(intervals), labelsEnd
		if p.lead != nil {
			left += p.lead(values, d.width-left)
		}
		widest := values.widestTick()
		span = p.span(rows, values, d.width-left, widest/2+1)
		// The first label may be pushed inwards by half its width.
		if values.offset(values.ticks[1].value, span)-values.offset(values.ticks[0].value, span) >= widest*3/2+12 {
			return values, left, span
		}
	}
	values.unlabel()
	return values, left, p.span(rows, values, d.width-left, 1)
}

// span returns the longest plot that fits in room with its value labels.
func (p rowPlot) span(rows []row, values scale, room, overhang int) int {
	span := float64(room - overhang)
	for _, r := range rows {
		free := float64(room - valueGap - p.gap - r.label.width - 1)
		if reach := values.fraction(p.end(r.value)); reach*span > free {
			span = free / reach
		}
	}
	return int(span)
}

// uprightLine draws a line down the plot at a value, with gaps for labels and headings in its way.
func (d *drawing) uprightLine(f rowFrame, at float64, thickness int) {
	groups := f.groups
	if !f.textInPlot {
		d.segment(f.x(at), f.Min.Y, f.x(at), f.Max.Y)
		groups = nil
	}
	for _, g := range groups {
		first, last := g.rows[0].centre, g.rows[len(g.rows)-1].centre
		d.segment(f.x(at), f.Min.Y+first-thickness/2-2, f.x(at), f.Min.Y+last+thickness/2+2)
	}
	d.paint("ic-zero", 0)
}
