package charts

import (
	"fmt"
	"image"
	"io"

	"github.com/golang/freetype/truetype"
	chart "github.com/wcharczuk/go-chart/v2"
)

// narrowBelow is the width under which labels go above their bars.
const narrowBelow = 480

// A drawing is one Chart being laid out at one width, from the top down and
// from left to right. Only its canvas knows of mirroring.
type drawing struct {
	Chart
	*canvas
	y int // the top of the space that is still free
}

func newDrawing(c Chart, width, margin int) *drawing {
	return &drawing{Chart: c, canvas: &canvas{
		typesetter: newTypesetter(c.Language, c.RightToLeft),
		width:      width - 2*margin,
		margin:     margin,
	}}
}

func (d *drawing) narrow() bool { return d.size().X < narrowBelow }

// size is that of the drawing so far, with its margins.
func (d *drawing) size() image.Point { return image.Pt(d.width+2*d.margin, d.y+2*d.margin) }

// draw adds the plot and the stamp.
func (d *drawing) draw() error {
	if err := d.plot(); err != nil {
		return fmt.Errorf("chart %q: %w", d.ID, err)
	}
	d.stamp()
	return nil
}

// plot checks the chart and has its kind draw it. Without categories there is
// nothing to draw.
func (d *drawing) plot() error {
	kind, err := d.validate()
	if err != nil || len(d.Categories) == 0 {
		return err
	}
	err = kind.draw(d)
	d.y += 10
	return err
}

// paragraph sets text across the drawing and leaves a gap below it.
func (d *drawing) paragraph(s string, r role, gap int) {
	if b := d.block(s, r, d.width); b.height > 0 {
		d.write(b, 0, d.y, start)
		d.y += b.height + gap
	}
}

// axisTitle sets text centred under the plot.
func (d *drawing) axisTitle(s string, plot chart.Box) {
	b := d.block(s, quietText, plot.Width())
	d.write(b, (plot.Left+plot.Right)/2, d.y, middle)
	d.y += b.height
}

// graph returns a go-chart that lays out a plot and its axes within area.
// Both axes start hidden.
func (d *drawing) graph(area chart.Box, x, y chart.Range) chart.Chart {
	return chart.Chart{
		Width:  d.width,
		Height: area.Bottom,
		// Without a font go-chart would load its own, which is a data race.
		Font:           &truetype.Font{},
		Background:     chart.Style{Padding: chart.NewBox(area.Top, area.Left, d.width-area.Right, 0)},
		XAxis:          chart.XAxis{Style: chart.Hidden(), Range: x},
		YAxis:          chart.YAxis{Style: chart.Hidden(), Range: y},
		YAxisSecondary: chart.HideYAxis(),
	}
}

// render has go-chart draw on the canvas.
func (d *drawing) render(g chart.Chart) error {
	return g.Render(func(int, int) (chart.Renderer, error) { return d.canvas, nil }, io.Discard)
}

// A frame is the plot as go-chart laid it out.
type frame struct {
	chart.Box
	xs, ys chart.Range
}

func (f frame) x(value float64) int { return f.Left + f.xs.Translate(value) }
func (f frame) y(value float64) int { return f.Bottom - f.ys.Translate(value) }

// marks is a chart.Series for the shapes that go-chart has no series for.
type marks func(frame)

func (marks) GetName() string           { return "" }
func (marks) GetYAxis() chart.YAxisType { return chart.YAxisPrimary }
func (marks) GetStyle() chart.Style     { return chart.Style{} }
func (marks) Validate() error           { return nil }

func (m marks) Render(_ chart.Renderer, plot chart.Box, xs, ys chart.Range, _ chart.Style) {
	m(frame{plot, xs, ys})
}
