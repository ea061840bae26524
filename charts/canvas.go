package charts

import (
	"image"
	"slices"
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
	rules   []step   // the same, in a stronger colour
	layers  []*layer // in painting order
	texts   []placed
}

// A layer is all the shapes of one class, which become one path element.
type layer struct {
	class   string
	pattern int // laid over the fill; 0 for none
	steps   []step
	fine    bool   // its steps count half pixels
	tip     string // what a pointer shows over it; such a layer is one mark's own
}

// placed is a line of text with its position on the canvas.
type placed struct {
	line
	at     image.Point // on the baseline
	anchor anchor
	ink    string
	box    image.Rectangle // the room that it may take
}

// layer returns the layer of a class, adding it on top if it is new.
func (c *canvas) layer(class string, pattern int) *layer {
	i := slices.IndexFunc(c.layers, func(l *layer) bool { return l.class == class && l.pattern == pattern && l.tip == "" && !l.fine })
	if i < 0 {
		i = len(c.layers)
		c.layers = append(c.layers, &layer{class: class, pattern: pattern})
	}
	return c.layers[i]
}

// paint moves the pending path to a layer.
func (c *canvas) paint(class string, pattern int) {
	if len(c.pending) > 0 {
		l := c.layer(class, pattern)
		l.steps = push(l.steps, c.pending...)
		c.discardPath()
	}
}

// paintAlone moves the pending path to a new layer, on top.
func (c *canvas) paintAlone(l layer) {
	if len(c.pending) > 0 {
		l.steps = slices.Clone(c.pending)
		c.layers = push(c.layers, &l)
		c.discardPath()
	}
}

// paste adds all that another canvas holds, with its corner at a point.
func (c *canvas) paste(other *canvas, at image.Point) {
	for _, l := range other.layers {
		c.pending = moved(c.pending, l.steps, at.Mul(l.unit()))
		if l.fine || l.tip != "" {
			c.paintAlone(*l)
		} else {
			c.paint(l.class, l.pattern)
		}
	}
	c.grid, c.rules = moved(c.grid, other.grid, at), moved(c.rules, other.rules, at)
	for _, t := range other.texts {
		t.at, t.box = t.at.Add(at), t.box.Add(at)
		c.texts = push(c.texts, t)
	}
}

// unit is how many of a layer's steps make a pixel.
func (l *layer) unit() int {
	if l.fine {
		return 2
	}
	return 1
}

func (c *canvas) discardPath() { c.pending = c.pending[:0] }

// write places a block with its top at y.
func (c *canvas) write(b block, x, y int, a anchor) {
	for _, l := range b.lines {
		ascent, height := c.metrics(l.role)
		c.texts = push(c.texts, placed{
			line: l, at: image.Pt(x, y+ascent), anchor: a, ink: b.ink,
			box: boxAt(x, y, l.width, height, a),
		})
		y += height
	}
}

// writeIn writes a block so that it fills a box of its own size.
func (c *canvas) writeIn(b block, box image.Rectangle) {
	c.write(b, box.Min.X+b.width/2, box.Min.Y, middle)
}

func boxAt(x, y, width, height int, a anchor) image.Rectangle {
	x -= width * int(a) / 2
	return image.Rect(x, y, x+width, y+height)
}
