package charts

import (
	"image"
	"math/rand/v2"
	"slices"
)

// A stroke is a straight piece of the plot that a label must not cover. It
// never runs leftwards.
type stroke struct {
	from, to image.Point
	series   int
}

// crosses reports whether a stroke enters a box.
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

// obstacles holds what the labels of a line chart must keep clear of. The strokes are
// sorted into upright strips, so that a label is compared only with those near it.
type obstacles struct {
	typesetter
	left, stripWidth int
	strips           []strip
	labels           []image.Rectangle // no more than the plot has room for
}

// A strip lists the strokes that reach into it.
type strip struct {
	strokes []stroke
	// blockers are the strokes that have been in the way of a label that begins
	// in this strip. They are tried first. A few of them soon cover most of the
	// strip, so the number of searches through all the strokes depends on the
	// area of the plot and not on the number of labels.
	blockers []stroke
}

// lineObstacles collects the lines that are not muted, the whiskers and the width of every marker.
func (d *drawing) lineObstacles(f frame, p coursePlaces) *obstacles {
	const narrowestStrip = 32
	count := max(1, min(len(p.order), f.Dx()/narrowestStrip))
	o := &obstacles{typesetter: d.typesetter, left: f.Min.X, stripWidth: f.Dx()/count + 1, strips: make([]strip, count)}
	for s, series := range d.Series {
		if series.Muted && d.panelSeries == nil {
			continue
		}
		var previous image.Point
		joined := false
		for _, i := range p.order {
			v := series.Values[i]
			if v.Missing {
				joined = false
				continue
			}
			at := image.Pt(f.x(p.position[i]), f.y(v.Number))
			top, bottom := f.markEnds(v)
			o.addStroke(stroke{image.Pt(at.X, top), image.Pt(at.X, bottom), s})
			o.addStroke(stroke{image.Pt(at.X-markerRadius, at.Y), image.Pt(at.X+markerRadius, at.Y), s})
			if joined {
				o.addStroke(stroke{previous, at, s})
			}
			previous, joined = at, true
		}
	}
	// The order of the strokes decides only how soon a search ends. Mixed, those
	// that are in a label's way cannot all come last.
	r := rand.New(rand.NewPCG(0, 0))
	for _, s := range o.strips {
		r.Shuffle(len(s.strokes), func(i, j int) { s.strokes[i], s.strokes[j] = s.strokes[j], s.strokes[i] })
	}
	return o
}

// between returns the strips from one x to another. The outermost strips also
// stand for all that lies beyond them.
func (o *obstacles) between(left, right int) []strip {
	index := func(x int) int { return min(max((x-o.left)/o.stripWidth, 0), len(o.strips)-1) }
	return o.strips[index(left) : index(right)+1]
}

func (o *obstacles) addStroke(s stroke) {
	strips := o.between(s.from.X, s.to.X)
	for i := range strips {
		strips[i].strokes = append(strips[i].strokes, s)
	}
}

// blocks reports whether a label of a series may not stand in a box: the label would overlap another label, touch its
// own line, or come so near another line that it could be taken for that line's label.
func (o *obstacles) blocks(box image.Rectangle, series int) bool {
	letters := image.Rect(box.Min.X, box.Min.Y+o.ascent-capHeight-2, box.Max.X, box.Max.Y-o.leading+o.ascent+3)
	near := image.Rect(letters.Min.X, letters.Min.Y-5, letters.Max.X, letters.Max.Y+5)
	inTheWay := func(s stroke) bool { return s.crosses(near) && (s.series != series || s.crosses(letters)) }

	strips := o.between(box.Min.X, box.Max.X)
	first := &strips[0]
	if slices.ContainsFunc(first.blockers, inTheWay) || slices.ContainsFunc(o.labels, box.Overlaps) {
		return true
	}
	for _, s := range strips {
		if i := slices.IndexFunc(s.strokes, inTheWay); i >= 0 {
			first.blockers = append(first.blockers, s.strokes[i])
			return true
		}
	}
	return false
}
