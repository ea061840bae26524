package charts

import "image"

// A swatch draws the sample of a legend entry, centred on y.
type swatch struct {
	width int
	draw  func(look, x, y int)
}

func (d *drawing) fillSwatch() swatch {
	return swatch{16, func(look, x, y int) { d.bar(look, false, x, y-7, 16, 14) }}
}

func (d *drawing) lineSwatch() swatch {
	return swatch{36, func(look, x, y int) {
		d.segment(x+1, y, x+35, y)
		d.paint("ic-line "+strokeClass(look)+dashClass(look), 0)
		d.marker(look, x+18, y, false)
	}}
}

func (d *drawing) markerSwatch() swatch {
	return swatch{2 * markerRadius, func(look, x, y int) { d.marker(look, x+markerRadius, y, false) }}
}

// seriesNames returns the entries of a legend of the series, indexed by look. A lone series gets an entry only outside
// panels, and only if SeriesTitle shows that other series were possible.
func (d *drawing) seriesNames() (names []string) {
	if len(d.Series) == 1 && (d.SeriesTitle == "" || d.Series[0].Label == "" || d.panelSeries != nil) {
		return nil
	}
	for _, s := range d.Series {
		if !s.Muted {
			names = append(names, s.Label)
		}
	}
	return names
}

// fillNames returns the entries of a legend of bars or columns.
func (d *drawing) fillNames() []string {
	if d.colored() {
		return d.Colors
	}
	return d.seriesNames()
}

// legend flows its title and entries across the drawing. It returns a function
// that draws the swatches. Call that after the marks: a swatch shares a layer
// with its marks, and layers are painted in the order of their first use.
func (d *drawing) legend(names []string, s swatch) (drawSwatches func()) {
	return d.titledLegend(d.SeriesTitle, names, s)
}

func (d *drawing) titledLegend(heading string, names []string, s swatch) (drawSwatches func()) {
	const gap, between = 6, 14
	var samples []image.Point
	if len(names) > 0 && !d.lacksLegend {
		title := d.block(heading, headingText, d.width)
		d.write(title, 0, d.y, start)
		labels := make([]block, len(names))
		total := 0
		for i, name := range names {
			labels[i] = d.block(name, labelText, d.width-s.width-gap)
			total += between + s.width + gap + labels[i].width
		}
		x, rowHeight := 0, 0
		if title.width > 0 && title.width+total <= d.width {
			x, rowHeight = title.width+between, title.height
		} else {
			d.y += title.height
		}
		for _, label := range labels {
			if x > 0 && x+s.width+gap+label.width > d.width {
				d.y += rowHeight + 2
				x, rowHeight = 0, 0
			}
			samples = append(samples, image.Pt(x, d.y+d.leading/2))
			d.write(label, x+s.width+gap, d.y, start)
			x += s.width + gap + label.width + between
			rowHeight = max(rowHeight, label.height, d.leading)
		}
		d.y += rowHeight + 12
	}
	return func() {
		for look, at := range samples {
			s.draw(look, at.X, at.Y)
		}
	}
}
