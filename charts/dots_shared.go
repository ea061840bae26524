package charts

import (
	"cmp"
	"slices"
)

// This file draws the dots of several series on one line.

// seriesByValue returns the series that have a value in a category, the lowest first.
func (d *drawing) seriesByValue(category int) (ranked []int) {
	for s, series := range d.Series {
		if !series.Values[category].Missing {
			ranked = append(ranked, s)
		}
	}
	slices.SortStableFunc(ranked, func(a, b int) int {
		return cmp.Compare(d.Series[a].Values[category].Number, d.Series[b].Values[category].Number)
	})
	return ranked
}

// dotLabel sets a value without its detail, in the colour of its series.
func (d *drawing) dotLabel(series, category, limit int) block {
	v := d.Series[series].Values[category]
	b := d.valueOverDetail(Value{Label: v.Label, Missing: v.Missing}, limit)
	if !v.Missing {
		b.ink = inkClass(d.look(series, category))
	}
	return b
}

// sharedRows gives each category one row, which is labelled with its highest value.
func (d *drawing) sharedRows(_ []Series, labelLimit, valueLimit int) []rowGroup {
	groups := d.categoryRows(nil, labelLimit, valueLimit)
	for i := range groups {
		highest := 0
		if ranked := d.seriesByValue(i); ranked != nil {
			highest = ranked[len(ranked)-1]
		}
		groups[i].rows[0] = row{value: d.Series[highest].Values[i], label: d.dotLabel(highest, i, valueLimit)}
	}
	return groups
}

// roomForLowest returns the room before the plot that the labels of the lowest values need.
func (d *drawing) roomForLowest(values scale, width int) int {
	room := markerRadius
	for i := range d.Categories {
		if ranked := d.seriesByValue(i); len(ranked) > 1 {
			// No plot is likely to be shorter than half the width.
			before := values.offset(d.Series[ranked[0]].Values[i].Number, width/2)
			room = max(room, d.dotLabel(ranked[0], i, d.width).width+markerRadius+valueGap-before)
		}
	}
	return min(room, width/4)
}

// sharedMarks draws rows of several dots, with the lowest and the highest value at their ends.
func (d *drawing) sharedMarks(f rowFrame) {
	d.dotGuides(f)
	for _, g := range f.groups {
		ranked, r := d.seriesByValue(g.category), g.rows[0]
		y, to := f.Min.Y+r.centre, f.Min.X
		if ranked != nil {
			to = f.x(r.value.Number)
		}
		d.write(r.label, to+markerRadius+valueGap, y-r.label.height/2, start)
		if len(ranked) > 1 {
			from := f.x(d.Series[ranked[0]].Values[g.category].Number)
			label, right := d.dotLabel(ranked[0], g.category, d.width), from-markerRadius-valueGap
			if len(label.lines) == 1 && right-label.width >= f.labelsEnd {
				d.write(label, right, y-label.height/2, end)
			}
			d.segment(from, y, to, y)
		}
	}
	d.paint("ic-line "+strokeClass(mutedLook), 0)
	for _, muted := range []bool{true, false} {
		for _, g := range f.groups {
			d.sharedDots(f.frame, g, muted)
		}
	}
}

// sharedDots draws either the muted or the coloured dots of a row. A coloured dot that would hide the previous dot
// steps aside: up, down and back to the line by turns.
func (d *drawing) sharedDots(f frame, g rowGroup, muted bool) {
	previous, aside := -markerRadius, 0
	for _, s := range d.seriesByValue(g.category) {
		v, look := d.Series[s].Values[g.category], d.look(s, g.category)
		if (look == mutedLook) != muted {
			continue
		}
		x := f.x(v.Number)
		switch crowded := !muted && x-previous < markerRadius; {
		case crowded && aside == 0:
			aside = -markerRadius
		case crowded && aside < 0:
			aside = markerRadius
		default:
			aside = 0
		}
		d.marker(look, x, f.Min.Y+g.rows[0].centre+aside, v.Partial)
		previous = x
	}
}
