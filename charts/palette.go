package charts

import (
	"slices"
	"strconv"
)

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

// mutedLook is the look of whatever is drawn in grey.
const mutedLook = -1

// seriesLooks numbers the series that are not muted.
func seriesLooks(series []Series) []int {
	looks, next := make([]int, len(series)), 0
	for i, s := range series {
		looks[i] = mutedLook
		if !s.Muted {
			looks[i], next = next, next+1
		}
	}
	return looks
}

// mutesSeries reports whether some series are grey, so that the rest stand out.
func (d *drawing) mutesSeries() bool { return slices.Contains(d.looks, mutedLook) }

// mutesCategories reports whether some categories are grey.
func (c Chart) mutesCategories() bool {
	return slices.ContainsFunc(c.Categories, func(category Category) bool { return category.Muted })
}

// look returns the place in the legend of a series' mark for a category.
func (d *drawing) look(series, category int) int {
	switch {
	case d.Categories[category].Muted:
		return mutedLook
	case d.colored():
		return d.Categories[category].Color
	}
	return d.looks[series]
}

// colorClass names the class that gives a look its colour as a fill, stroke or ink.
func colorClass(use string, look int) string {
	if look == mutedLook {
		return "ic-" + use + "-muted"
	}
	return "ic-" + use + strconv.Itoa(look%colorCount)
}

func fillClass(look int) string   { return colorClass("fill", look) }
func strokeClass(look int) string { return colorClass("stroke", look) }
func inkClass(look int) string    { return colorClass("ink", look) }

// dashClass is the class to add to a line's, for one of the dashes. The first is solid.
func dashClass(dash int) string {
	if dash%dashCount <= 0 {
		return ""
	}
	return " ic-dash" + strconv.Itoa(dash%dashCount)
}

// patternTiles has the side of each pattern's square, and the strokes in the square. Pattern 0 is none.
var patternTiles = [patternCount]struct {
	size int
	path string
}{
	1: {6, "M-1 4l5-5M2 7l5-5"},      // rising lines
	2: {6, "M1.2 1.5h.6M4.2 4.5h.6"}, // dots
	3: {6, "M-1 2l5 5M2-1l5 5"},      // falling lines
	4: {5, "M2.5 0v5"},               // upright lines
	5: {8, "M0 0l8 8M8 0L0 8"},       // crossed lines
	6: {5, "M0 2.5h5"},               // level lines
}

// bar draws a filled rectangle, which is pale for a partial value; its width or height may be negative.
func (c *canvas) bar(look int, partial bool, x, y, width, height int) {
	class := fillClass(look)
	if partial {
		class = "ic-pale " + class + " " + strokeClass(look)
	}
	c.rectangle(x, y, width, height)
	c.paint(class, max(look, 0)%patternCount)
}

// markerRadius bounds every marker.
const markerRadius = 5

// isHollow reports whether a marker is drawn as an outline. In a chart with partial values, only those are hollow. In
// any other, the shapes come filled for the first five looks and hollow for the next five.
func (d *drawing) isHollow(look int, partial bool) bool {
	return partial || !d.hasPartial && look/markerCount%2 == 1
}

func (d *drawing) marker(look, x, y int, partial bool) {
	d.markerShape(look, x, y)
	if d.isHollow(look, partial) {
		d.paint("ic-hollow "+strokeClass(look), 0)
	} else {
		d.paint("ic-marker "+fillClass(look), 0)
	}
}

func (c *canvas) markerShape(look, x, y int) {
	switch look % markerCount {
	case 1:
		c.rectangle(x-4, y-4, 8, 8)
	case 2:
		c.polygon(x, y, 0, -5, 5, 4, -5, 4)
	case 3:
		c.polygon(x, y, 0, -5, 5, 0, 0, 5, -5, 0)
	case 4:
		c.polygon(x, y, 0, 5, 5, -4, -5, -4)
	default:
		c.circle(x, y, 4)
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
	steps := slices.Clone(c.pending)
	c.paint("ic-casing", 0)
	c.pending = steps
	c.paint("ic-whisker", 0)
}
