package charts

import (
	"fmt"
	"image"
	"slices"
)

const (
	narrowBelow = 480 // the width under which a drawing is laid out for a phone
	edge        = 1   // where a plot begins that has no labels beside it
	labelGap    = 10  // between a label and its bar or row
)

// A drawing is one Chart being laid out at one width, from the top down and
// from left to right. Only its canvas knows of mirroring.
type drawing struct {
	Chart
	*canvas
	y                       int    // the top of the space that is still free
	drawnKind               string // the name of the kind that is drawn
	looks                   []int  // of each series
	hasPartial, hasSections bool

	// panelSeries is nil except in a panel. There it holds the series of all the panels, which set the panel's scales.
	panelSeries []Series
	panels      []Facet // the same series, panel by panel
	lacksLegend bool
	mapClasses  classes // of a map, once its key is drawn
	plotBottom  int     // of an upright plot; 0 for any other
}

func newDrawing(c Chart, width, margin int) *drawing {
	hasPartial := c.hasValue(func(v Value) bool { return v.Partial })
	return &drawing{
		Chart: c, hasPartial: hasPartial, drawnKind: c.Kind, looks: seriesLooks(c.Series),
		hasSections: slices.ContainsFunc(c.Categories, func(category Category) bool { return category.Section != "" }),
		canvas: &canvas{typesetter: newTypesetter(c.Language, c.RightToLeft), width: width - 2*margin,
			margin: margin},
	}
}

// hasValue reports whether any value passes a test.
func (c Chart) hasValue(test func(Value) bool) bool {
	return slices.ContainsFunc(c.Series, func(s Series) bool { return slices.ContainsFunc(s.Values, test) })
}

func (d *drawing) narrow() bool { return d.size().X < narrowBelow }

// seriesToScale returns the series that the scales must hold.
func (d *drawing) seriesToScale() []Series {
	if d.panelSeries != nil {
		return d.panelSeries
	}
	return d.Series
}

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
	d.Panels = kind.Panels && (d.Panels || kind.Maps && len(d.Series) > 1)
	if kind.key != nil {
		kind.key(d)
	}
	if d.Panels || d.Facets != nil {
		d.drawPanels(kind)
	} else {
		kind.draw(d)
	}
	d.y += 10
	return d.err
}

// paragraph sets text across the drawing and leaves a gap below it.
func (d *drawing) paragraph(s string, r role, gap int) {
	if b := d.block(s, r, d.width); b.height > 0 {
		d.write(b, 0, d.y, start)
		d.y += b.height + gap
	}
}

// axisTitle sets text centred under the plot.
func (d *drawing) axisTitle(s string, f frame) {
	b := d.block(s, quietText, f.Dx())
	d.write(b, (f.Min.X+f.Max.X)/2, d.y, middle)
	d.y += b.height
}
