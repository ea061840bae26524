package charts

import (
	"image"
	"math"
)

// A graph describes a plot before it is laid out. A kind passes one to
// drawGraph, and draws its marks in the frame that comes back.
type graph struct {
	area image.Rectangle // holds the plot and its tick labels
	x, y scale

	// An axis that is shown has a label and a grid line for each tick.
	bottomAxis, leftAxis bool
}

// A frame is the place of a plot on the canvas, with the scales along its sides.
type frame struct {
	image.Rectangle
	xs, ys scale
}

// x and y return the place of a value on the canvas.
func (f frame) x(value float64) int { return f.Min.X + f.xs.offset(value, f.Dx()) }
func (f frame) y(value float64) int { return f.Max.Y - f.ys.offset(value, f.Dy()) }

// barLength returns the pixels from zero to a value other than zero, on a scale that is spread over a length. The
// result is never 0, so that a small value does not look like none.
func barLength(s scale, value float64, length int) int {
	n := s.offset(value, length) - s.offset(0, length)
	if n == 0 {
		return int(math.Copysign(1, value))
	}
	return n
}
