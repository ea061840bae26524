package charts

import (
	"image"
	"slices"
	"strconv"
)

// A step is one command of a path.
type step struct {
	verb   byte // m, l, a or z, as in SVG; a is a clockwise half circle
	to     image.Point
	radius int // of a half circle
}

// The next functions add to the pending path, which paint then puts on a layer.

func (c *canvas) add(s step)      { c.pending = append(c.pending, s) }
func (c *canvas) moveTo(x, y int) { c.add(step{verb: 'm', to: image.Pt(x, y)}) }
func (c *canvas) lineTo(x, y int) { c.add(step{verb: 'l', to: image.Pt(x, y)}) }
func (c *canvas) closePath()      { c.add(step{verb: 'z'}) }

func (c *canvas) circle(x, y, radius int) {
	c.moveTo(x+radius, y)
	c.add(step{'a', image.Pt(x-radius, y), radius})
	c.add(step{'a', image.Pt(x+radius, y), radius})
	c.closePath()
}

// segment adds a straight line.
func (c *canvas) segment(x0, y0, x1, y1 int) {
	c.moveTo(x0, y0)
	c.lineTo(x1, y1)
}

// polygon adds a closed shape, given as offsets x, y, x, y… from a point.
func (c *canvas) polygon(x, y int, offsets ...int) {
	c.moveTo(x+offsets[0], y+offsets[1])
	for i := 2; i < len(offsets); i += 2 {
		c.lineTo(x+offsets[i], y+offsets[i+1])
	}
	c.closePath()
}

func (c *canvas) rectangle(x, y, width, height int) {
	c.polygon(x, y, 0, 0, width, 0, width, height, 0, height)
}

// moved returns a shifted copy of a path.
func moved(steps []step, by image.Point) []step {
	steps = slices.Clone(steps)
	for i, s := range steps {
		steps[i].to = s.to.Add(by)
	}
	return steps
}

// project maps a point of the layout to its place in the drawing. Unit is how many of its steps make a pixel.
func (c *canvas) project(p image.Point, unit int) image.Point {
	if c.rightToLeft {
		p.X = c.width*unit - p.X
	}
	return p.Add(image.Pt(c.margin, c.margin).Mul(unit))
}

// pathData writes steps with relative coordinates, which repeat from one mark
// to the next and so compress well.
func (c *canvas) pathData(steps []step, unit int) string {
	var data []byte
	command := func(verb byte, numbers ...int) { data = appendCommand(data, verb, unit, numbers) }
	var pen, origin image.Point
	for _, s := range steps {
		to := c.project(s.to, unit)
		by := to.Sub(pen)
		switch {
		case s.verb == 'z':
			data, to = append(data, 'z'), origin
		case s.verb == 'm':
			command('m', by.X, by.Y)
			origin = to
		case s.verb == 'a':
			sweep := 0
			if !c.rightToLeft {
				sweep = unit
			}
			command('a', s.radius, s.radius, 0, 0, sweep, by.X, by.Y)
		case by.Y == 0 && to.X == origin.X:
			command('H', to.X)
		case by.Y == 0:
			command('h', by.X)
		case by.X == 0:
			command('v', by.Y)
		default:
			command('l', by.X, by.Y)
		}
		pen = to
	}
	return string(data)
}

func appendCommand(data []byte, verb byte, unit int, numbers []int) []byte {
	data = append(data, verb)
	for i, n := range numbers {
		if n < 0 {
			data, n = append(data, '-'), -n
		} else if i > 0 {
			data = append(data, ' ')
		}
		if n >= unit || n == 0 {
			data = strconv.AppendInt(data, int64(n/unit), 10)
		}
		if n%unit != 0 {
			data = append(data, ".5"...)
		}
	}
	return data
}
