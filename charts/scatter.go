package charts

import (
	"cmp"
	"image"
	"slices"
)

// scatterKind draws a dot for each value, at its Number up and its Across along.
// It names the dots that are not muted or, if none is, those that stand apart.
var scatterKind = Kind{
	Name: "scatter", MinGroups: 1, Colors: true, Mutes: true, Partial: hollow, Panels: true, Scatters: true,
	maxSeries: 2 * markerCount, panelWidth: 300, draw: (*drawing).drawScatter,
}

// A dot is a value of a scatter plot, in its place.
type dot struct {
	point
	at   image.Point
	look int
}

func (d *drawing) drawScatter() {
	defer d.legend(d.fillNames(), d.markerSwatch())()
	d.paragraph(d.ValueTitle, quietText, 2)
	up := d.axis()
	up.Log = d.Log
	u := d.upright(d.scatterScale(up, func(v Value) float64 { return v.Number }))
	u.height, u.right = u.height*7/5, d.width-markerRadius
	across, labels := d.acrossScale(u)
	ceiling := d.y
	f := d.drawUpright(u, 0, across)
	for _, t := range across.ticks {
		d.segment(f.x(t.value), f.Min.Y, f.x(t.value), f.Max.Y)
	}
	d.paintGrid()
	if f.ys.low <= 0 && 0 <= f.ys.high {
		d.segment(f.Min.X, f.y(0), f.Max.X, f.y(0))
		d.paintRule()
	}
	notches, _ := d.fitNotches(labels, f.x, d.below(f), xTickText)
	d.writeNotches(f, notches)
	d.axisTitle(d.Across.Title, f)

	dots := d.scatterDots(f)
	for _, dot := range dots {
		v := d.Series[dot.series].Values[dot.category]
		class := "ic-dot " + fillClass(dot.look)
		if d.isHollow(dot.look, v.Partial) {
			class = "ic-hollow " + strokeClass(dot.look)
		}
		d.markerShape(dot.look, dot.at.X, dot.at.Y)
		d.paintAlone(layer{class: class, tip: tip(d.Categories[dot.category].Label, v)})
	}
	if !d.Unnamed || d.mutesCategories() {
		d.nameDots(dots, image.Rect(f.Min.X, ceiling, d.width, f.Max.Y))
	}
}

// scatterScale returns the scales that hold one coordinate of every dot.
func (d *drawing) scatterScale(a Axis, coordinate func(Value) float64) func(intervals int) scale {
	low, high := spanOf(d.seriesToScale(), func(v Value) (float64, float64) { return coordinate(v), coordinate(v) })
	if !a.Log {
		low, high = d.distinctEnds(low, high)
	} else if high == 0 { // there is no dot
		low, high = 1, 1
	}
	return func(intervals int) scale { return a.scale(low, high, intervals+1) }
}

// acrossScale returns the level scale with the most ticks that have room, and their labels.
func (d *drawing) acrossScale(u upright) (s scale, labels Ruler) {
	scaleWith := d.scatterScale(d.Across, func(v Value) float64 { return v.Across })
	for intervals := 7; intervals >= 1; intervals-- {
		s, labels = scaleWith(intervals), nil
		for _, t := range s.ticks {
			labels = append(labels, Notch{Position: t.value, Label: t.label})
		}
		x := func(value float64) int { return u.left + s.offset(value, u.right-u.left) }
		if _, fit := d.fitNotches(labels, x, 0, xTickText); fit {
			break
		}
	}
	return s, labels
}

// scatterDots places the dots, the muted ones first.
func (d *drawing) scatterDots(f frame) (dots []dot) {
	for s, series := range d.Series {
		for i, v := range series.Values {
			if !v.Missing {
				dots = append(dots, dot{point{s, i}, image.Pt(f.x(v.Across), f.y(v.Number)), d.look(s, i)})
			}
		}
	}
	slices.SortStableFunc(dots, func(a, b dot) int { return cmp.Compare(min(a.look, 0), min(b.look, 0)) })
	return dots
}

// nameDots names as many dots as a reader can take in, from the edge of the cloud inwards. If only a few dots are in
// colour, each of them is named, on a leader if need be.
func (d *drawing) nameDots(dots []dot, bounds image.Rectangle) {
	const few, mostTried = 15, 200
	var all, coloured []image.Point
	var centre image.Point
	for _, dot := range dots {
		all, centre = append(all, dot.at), centre.Add(dot.at)
		if dot.look != mutedLook {
			coloured = append(coloured, dot.at)
		}
	}
	centre = centre.Div(max(len(dots), 1))
	distance := func(a, b image.Point) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }
	wanted := slices.Clone(dots[len(dots)-len(coloured):])
	slices.SortStableFunc(wanted, func(a, b dot) int { return distance(b.at, centre) - distance(a.at, centre) })
	each := len(wanted) <= few || d.mutesCategories()

	n := namer{drawing: d, bounds: bounds}
	for _, dot := range wanted[:min(len(wanted), mostTried)] {
		b := d.block(d.Categories[dot.category].Label, labelText, bounds.Dx()/2)
		beside := func(other image.Point) bool { return other != dot.at && distance(other, dot.at) < 9*9 }
		var named bool
		if each {
			named = n.name(b, dot.at, all, 24) || n.name(b, dot.at, coloured, 72)
		} else if len(n.taken) < bounds.Dx()/28 && !slices.ContainsFunc(all, beside) {
			named = n.name(b, dot.at, all, 0)
		}
		if named {
			d.markerShape(dot.look, dot.at.X, dot.at.Y)
			d.paint("ic-pointer", 0)
		}
	}
}
