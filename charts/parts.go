package charts

// This file lays the series end to end, for stacked bars and areas.

// paintPart paints the pending path, with an edge that parts it from its neighbours.
func (c *canvas) paintPart(t tone) { c.paint("ic-parted "+t.fill, t.pattern) }

// partsLegend is a legend of the series that are not muted.
func (d *drawing) partsLegend(tones []tone) (drawSwatches func()) {
	var shown []tone
	for s, series := range d.Series {
		if !series.Muted {
			shown = append(shown, tones[s])
		}
	}
	return d.legend(d.seriesNames(), swatch{16, func(look, x, y int) {
		d.rectangle(x, y-7, 16, 14)
		d.paintPart(shown[look])
	}})
}

// A stretch is where one part lies in its stack.
type stretch struct{ from, to float64 }

// stack lays a category's values end to end: positive values upwards, and negative values downwards. With a Center,
// the stack is shifted so that the centre lies on zero.
func (c Chart) stack(category int) (parts []stretch, whole stretch) {
	for s, series := range c.Series {
		if v := series.Values[category]; !v.Missing {
			whole.from -= v.Number * min(max(c.Center-float64(s), 0), 1)
		}
	}
	whole.to = whole.from
	parts = make([]stretch, len(c.Series))
	for s, series := range c.Series {
		switch v := series.Values[category]; {
		case v.Missing:
			parts[s] = stretch{whole.to, whole.to}
		case v.Number < 0:
			parts[s] = stretch{whole.from + v.Number, whole.from}
			whole.from += v.Number
		default:
			parts[s] = stretch{whole.to, whole.to + v.Number}
			whole.to += v.Number
		}
	}
	return parts, whole
}

// stackExtent returns the ends of all the stacks, with zero between them.
func (d *drawing) stackExtent() (low, high float64) {
	for _, facet := range append([]Facet{{Series: d.Series}}, d.panels...) {
		for i := range d.Categories {
			_, whole := Chart{Series: facet.Series, Center: d.Center}.stack(i)
			low, high = min(low, whole.from), max(high, whole.to)
		}
	}
	return d.distinctEnds(low, high)
}

// stackScale returns a scale that holds all the stacks.
func (d *drawing) stackScale(intervals int) scale {
	low, high := d.stackExtent()
	s := d.axis().scale(low, high, intervals)
	for i, t := range s.ticks {
		if d.Center > 0 && t.value < 0 { // the parts before the centre are not negative
			s.ticks[i].label = d.axis().tick(-t.value).label
		}
	}
	return s
}
