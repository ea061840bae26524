package charts

import (
	"image"
	"slices"
)

const panelGap = 18

// drawPanels draws each series as a small chart under its name, in rows. All have
// the same scales, and are of the same kind: if one falls back to bars, all do.
func (d *drawing) drawPanels(kind Kind) {
	across := min(max((d.width+panelGap)/(kind.panelWidth+panelGap), 1), 3, len(d.Series))
	if len(d.Series) == 4 {
		across = min(across, 2)
	}
	width := (d.width+panelGap)/across - panelGap
	panels := make([]*drawing, len(d.Series))
	for s := range d.Series {
		panels[s] = d.panel(s, width)
		kind.draw(panels[s])
		if panels[s].drawnKind != d.drawnKind {
			d.drawnKind = barsName
			d.drawPanels(barsKind)
			return
		}
	}
	d.paragraph(d.ValueTitle, quietText, 2)
	for row := range slices.Chunk(panels, across) {
		if row[0] != panels[0] {
			d.y += panelGap
		}
		d.pastePanels(row)
	}
	if panels[0].plotBottom > 0 {
		d.axisTitle(d.CategoryTitle, frame{Rectangle: image.Rect(0, 0, d.width, 0)})
	}
}

// panel returns the drawing of one series. The title of its values is left to the whole.
func (d *drawing) panel(series, width int) *drawing {
	c := d.Chart
	c.Series, c.ValueTitle, c.Colors = d.Series[series:series+1], "", nil
	p := newDrawing(c, width, 0)
	p.panelSeries, p.drawnKind, p.mapClasses = d.Series, d.drawnKind, d.mapClasses
	return p
}

// pastePanels adds a row of panels under their names, with their plots level.
func (d *drawing) pastePanels(row []*drawing) {
	pitch, heads, bottom := row[0].width+panelGap, 0, 0
	for i, p := range row {
		name := d.block(p.Series[0].Label, headingText, p.width)
		d.write(name, i*pitch, d.y, start)
		heads, bottom = max(heads, name.height), max(bottom, p.plotBottom)
	}
	top := d.y + heads + 2
	for i, p := range row {
		at := image.Pt(i*pitch, top+bottom-p.plotBottom)
		d.paste(p.canvas, at)
		d.y = max(d.y, at.Y+p.y)
	}
}
