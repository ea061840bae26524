package charts

import (
	"cmp"
	"image"
	"slices"
	"strconv"
)

// A step is one command of a path.
type step struct {
	verb      byte // m, l, q, a or z, as in SVG
	to        image.Point
	shape     image.Point // the control point of q; the radii of a
	clockwise bool
}

// project maps a point of the layout to its place in the drawing.
func (c *canvas) project(p image.Point) image.Point {
	if c.rightToLeft {
		p.X = c.width - p.X
	}
	return p.Add(image.Pt(c.margin, c.margin))
}

// pathData writes steps with relative coordinates, which repeat from one mark
// to the next and so compress well.
func (c *canvas) pathData(steps []step) []byte {
	var data []byte
	var pen, origin image.Point
	for _, s := range steps {
		to := c.project(s.to)
		by := to.Sub(pen)
		switch {
		case s.verb == 'z':
			data, to = append(data, 'z'), origin
		case s.verb == 'm':
			data, origin = command(data, 'm', by.X, by.Y), to
		case s.verb == 'q':
			control := c.project(s.shape).Sub(pen)
			data = command(data, 'q', control.X, control.Y, by.X, by.Y)
		case s.verb == 'a':
			sweep := 0
			if s.clockwise != c.rightToLeft {
				sweep = 1
			}
			data = command(data, 'a', s.shape.X, s.shape.Y, 0, 0, sweep, by.X, by.Y)
		case by.Y == 0 && to.X == origin.X:
			data = command(data, 'H', to.X)
		case by.Y == 0:
			data = command(data, 'h', by.X)
		case by.X == 0:
			data = command(data, 'v', by.Y)
		default:
			data = command(data, 'l', by.X, by.Y)
		}
		pen = to
	}
	return data
}

func command(data []byte, verb byte, numbers ...int) []byte {
	data = append(data, verb)
	for i, n := range numbers {
		if i > 0 && n >= 0 {
			data = append(data, ' ')
		}
		data = strconv.AppendInt(data, int64(n), 10)
	}
	return data
}

// clearedGrid returns the grid lines with gaps where they would strike through
// text. A halo around the text would do the same in a browser, but editors
// paint it over the letters.
func (c *canvas) clearedGrid() []step {
	const shortest = 14 // a shorter remnant looks like a stray mark
	var steps []step
	for i := 0; i+1 < len(c.grid); i += 2 {
		// Swap the axes of a vertical line, to treat every line as horizontal.
		turn := func(p image.Point) image.Point { return p }
		if c.grid[i].to.X == c.grid[i+1].to.X {
			turn = func(p image.Point) image.Point { return image.Pt(p.Y, p.X) }
		}
		rule := image.Rectangle{turn(c.grid[i].to), turn(c.grid[i+1].to)}.Canon()
		from, y := rule.Min.X, rule.Min.Y
		gaps := []image.Rectangle{{rule.Max, rule.Max}}
		for _, t := range c.texts {
			ink := image.Rect(t.box.Min.X-2, t.at.Y-capHeight-3, t.box.Max.X+2, t.at.Y+4)
			gap := image.Rectangle{turn(ink.Min), turn(ink.Max)}
			if gap.Min.Y <= y && y <= gap.Max.Y && gap.Min.X < rule.Max.X {
				gaps = append(gaps, gap)
			}
		}
		slices.SortFunc(gaps, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
		for _, gap := range gaps {
			if gap.Min.X-from >= shortest {
				steps = append(steps,
					step{verb: 'm', to: turn(image.Pt(from, y))},
					step{verb: 'l', to: turn(image.Pt(gap.Min.X, y))})
			}
			from = max(from, gap.Max.X)
		}
	}
	return steps
}
