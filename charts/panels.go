package charts

import (
	"image"
	"slices"
)

const panelGap = 18

// facets returns the small charts: the Facets, or else one for each series.
func (c Chart) facets() []Facet {
	facets := slices.Clone(c.Facets)
	for s := 0; c.Facets == nil && s < len(c.Series); s++ {
		facets = append(facets, Facet{c.Series[s].Label, c.Series[s : s+1]})
	}
	return facets
}

// allSeries returns the series of all the small charts.
func (c Chart) allSeries() (all []Series) {
	for _, f := range c.facets() {
		all = append(all, f.Series...)
	}
	return all
}

// drawPanels draws the small charts under their names, in rows. All have
// the same scales, and are of the same kind: if one falls back to bars, all do.
func (d *drawing) drawPanels(kind Kind) {
	facets, series := d.facets(), d.allSeries()
	across := min(max((d.width+panelGap)/(kind.panelWidth+panelGap), 1), 3, len(facets))
	if d.Facets != nil {
		across = 1
	} else if len(facets) == 4 {
		across = min(across, 2)
	}
	panels := make([]*drawing, len(facets))
	for i, facet := range facets {
		c := d.Chart
		c.Title, c.Series, c.ValueTitle, c.Colors, c.Facets = facet.Label, facet.Series, "", nil, nil
		p := newDrawing(c, (d.width+panelGap)/across-panelGap, 0)
		p.lacksLegend = i > 0 && d.Facets != nil // the first has it for all
		p.panels, p.panelSeries, p.drawnKind, p.mapClasses = facets, series, d.drawnKind, d.mapClasses
		kind.draw(p)
		if p.drawnKind != d.drawnKind {
			d.drawnKind = barsName
			d.drawPanels(barsKind)
			return
		}
		panels[i] = p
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

// pastePanels adds a row of panels under their names, with their plots level.
func (d *drawing) pastePanels(row []*drawing) {
	pitch, heads, bottom := row[0].width+panelGap, 0, 0
	for i, p := range row {
		name := d.block(p.Title, headingText, p.width)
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
