package charts

import "cmp"

// dotsKind draws a dot for each value, on an axis that need not start at zero. A category's
// dots lie on one line, or just under each other if they have intervals to keep apart.
var dotsKind = Kind{
	Name: "dots", Colors: true, Whiskers: true, Mutes: true, Partial: hollow, Panels: true, Effects: true,
	maxRows: mostRows, maxSeries: colorCount, panelWidth: 300, draw: (*drawing).drawDots,
}

const dotRow = 16 // the least height of a row

func (d *drawing) drawDots() {
	low, high := spanOf(d.seriesToScale(), Value.bounds)
	if d.Effects {
		low, high = min(cmp.Or(low, NoEffect(d.Log)), NoEffect(d.Log)), max(high, NoEffect(d.Log))
	}
	axis := d.axis()
	axis.Log = d.Effects && d.Log
	if !axis.Log {
		low, high = d.distinctEnds(low, high)
	}
	p := rowPlot{
		groups: d.valueRows, thickness: dotRow, marks: d.dotMarks,
		scale: func(intervals int) scale { return axis.scale(low, high, intervals) },
		lead:  func(scale, int) int { return markerRadius },
		end: func(v Value) float64 {
			switch _, end := v.bounds(); {
			case v.Missing:
				return low
			case d.Effects:
				return max(end, NoEffect(d.Log))
			default:
				return end
			}
		},
		gap: markerRadius,
	}
	shared := len(d.Series) > 1 && !d.hasValue(func(v Value) bool { return v.Interval })
	if shared {
		p.groups, p.lead, p.marks, p.thickness = d.sharedRows, d.roomForLowest, d.sharedMarks, dotRow+markerRadius
	}
	if shared || !d.namesEachRow() {
		defer d.legend(d.fillNames(), d.markerSwatch())()
	}
	d.drawRows(p)
}

// NoEffect is the value of a difference, or on a logarithmic axis of a ratio, that changes nothing.
func NoEffect(log bool) float64 {
	if log {
		return 1
	}
	return 0
}

// dotMarks draws rows of one dot each, with its interval and its value.
func (d *drawing) dotMarks(f rowFrame) {
	d.dotGuides(f)
	for _, r := range f.rows {
		y, end := f.Min.Y+r.centre, f.Min.X
		if low, high := r.value.bounds(); !r.value.Missing {
			end = f.x(high)
			if r.value.Interval {
				d.segment(f.x(low), y, end, y)
				d.paint("ic-line "+strokeClass(r.look), 0)
			}
		}
		if line := f.x(NoEffect(d.Log)); d.Effects && end < line && line < end+markerRadius+2*valueGap+r.label.width {
			end = line // which would strike the value through
		}
		d.write(r.label, end+markerRadius+valueGap, y-r.label.height/2, start)
	}
	for _, r := range f.rows {
		if !r.value.Missing {
			d.marker(r.look, f.x(r.value.Number), f.Min.Y+r.centre, r.value.Partial)
		}
	}
}

// dotGuides draws the line at zero or no effect if the axis has one, and lines that lead the eye:
// along a lone row, and between groups of several.
func (d *drawing) dotGuides(f rowFrame) {
	for n, g := range f.groups {
		if y := f.Min.Y + g.rows[0].centre; len(g.rows) == 1 {
			d.segment(f.Min.X, y, f.Max.X, y)
		} else if n > 0 && !f.textInPlot {
			above := f.groups[n-1].rows
			y = (y + f.Min.Y + above[len(above)-1].centre) / 2
			d.segment(0, y, f.Max.X, y)
		}
	}
	d.paintGrid()
	if d.Effects {
		f.textInPlot = f.labelsEnd == edge // a section's heading is short, and stands beside the plot
		d.uprightLine(f, NoEffect(d.Log), dotRow+4)
	} else if f.xs.low <= 0 && 0 <= f.xs.high {
		d.segment(f.x(0), f.Min.Y, f.x(0), f.Max.Y)
		d.paintRule()
	}
}
