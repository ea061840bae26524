package charts

import (
	"io"
	"math"

	"github.com/golang/freetype/truetype"
	chart "github.com/wcharczuk/go-chart/v2"
	paint "github.com/wcharczuk/go-chart/v2/drawing"
)

// A renderer is the chart.Renderer through which go-chart draws on a canvas.
type renderer struct {
	canvas *canvas
	class  string // of whatever is drawn next
}

// Colours, strokes and fonts come from the style sheet by class, and text is
// never rotated, so these settings are ignored.

func (*renderer) SetDPI(float64)               {}
func (*renderer) SetStrokeColor(paint.Color)   {}
func (*renderer) SetFillColor(paint.Color)     {}
func (*renderer) SetStrokeWidth(float64)       {}
func (*renderer) SetStrokeDashArray([]float64) {}
func (*renderer) SetFont(*truetype.Font)       {}
func (*renderer) SetFontColor(paint.Color)     {}
func (*renderer) SetFontSize(float64)          {}
func (*renderer) SetTextRotation(float64)      {}
func (*renderer) ClearTextRotation()           {}

func (*renderer) GetDPI() float64            { return chart.DefaultDPI }
func (r *renderer) SetClassName(name string) { r.class = name }
func (r *renderer) ResetStyle()              { r.class = "" }

func (r *renderer) MoveTo(x, y int) { r.canvas.moveTo(x, y) }
func (r *renderer) LineTo(x, y int) { r.canvas.lineTo(x, y) }

// Of what go-chart draws, only grids and lines are kept. They have no curves, and are never closed.

func (*renderer) QuadCurveTo(_, _, _, _ int)         {}
func (*renderer) ArcTo(_, _ int, _, _, _, _ float64) {}
func (*renderer) Circle(float64, int, int)           {}
func (*renderer) Close()                             {}

// Stroke tells the parts of a plot apart by their class. Grid lines have none.
// The axis line and tick marks share the class of the tick labels, and are
// left out because the grid and the zero line do their job.
func (r *renderer) Stroke() {
	switch role(r.class) {
	case "":
		r.canvas.paintGrid()
	case xTickText, yTickText:
		r.canvas.pending = nil
	default:
		r.canvas.paint(r.class, 0)
	}
}

// Fill and FillStroke leave out go-chart's backgrounds, so that the page shows through.
func (r *renderer) Fill()       { r.canvas.pending = nil }
func (r *renderer) FillStroke() { r.Fill() }

func (r *renderer) MeasureText(s string) chart.Box {
	return chart.Box{Right: measure(s, role(r.class)), Bottom: capHeight}
}

// Text places a tick label. go-chart works out its left edge from the estimated
// width. The label is anchored at its tick instead, so that it stays aligned
// whatever its real width is.
func (r *renderer) Text(s string, x, baseline int) {
	class := role(r.class)
	b := r.canvas.block(s, class, math.MaxInt)
	a := start
	switch {
	case class == yTickText:
		x, a = x+b.width, end
	case x < 0:
		x = 0
	case class == xTickText:
		x, a = x+b.width/2, middle
	}
	r.canvas.write(b, x, baseline-r.canvas.ascent, a)
}

// Save writes nothing. go-chart calls it when the axes are done, but the marks
// and the stamp are still to come.
func (*renderer) Save(io.Writer) error { return nil }
