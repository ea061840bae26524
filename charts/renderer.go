package charts

import (
	"image"
	"io"
	"math"

	"github.com/golang/freetype/truetype"
	chart "github.com/wcharczuk/go-chart/v2"
	paint "github.com/wcharczuk/go-chart/v2/drawing"
)

var _ chart.Renderer = (*canvas)(nil)

// Colours, strokes and fonts come from the style sheet by class, and text is
// never rotated, so the canvas has no use for these settings.

func (*canvas) SetDPI(float64)               {}
func (*canvas) SetStrokeColor(paint.Color)   {}
func (*canvas) SetFillColor(paint.Color)     {}
func (*canvas) SetStrokeWidth(float64)       {}
func (*canvas) SetStrokeDashArray([]float64) {}
func (*canvas) SetFont(*truetype.Font)       {}
func (*canvas) SetFontColor(paint.Color)     {}
func (*canvas) SetFontSize(float64)          {}
func (*canvas) SetTextRotation(float64)      {}
func (*canvas) ClearTextRotation()           {}

func (*canvas) GetDPI() float64            { return chart.DefaultDPI }
func (c *canvas) SetClassName(name string) { c.class = name }
func (c *canvas) ResetStyle()              { c.class = "" }

func (c *canvas) MoveTo(x, y int) { c.add(step{verb: 'm', to: image.Pt(x, y)}) }
func (c *canvas) LineTo(x, y int) { c.add(step{verb: 'l', to: image.Pt(x, y)}) }
func (c *canvas) Close()          { c.add(step{verb: 'z'}) }
func (c *canvas) add(s step)      { c.pending = append(c.pending, s) }

func (c *canvas) QuadCurveTo(cx, cy, x, y int) {
	c.add(step{verb: 'q', to: image.Pt(x, y), shape: image.Pt(cx, cy)})
}

// ArcTo draws in two halves, so that neither is SVG's "large" arc and a full
// turn does not end where it starts.
func (c *canvas) ArcTo(cx, cy int, rx, ry, from, delta float64) {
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

func (c *canvas) Circle(radius float64, x, y int) {
	c.MoveTo(x+round(radius), y)
	c.ArcTo(x, y, radius, radius, 0, 2*math.Pi)
	c.Close()
}

// Stroke sorts out what go-chart's axes draw. Grid lines come without a class.
// The axis line and tick marks share the class of the tick labels, and are
// left out because the grid and the zero line do their job.
func (c *canvas) Stroke() {
	switch role(c.class) {
	case "":
		c.grid = append(c.grid, c.pending...)
	case xTickText, yTickText:
	default:
		c.paint(c.class, 0)
	}
	c.pending = c.pending[:0]
}

// Fill leaves out go-chart's backgrounds, which have no class, so that the
// page shows through.
func (c *canvas) Fill() {
	if c.class != "" {
		c.paint(c.class, 0)
	}
	c.pending = c.pending[:0]
}

func (c *canvas) FillStroke() { c.Fill() }

func (c *canvas) MeasureText(s string) chart.Box {
	return chart.Box{Right: measure(s, role(c.class)), Bottom: capHeight}
}

// Text places a tick label. go-chart gives its left edge by the estimated
// width; anchoring it again keeps it aligned whatever its real width is.
func (c *canvas) Text(s string, x, baseline int) {
	r := role(c.class)
	b := c.block(s, r, math.MaxInt)
	a := start
	switch {
	case r == yTickText:
		x, a = x+b.width, end
	case x < 0:
		x = 0
	case r == xTickText:
		x, a = x+b.width/2, middle
	}
	c.write(b, x, baseline-c.ascent, a)
}

// Save writes nothing. go-chart calls it when the plot is done, but the stamp
// is still to come, and with it the height that the root element needs.
func (*canvas) Save(io.Writer) error { return nil }

func round(x float64) int { return int(math.Round(x)) }
