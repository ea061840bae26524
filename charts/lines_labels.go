package charts

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A point is one value of a line.
type point struct{ series, category int }

// A pointLabel is a label that has found room.
type pointLabel struct {
	point
	block block
	box   image.Rectangle
}

// A labeller finds room for the value labels of a line chart.
type labeller struct {
	*drawing
	frame     frame
	plan      coursePlaces
	bounds    image.Rectangle // no label may leave it
	obstacles *obstacles
	spreads   []spread // by category
}

// A spread is the lowest and the highest value that the lines have at a category.
type spread struct{ low, high float64 }

// labelPoints writes the value labels that have room inside bounds, and says
// which did. Details are shown on every point or on none.
func (d *drawing) labelPoints(f frame, p coursePlaces, bounds image.Rectangle) map[point]bool {
	l := labeller{d, f, p, bounds, d.lineObstacles(f, p), d.spreads()}
	points := d.pointsToLabel(f, p)
	labels, all := l.placeLabels(points, true)
	if !all {
		l.obstacles.labels = nil
		labels, _ = l.placeLabels(points, false)
	}
	labelled := map[point]bool{}
	for _, label := range labels {
		labelled[label.point] = true
		if len(d.Series) > 1 && !d.Series[label.series].Values[label.category].Missing {
			label.block.ink = inkClass(d.looks[label.series])
		}
		d.writeIn(label.block, label.box)
	}
	return labelled
}

// pointsToLabel returns the points in order of interest: each line's last,
// first, highest and lowest, and then, unless the plot is crowded, the rest.
func (d *drawing) pointsToLabel(f frame, p coursePlaces) []point {
	const rest = 4
	var ranks [rest + 1][]point
	roomy, chosen := p.roomy(f.Dx()), d.mutesCategories()
	for s, series := range d.Series {
		notable := p.notable(f, series.Values)
		for _, i := range p.order {
			if d.Categories[i].Muted {
				continue
			}
			if rank := slices.Index(notable, i); rank >= 0 {
				ranks[rank] = append(ranks[rank], point{s, i})
			} else if roomy || chosen {
				ranks[rest] = append(ranks[rest], point{s, i})
			}
		}
	}
	return slices.Concat(ranks[:]...)
}

// notable returns the categories of a line's last, first, highest and lowest value.
func (p coursePlaces) notable(f frame, values []Value) []int {
	drawn := slices.DeleteFunc(slices.Clone(p.order), func(i int) bool { return values[i].Missing })
	if len(drawn) == 0 {
		return nil
	}
	first, last := drawn[0], drawn[len(drawn)-1]
	notable := []int{last, first}

	at := func(i int) image.Point { return image.Pt(f.x(p.position[i]), f.y(values[i].Number)) }
	near := image.Rect(-3*textSize, -3*textSize, 3*textSize, 3*textSize)
	byValue := func(a, b int) int { return cmp.Compare(values[a].Number, values[b].Number) }
	for _, i := range []int{slices.MaxFunc(drawn, byValue), slices.MinFunc(drawn, byValue)} {
		// An extreme next to an end would only repeat it.
		if !at(i).Sub(at(first)).In(near) && !at(i).Sub(at(last)).In(near) {
			notable = append(notable, i)
		}
	}
	return notable
}

// roomy reports whether a plot of some width has room for a label at every category.
func (p coursePlaces) roomy(width int) bool { return width/len(p.order) >= 3*textSize }

// markEnds returns the top and bottom of a point's marker and whisker. A missing
// value has its label on the zero line.
func (f frame) markEnds(v Value) (top, bottom int) {
	if v.Missing {
		return f.y(0) - markerRadius, f.y(0)
	}
	top, bottom = f.y(v.Number)-markerRadius, f.y(v.Number)+markerRadius
	if v.Interval {
		top, bottom = min(top, f.y(v.High)), max(bottom, f.y(v.Low))
	}
	return top, bottom
}

// placeLabels finds room for the labels of some points. With details, it gives up as soon
// as one label has no room. Without them, it leaves such labels out.
func (l *labeller) placeLabels(points []point, withDetails bool) (labels []pointLabel, ok bool) {
	for _, pt := range points {
		v := l.Series[pt.series].Values[pt.category]
		if !withDetails {
			v.Detail = ""
		}
		b := l.valueOverDetail(v, l.frame.Dx()/2)
		if box, found := l.place(pt, b); found {
			labels = append(labels, pointLabel{pt, b, box})
		} else if withDetails && b.height > 0 {
			return nil, false
		}
	}
	return labels, true
}

// place takes the first free spot for a point's label. A label that is empty
// or had to be split gets none.
func (l *labeller) place(pt point, b block) (image.Rectangle, bool) {
	if b.height == 0 || b.split {
		return image.Rectangle{}, false
	}
	for _, box := range l.spots(pt, b) {
		if !box.Empty() && box.In(l.bounds) && !l.obstacles.blocks(box, pt.series) {
			l.obstacles.labels = append(l.obstacles.labels, box)
			return box, true
		}
	}
	return image.Rectangle{}, false
}

// spots returns the places for a point's label, the best first: five above the
// point, one on each side, five below, and two higher up. For the lowest of several lines,
// those below come first, since there a label cannot be taken for another's.
func (l *labeller) spots(pt point, b block) (boxes [14]image.Rectangle) {
	v := l.Series[pt.series].Values[pt.category]
	x := l.frame.x(l.plan.position[pt.category])
	top, bottom := l.frame.markEnds(v)
	slack := (l.leading - 20) / 2 // white space in a tall line may overlap the marker
	best, worst := top-b.height+slack-1, bottom-slack+1
	if all := l.spreads[pt.category]; !v.Missing && v.Number == all.low && v.Number < all.high {
		best, worst = worst, best
	}
	for i, shift := range [...]int{0, -b.width / 4, b.width / 4, -b.width / 2, b.width / 2} {
		boxes[i] = b.boxAt(x+shift, best, middle)
		boxes[7+i] = b.boxAt(x+shift, worst, middle)
	}
	level := min((top+bottom-b.height)/2, l.frame.Max.Y-b.height)
	boxes[5] = b.boxAt(x+markerRadius+2, level, start)
	boxes[6] = b.boxAt(x-markerRadius-2, level, end)
	if !l.plan.roomy(l.frame.Dx()) { // where the few labels cannot be taken for those of other points
		for i := range 2 {
			boxes[12+i] = b.boxAt(min(x, l.bounds.Max.X-(b.width+1)/2), top-b.height+slack-7*(i+1), middle)
		}
	}
	return boxes
}

func (c Chart) spreads() []spread {
	spreads := slices.Repeat([]spread{{math.Inf(1), math.Inf(-1)}}, len(c.Categories))
	for _, s := range c.Series {
		for i, v := range s.Values {
			if !v.Missing {
				spreads[i] = spread{min(spreads[i].low, v.Number), max(spreads[i].high, v.Number)}
			}
		}
	}
	return spreads
}
