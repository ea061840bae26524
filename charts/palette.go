package charts

import "strconv"

// A look is a place in the legend. It picks a colour, a pattern, a dash and a
// marker, each from a cycle of its own length. The lengths share few factors,
// so looks that repeat a colour differ in something else. chart.css has a class
// for each colour and dash.
const (
	colorCount   = 6
	patternCount = 7
	dashCount    = 4
	markerCount  = 5
)

// colored reports whether the categories have colours, rather than the series.
func (c Chart) colored() bool { return len(c.Series) == 1 && len(c.Colors) > 0 }

// look returns the place in the legend of a series' mark for a category.
func (c Chart) look(series, category int) int {
	if c.colored() {
		return c.Categories[category].Color
	}
	return series
}

func fillClass(look int) string   { return "ic-fill" + strconv.Itoa(look%colorCount) }
func strokeClass(look int) string { return "ic-stroke" + strconv.Itoa(look%colorCount) }
func inkClass(look int) string    { return "ic-ink" + strconv.Itoa(look%colorCount) }

func lineClass(look int) string {
	class := "ic-line " + strokeClass(look)
	if dash := look % dashCount; dash > 0 {
		class += " ic-dash" + strconv.Itoa(dash)
	}
	return class
}

// patternTile returns the side of a pattern's square and the strokes in it.
func patternTile(pattern int) (size int, path string) {
	switch pattern {
	case 1: // rising lines
		return 6, "M-1 4l5-5M2 7l5-5"
	case 2: // dots
		return 6, "M1.2 1.5h.6M4.2 4.5h.6"
	case 3: // falling lines
		return 6, "M-1 2l5 5M2-1l5 5"
	case 4: // upright lines
		return 5, "M2.5 0v5"
	case 5: // crossed lines
		return 8, "M0 0l8 8M8 0L0 8"
	}
	return 5, "M0 2.5h5" // level lines
}

// bar draws a filled rectangle; its width or height may be negative.
func (c *canvas) bar(look, x, y, width, height int) {
	c.rectangle(x, y, width, height)
	c.paint(fillClass(look), look%patternCount)
}

// markerRadius bounds every marker.
const markerRadius = 5

// marker draws a point of a line. The shapes come filled, then hollow.
func (c *canvas) marker(look, x, y int) {
	switch look % markerCount {
	case 0:
		c.circle(x, y, 4)
	case 1:
		c.rectangle(x-4, y-4, 8, 8)
	case 2:
		c.polygon(x, y, 0, -5, 5, 4, -5, 4)
	case 3:
		c.polygon(x, y, 0, -5, 5, 0, 0, 5, -5, 0)
	case 4:
		c.polygon(x, y, 0, 5, 5, -4, -5, -4)
	}
	if look/markerCount%2 == 0 {
		c.paint("ic-marker "+fillClass(look), 0)
	} else {
		c.paint("ic-hollow "+strokeClass(look), 0)
	}
}

// whiskerCap is half the length of the stroke that ends a whisker.
const whiskerCap = 4

// whisker adds a level or upright interval to the pending path.
func (c *canvas) whisker(x0, y0, x1, y1 int, upright bool) {
	dx, dy := 0, whiskerCap
	if upright {
		dx, dy = dy, dx
	}
	c.segment(x0-dx, y0-dy, x0+dx, y0+dy)
	c.segment(x0, y0, x1, y1)
	c.segment(x1-dx, y1-dy, x1+dx, y1+dy)
}

// paintWhiskers paints the pending path over a casing in the page's colour,
// which keeps it visible on a dark bar.
func (c *canvas) paintWhiskers() {
	steps := c.pending
	c.paint("ic-casing", 0)
	c.pending = steps
	c.paint("ic-whisker", 0)
}
