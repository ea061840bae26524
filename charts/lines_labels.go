package charts

import (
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

// A stroke is a straight piece of the plot that a label must not cover.
type stroke struct {
	from, to image.Point
	series   int
}

// labelPoints writes the value labels that have room inside bounds, and says
// which did. Details are shown on every point or on none.
func (d *drawing) labelPoints(f frame, p linePlan, bounds image.Rectangle) map[point]bool {
	points, strokes := d.pointsToLabel(f, p), d.strokes(f, p)
	limit := f.Dx() / 2
	labels, all := d.placeLabels(f, p, bounds, points, strokes, func(v Value) block { return d.stacked(v, limit) })
	if !all {
		labels, _ = d.placeLabels(f, p, bounds, points, strokes, func(v Value) block {
			v.Detail = ""
			return d.stacked(v, limit)
		})
	}
	labelled := make(map[point]bool, len(labels))
	for _, l := range labels {
		labelled[l.point] = true
		if len(d.Series) > 1 && !d.Series[l.series].Values[l.category].Missing {
			l.block.ink = inkClass(l.series)
		}
		d.write(l.block, l.box.Min.X+l.block.width/2, l.box.Min.Y, middle)
	}
	return labelled
}

// pointsToLabel returns the points in order of interest: each line's last,
// first, highest and lowest, and then, unless the plot is crowded, the rest.
func (d *drawing) pointsToLabel(f frame, p linePlan) []point {
	const rest = 4
	var ranks [rest + 1][]point
	roomy := f.Dx()/len(p.order) >= 3*textSize
	for s, series := range d.Series {
		first, last, highest, lowest := -1, -1, -1, -1
		for _, i := range p.order {
			v := series.Values[i]
			if v.Missing {
				continue
			}
			if first < 0 {
				first, highest, lowest = i, i, i
			}
			if v.Number > series.Values[highest].Number {
				highest = i
			}
			if v.Number < series.Values[lowest].Number {
				lowest = i
			}
			last = i
		}
		notable := []int{last, first}
		for _, i := range []int{highest, lowest} {
			// An extreme next to an end would only repeat it.
			near := func(end int) bool { return math.Abs(p.position[i]-p.position[end])*float64(f.Dx()) < 3*textSize }
			if i >= 0 && !near(first) && !near(last) {
				notable = append(notable, i)
			}
		}
		for _, i := range p.order {
			if rank := slices.Index(notable, i); rank >= 0 {
				ranks[rank] = append(ranks[rank], point{s, i})
			} else if roomy {
				ranks[rest] = append(ranks[rest], point{s, i})
			}
		}
	}
	return slices.Concat(ranks[:]...)
}

// strokes returns the lines, the whiskers and the width of every marker.
func (d *drawing) strokes(f frame, p linePlan) []stroke {
	var strokes []stroke
	for s, series := range d.Series {
		var previous image.Point
		joined := false
		for _, i := range p.order {
			v := series.Values[i]
			if v.Missing {
				joined = false
				continue
			}
			at := image.Pt(f.x(p.position[i]), f.y(v.Number))
			top, bottom := f.reach(v)
			strokes = append(strokes,
				stroke{image.Pt(at.X, top), image.Pt(at.X, bottom), s},
				stroke{image.Pt(at.X-markerRadius, at.Y), image.Pt(at.X+markerRadius, at.Y), s})
			if joined {
				strokes = append(strokes, stroke{previous, at, s})
			}
			previous, joined = at, true
		}
	}
	return strokes
}

// reach returns the top and bottom of a point's marker and whisker. A missing
// value has its label on the zero line.
func (f frame) reach(v Value) (top, bottom int) {
	if v.Missing {
		return f.y(0) - markerRadius, f.y(0)
	}
	top, bottom = f.y(v.Number)-markerRadius, f.y(v.Number)+markerRadius
	if v.Interval {
		top, bottom = min(top, f.y(v.High)), max(bottom, f.y(v.Low))
	}
	return top, bottom
}

// placeLabels gives each point in turn the first of its spots that is free, and
// reports whether all found one.
func (d *drawing) placeLabels(f frame, p linePlan, bounds image.Rectangle, points []point, strokes []stroke, set func(Value) block) (labels []pointLabel, all bool) {
	all = true
	for _, pt := range points {
		b := set(d.Series[pt.series].Values[pt.category])
		if b.height == 0 {
			continue
		}
		spots := d.spots(f, p, pt, b)
		i := slices.IndexFunc(spots, func(box image.Rectangle) bool {
			return box.In(bounds) &&
				!slices.ContainsFunc(labels, func(l pointLabel) bool { return l.box.Overlaps(box) }) &&
				!d.covers(box, pt.series, strokes)
		})
		if i >= 0 && !b.split {
			labels = append(labels, pointLabel{pt, b, spots[i]})
		} else {
			all = false
		}
	}
	return labels, all
}

// spots returns the places for a point's label, the best first: on its outer
// side, then beside it, then on its inner side.
func (d *drawing) spots(f frame, p linePlan, pt point, b block) []image.Rectangle {
	x := f.x(p.position[pt.category])
	top, bottom := f.reach(d.Series[pt.series].Values[pt.category])
	slack := (d.leading - 20) / 2 // white space in a tall line may overlap the marker
	outer, inner := top-b.height+slack-1, bottom-slack+1
	if d.lowerOfMany(pt) {
		outer, inner = inner, outer
	}
	row := func(y int) (boxes []image.Rectangle) {
		for _, shift := range []int{0, -b.width / 4, b.width / 4, -b.width / 2, b.width / 2} {
			boxes = append(boxes, boxAt(x+shift, y, b.width, b.height, middle))
		}
		return boxes
	}
	level := min((top+bottom-b.height)/2, f.Max.Y-b.height)
	beside := []image.Rectangle{
		boxAt(x+markerRadius+2, level, b.width, b.height, start),
		boxAt(x-markerRadius-2, level, b.width, b.height, end),
	}
	return slices.Concat(row(outer), beside, row(inner))
}

// covers reports whether the letters in a box would touch their own line, or
// come so near another that they could be taken for its label.
func (t typesetter) covers(box image.Rectangle, series int, strokes []stroke) bool {
	own := image.Rect(box.Min.X, box.Min.Y+t.ascent-capHeight-2, box.Max.X, box.Max.Y-t.leading+t.ascent+3)
	others := image.Rect(own.Min.X, own.Min.Y-5, own.Max.X, own.Max.Y+5)
	return slices.ContainsFunc(strokes, func(s stroke) bool {
		return s.crosses(others) && (s.series != series || s.crosses(own))
	})
}

// lowerOfMany reports whether other lines pass above a point and none below,
// so that a label under it cannot be taken for theirs.
func (c Chart) lowerOfMany(pt point) bool {
	own := c.Series[pt.series].Values[pt.category]
	above := false
	for _, s := range c.Series {
		if v := s.Values[pt.category]; !v.Missing {
			if v.Number < own.Number {
				return false
			}
			above = above || v.Number > own.Number
		}
	}
	return above && !own.Missing
}

// crosses reports whether a stroke, which never runs leftwards, enters a box.
func (s stroke) crosses(box image.Rectangle) bool {
	left, right := max(s.from.X, box.Min.X), min(s.to.X, box.Max.X)
	if left > right {
		return false
	}
	y0, y1 := s.from.Y, s.to.Y
	if run := s.to.X - s.from.X; run > 0 {
		rise := s.to.Y - s.from.Y
		y0, y1 = s.from.Y+rise*(left-s.from.X)/run, s.from.Y+rise*(right-s.from.X)/run
	}
	return min(y0, y1) < box.Max.Y && max(y0, y1) > box.Min.Y
}
