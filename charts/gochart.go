package charts

// This file and gochart_renderer.go are the only ones that know go-chart. It
// fits a plot and its tick labels into an area, and draws axes, grid and lines.

import (
	"cmp"
	"image"
	"io"

	"github.com/golang/freetype/truetype"
	chart "github.com/wcharczuk/go-chart/v2"
)

// bottomAxisHeight is the room that the tick labels take under a plot.
const bottomAxisHeight = chart.DefaultXAxisMargin + capHeight

// leftAxisWidth returns the room that a scale's tick labels take beside a plot.
func (c *canvas) leftAxisWidth(s scale) int {
	axis := yAxis(s)
	return -axis.Measure(&renderer{canvas: c}, chart.Box{}, axis.Range, chart.Style{}, chartTicks(s)).Left
}

// drawGraph draws a graph's axes and grid, and returns the frame for its marks.
func (c *canvas) drawGraph(g graph) frame {
	var found frameFinder
	layout := chart.Chart{
		Width:  c.width,
		Height: g.area.Max.Y,
		// Without a font go-chart would load its own, which is a data race.
		Font:           &truetype.Font{},
		Background:     chart.Style{Padding: chart.NewBox(g.area.Min.Y, g.area.Min.X, c.width-g.area.Max.X, 0)},
		XAxis:          xAxis(g.x),
		YAxis:          yAxis(g.y),
		YAxisSecondary: chart.HideYAxis(),
		Series:         []chart.Series{&found},
	}
	layout.XAxis.Style.Hidden, layout.YAxis.Style.Hidden = !g.bottomAxis, !g.leftAxis
	err := layout.Render(func(int, int) (chart.Renderer, error) { return &renderer{canvas: c}, nil }, io.Discard)
	c.err = cmp.Or(c.err, err)
	return frame{found.plot, g.x, g.y}
}

// polyline draws a line through points that are given on a frame's scales.
func (c *canvas) polyline(f frame, class string, xs, ys []float64) {
	line := chart.ContinuousSeries{XValues: xs, YValues: ys}
	// The class decides the look, but go-chart skips a line that has no colour
	// or no width.
	style := chart.Style{ClassName: class, StrokeColor: chart.ColorBlack, StrokeWidth: 1}
	plot := chart.NewBox(f.Min.Y, f.Min.X, f.Max.X, f.Max.Y)
	line.Render(&renderer{canvas: c}, plot, newRange(f.xs, f.Dx()), newRange(f.ys, f.Dy()), style)
}

func xAxis(s scale) chart.XAxis {
	return chart.XAxis{Range: newRange(s, 0), Style: chart.Style{ClassName: string(xTickText)}, GridLines: gridLines(s)}
}

func yAxis(s scale) chart.YAxis {
	return chart.YAxis{
		Range:     newRange(s, 0),
		AxisType:  chart.YAxisSecondary, // on the left
		Style:     chart.Style{ClassName: string(yTickText)},
		Zero:      chart.GridLine{Style: chart.Hidden()},
		GridLines: gridLines(s),
	}
}

// gridLines has a line for every tick but zero, where each kind draws a
// stronger one.
func gridLines(s scale) (lines []chart.GridLine) {
	for _, t := range s.ticks {
		if t.value != 0 {
			lines = append(lines, chart.GridLine{Value: t.value})
		}
	}
	return lines
}

func chartTicks(s scale) (ticks []chart.Tick) {
	for _, t := range s.ticks {
		ticks = append(ticks, chart.Tick{Value: t.value, Label: t.label})
	}
	return ticks
}

// A scaleRange is a scale as a chart.Range.
type scaleRange struct {
	chart.ContinuousRange
	scale scale
}

// newRange spreads a scale over a length in pixels. When go-chart lays out a
// plot, it sets the length itself.
func newRange(s scale, length int) *scaleRange {
	return &scaleRange{chart.ContinuousRange{Min: s.low, Max: s.high, Domain: length}, s}
}

// Translate rounds to the nearest pixel, where go-chart's own rounds up.
func (r *scaleRange) Translate(value float64) int { return r.scale.offset(value, r.Domain) }

// GetTicks makes go-chart use the scale's ticks instead of choosing its own.
func (r *scaleRange) GetTicks(chart.Renderer, chart.Style, chart.ValueFormatter) []chart.Tick {
	return chartTicks(r.scale)
}

// A frameFinder is a chart.Series that draws nothing and records where go-chart
// put the plot.
type frameFinder struct{ plot image.Rectangle }

func (*frameFinder) GetName() string           { return "" }
func (*frameFinder) GetYAxis() chart.YAxisType { return chart.YAxisPrimary }
func (*frameFinder) GetStyle() chart.Style     { return chart.Style{} }
func (*frameFinder) Validate() error           { return nil }

func (f *frameFinder) Render(_ chart.Renderer, plot chart.Box, _, _ chart.Range, _ chart.Style) {
	f.plot = image.Rect(plot.Left, plot.Top, plot.Right, plot.Bottom)
}
