package charts

import (
	"image"
	"math"
	"strconv"
)

// A step is one command of a path.
type step struct {
	verb      byte // m, l, q, a or z, as in SVG
	to        image.Point
	shape     image.Point // the control point of q; the radii of a
	clockwise bool
}

// The next functions add to the pending path, which paint then puts on a layer.

func (c *canvas) add(s step)      { c.pending = push(c.pending, s) }
func (c *canvas) moveTo(x, y int) { c.add(step{verb: 'm', to: image.Pt(x, y)}) }
func (c *canvas) lineTo(x, y int) { c.add(step{verb: 'l', to: image.Pt(x, y)}) }
func (c *canvas) closePath()      { c.add(step{verb: 'z'}) }

// curveTo adds a quadratic curve with the control point cx, cy.
func (c *canvas) curveTo(cx, cy, x, y int) {
	c.add(step{verb: 'q', to: image.Pt(x, y), shape: image.Pt(cx, cy)})
}

// arc adds part of an ellipse around cx, cy; the angles are in radians. It is
// drawn in two halves, so that neither is SVG's "large" arc and a full turn
// does not end where it starts.
func (c *canvas) arc(cx, cy int, rx, ry, from, delta float64) {
	at := func(angle float64) image.Point {
		return image.Pt(cx+round(rx*math.Cos(angle)), cy+round(ry*math.Sin(angle)))
	}
	if n := len(c.pending); n == 0 {
		c.add(step{verb: 'm', to: at(from)})
	} else if c.pending[n-1].to != at(from) {
		c.add(step{verb: 'l', to: at(from)})
	}
	for _, angle := range []float64{from + delta/2, from + delta} {
		c.add(step{verb: 'a', to: at(angle), shape: image.Pt(round(rx), round(ry)), clockwise: delta > 0})
	}
}

func (c *canvas) circle(x, y int, radius float64) {
	c.moveTo(x+round(radius), y)
	c.arc(x, y, radius, radius, 0, 2*math.Pi)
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

// moved appends steps to a path, shifted.
func moved(path, steps []step, by image.Point) []step {
	for _, s := range steps {
		s.to = s.to.Add(by)
		if s.verb == 'q' {
			s.shape = s.shape.Add(by)
		}
		path = push(path, s)
	}
	return path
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
	command := func(data []byte, verb byte, numbers ...int) []byte { return appendCommand(data, verb, unit, numbers) }
	data := make([]byte, 0, 8*len(steps))
	var pen, origin image.Point
	for _, s := range steps {
		to := c.project(s.to, unit)
		by := to.Sub(pen)
		switch {
		case s.verb == 'z':
			data, to = append(data, 'z'), origin
		case s.verb == 'm':
			data, origin = command(data, 'm', by.X, by.Y), to
		case s.verb == 'q':
			control := c.project(s.shape, unit).Sub(pen)
			data = command(data, 'q', control.X, control.Y, by.X, by.Y)
		case s.verb == 'a':
			sweep := 0
			if s.clockwise != c.rightToLeft {
				sweep = unit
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
