package charts

import (
	"cmp"
	"image"
	"slices"
)

// linesKind draws a line through the values of each series. Where the plot is
// crowded, it keeps only the labels that have room.
var linesKind = Kind{Name: "lines", Whiskers: true, Positions: true, draw: (*drawing).drawLines}

// A linePlan places the categories along the x axis.
type linePlan struct {
	order    []int     // the categories from left to right
	position []float64 // of each category, from 0 to 1
}

func (c Chart) planLines() linePlan {
	n := len(c.Categories)
	p := linePlan{order: make([]int, n), position: make([]float64, n)}
	for i, category := range c.Categories {
		p.order[i], p.position[i] = i, float64(i)
		if c.Numeric {
			p.position[i] = category.Position
		}
	}
	slices.SortFunc(p.order, func(a, b int) int { return cmp.Or(cmp.Compare(p.position[a], p.position[b]), a-b) })
	first, last := p.position[p.order[0]], p.position[p.order[n-1]]
	for i, x := range p.position {
		p.position[i] = 0.5
		if last > first {
			p.position[i] = (x - first) / (last - first)
		}
	}
	return p
}

func (d *drawing) drawLines() error {
	drawSwatches := d.legend(d.seriesNames(), d.lineSwatch())
	d.paragraph(d.ValueTitle, quietText, 2)
	u, p := d.upright(), d.planLines()
	plotWidth := d.width - u.left

	// Each name is wrapped to its share of the axis. If that is too narrow, the
	// names get more room, and nameCategories leaves some out.
	names, bounds := d.categoryLabels(d.Categories, max(plotWidth/len(p.order)-8, 2*textSize))
	if bounds.split || bounds.height > mostHeadLines*d.leading || plotWidth/len(p.order) < 4*textSize {
		names, bounds = d.categoryLabels(d.Categories, min(plotWidth/2-8, 150))
	}
	_, values := setValues(d.Series, plotWidth/2, d.stacked)

	// The first and last points stand in from the edges, so that their labels
	// can be centred on them.
	inset := min(max(bounds.width/2+1, min(values.width*3/4, plotWidth/8), 2*markerRadius), plotWidth/4)
	margin := float64(inset) / float64(plotWidth-2*inset)
	_, high := d.extent()
	headroom := min(values.height, 2*d.leading) + markerRadius + 1 - int((1-u.values.fraction(high))*float64(u.height))

	ceiling := d.y
	f, err := d.drawUpright(u, headroom, scale{low: -margin, high: 1 + margin})
	if err != nil {
		return err
	}
	d.levelZeroLine(f)
	d.nameCategories(f, p, names, bounds)
	d.lineRuns(f, p)
	labelled := d.labelPoints(f, p, image.Rect(f.Min.X, ceiling, f.Max.X, f.Max.Y))
	d.pointMarks(f, p, labelled)
	drawSwatches()
	return nil
}

// lineRuns draws a line for each stretch of a series between missing values.
func (d *drawing) lineRuns(f frame, p linePlan) {
	xs, ys := make([]float64, 0, len(p.order)), make([]float64, 0, len(p.order))
	for s, series := range d.Series {
		for n, i := range p.order {
			v := series.Values[i]
			if !v.Missing {
				xs, ys = append(xs, p.position[i]), append(ys, v.Number)
			}
			if v.Missing || n == len(p.order)-1 {
				if len(xs) > 1 {
					d.polyline(f, lineClass(s), xs, ys)
				}
				xs, ys = xs[:0], ys[:0]
			}
		}
	}
}

// pointMarks draws whiskers and markers. Where markers would run together,
// only the labelled points and the ends of each run have one.
func (d *drawing) pointMarks(f frame, p linePlan, labelled map[point]bool) {
	for s, series := range d.Series {
		for i, v := range series.Values {
			if x := f.x(p.position[i]); v.Interval && !v.Missing {
				d.whisker(x, f.y(v.Low), x, f.y(v.High), true)
			}
		}
		d.paint("ic-range "+strokeClass(s), 0)
	}
	roomy := f.Dx()/len(p.order) >= 4*markerRadius
	for s, series := range d.Series {
		absent := func(n int) bool { return n < 0 || n == len(p.order) || series.Values[p.order[n]].Missing }
		for n, i := range p.order {
			if !absent(n) && (roomy || labelled[point{s, i}] || absent(n-1) || absent(n+1)) {
				d.marker(s, f.x(p.position[i]), f.y(series.Values[i].Number))
			}
		}
	}
}
