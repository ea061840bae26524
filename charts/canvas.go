package charts

import (
	"cmp"
	"image"
)

// An anchor says which part of a line stands at its x.
type anchor int

const (
	start anchor = iota
	middle
	end
)

// A canvas collects shapes and text in left-to-right coordinates.
type canvas struct {
	typesetter
	width  int // between the margins
	margin int // on every side

	pending []step   // the path being built
	grid    []step   // pairs of points, drawn under all else
	rules   []step   // zero lines: like grid, in a stronger colour
	layers  []*layer // in painting order
	texts   []placed

	err error // the first that go-chart gave; drawing.plot reports it
}

// A layer is all the shapes of one class, which become one path element.
type layer struct {
	class      string
	pattern    int // laid over the fill; 0 for none
	steps      []step
	halfPixels bool   // its steps count half pixels
	tip        string // the tooltip; a layer with a tip holds a single mark
}

// placed is a line of text with its position on the canvas.
type placed struct {
	line
	at     image.Point // on the baseline
	anchor anchor
	ink    string
	box    image.Rectangle // the room that it may take
}

// paint moves the pending path to the layer of a class, which goes on top if it is new.
func (c *canvas) paint(class string, pattern int) {
	for _, l := range c.layers {
		if l.class == class && l.pattern == pattern && l.tip == "" && !l.halfPixels {
			l.steps = append(l.steps, c.pending...)
			c.pending = nil
			return
		}
	}
	c.paintAlone(layer{class: class, pattern: pattern})
}

// paintAlone moves the pending path to a new layer, on top.
func (c *canvas) paintAlone(l layer) {
	if len(c.pending) > 0 {
		l.steps = c.pending
		c.layers = append(c.layers, &l)
		c.pending = nil
	}
}

// paste adds all that another canvas holds, with its corner at a point.
func (c *canvas) paste(other *canvas, at image.Point) {
	for _, l := range other.layers {
		c.pending = moved(l.steps, at.Mul(l.unit()))
		if l.halfPixels || l.tip != "" {
			c.paintAlone(*l)
		} else {
			c.paint(l.class, l.pattern)
		}
	}
	c.grid = append(c.grid, moved(other.grid, at)...)
	c.rules = append(c.rules, moved(other.rules, at)...)
	c.err = cmp.Or(c.err, other.err)
	for _, t := range other.texts {
		t.at, t.box = t.at.Add(at), t.box.Add(at)
		c.texts = append(c.texts, t)
	}
}

// unit is how many of a layer's steps make a pixel.
func (l *layer) unit() int {
	if l.halfPixels {
		return 2
	}
	return 1
}

// write places a block with its top at y.
func (c *canvas) write(b block, x, y int, a anchor) {
	for _, l := range b.lines {
		ascent, height := c.metrics(l.role)
		box := block{width: l.width, height: height}.boxAt(x, y, a)
		c.texts = append(c.texts, placed{line: l, at: image.Pt(x, y+ascent), anchor: a, ink: b.ink, box: box})
		y += height
	}
}

// writeIn writes a block so that it fills a box of its own size.
func (c *canvas) writeIn(b block, box image.Rectangle) {
	c.write(b, box.Min.X+b.width/2, box.Min.Y, middle)
}

// boxAt returns the room that a block takes with its anchor at x and its top at y.
func (b block) boxAt(x, y int, a anchor) image.Rectangle {
	x -= b.width * int(a) / 2
	return image.Rect(x, y, x+b.width, y+b.height)
}
