package charts

import (
	"image"
	"slices"
)

// stackedKind draws a level bar for each category, in a part for each series. A part's value is written on
// it if there is room. That of an outermost part may stand beside it, if the next part has its own value.
var stackedKind = Kind{
	Name: "stacked", MinGroups: 1, Stacks: true, Mutes: true, maxRows: mostRows, maxSeries: partCount,
	draw: (*drawing).drawStacked,
}

func (d *drawing) drawStacked() {
	tones, thickness := d.tones(), max(22, d.leading-3)
	defer d.partsLegend(tones)()
	low, high := d.stackExtent()
	d.drawRows(rowPlot{
		groups: d.categoryRows, thickness: thickness, end: func(Value) float64 { return 0 },
		// The scale is trimmed closely, since a longer bar has room for more values.
		scale: func(intervals int) scale { return d.stackScale(intervals).trimmed(low, high, 0.05) },
		marks: func(f rowFrame) {
			d.uprightLine(f, 0, thickness+2) // under the bars, so that it crosses no value
			for _, g := range f.groups {
				y := f.Min.Y + g.rows[0].centre
				d.stackedBar(f.frame, g.category, tones, y-thickness/2, thickness)
			}
		},
	})
}

func (d *drawing) stackedBar(f frame, category int, tones []tone, top, thickness int) {
	parts, whole := d.stack(category)
	level := top + (thickness-d.leading)/2
	var taken []image.Rectangle
	write := func(b block, x int, a anchor) bool {
		box := b.boxAt(x, level, a)
		outside := box.Min.X < f.Min.X || box.Max.X > d.width
		if len(b.lines) != 1 || outside || slices.ContainsFunc(taken, box.Overlaps) {
			return false
		}
		d.write(b, x, level, a)
		taken = append(taken, box)
		return true
	}
	type sliver struct {
		stretch
		label       block
		left, right int
	}
	var slivers []sliver // the parts that are too short for their values
	for s, part := range parts {
		v := d.Series[s].Values[category]
		if v.Missing || v.Number == 0 {
			continue
		}
		left := min(f.x(part.from), f.Max.X-1)
		right, label := max(f.x(part.to), left+1), d.block(v.Label, valueText, d.width)
		d.rectangle(left, top, right-left, thickness)
		d.paintPart(tones[s])
		if label.width+2 > right-left {
			slivers = append(slivers, sliver{part, label, left, right})
			continue
		}
		label.ink = tones[s].ink
		write(label, (left+right)/2, middle)
	}
	for _, s := range slivers {
		adjoins := func(other sliver) bool { return other.to == s.from || other.from == s.to }
		switch isLast, isFirst := s.to == whole.to && s.to > 0, s.from == whole.from && s.from < 0; {
		case !isLast && !isFirst, slices.ContainsFunc(slivers, adjoins): // the value could be taken for its neighbour's
		case isLast:
			write(s.label, s.right+4, start)
		default:
			write(s.label, s.left-4, end)
		}
	}
	if whole.from == whole.to { // there is no bar, so a value says why
		v := d.Series[0].Values[category]
		if label := d.block(v.Label, detailText, d.width); !write(label, f.x(0)+valueGap, start) {
			write(label, f.x(0)-valueGap, end)
		}
	}
}
