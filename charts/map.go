package charts

import (
	"image"
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"github.com/paulmach/orb/simplify"
)

// mapKind fills each category's shapes with the colour of its value's class. A
// shape that is too small to see gets a dot. The shapes are never mirrored.
var mapKind = Kind{
	Name: "map", MinGroups: 1, Mutes: true, Panels: true, Maps: true,
	panelWidth: 300, key: (*drawing).mapKey, draw: (*drawing).drawMap,
}

const (
	tallestMap      = 480
	mapInset        = 4 // holds a dot at the edge
	mostNamedPlaces = 40
	smallestArea    = 2.5 // in square pixels
)

// A place is a category on a map.
type place struct {
	name     string
	polygons orb.MultiPolygon // in half pixels
}

func (d *drawing) drawMap() {
	places, others, height := d.places()
	values := d.Series[0].Values
	for i, p := range places {
		if values[i].Missing {
			others = append(others, p.polygons...)
		}
	}
	d.outline(others)
	d.paintAlone(layer{class: "ic-shape " + noValueTone.fill, pattern: noValueTone.pattern, halfPixels: true})

	centres, small := map[int]image.Point{}, map[int]bool{}
	paint := func(i int, extra string) {
		class := d.mapClasses.of(values[i].Number).fill
		if d.look(0, i) == mutedLook {
			class = fillClass(mutedLook)
		}
		d.paintAlone(layer{class: "ic-shape " + class + extra, halfPixels: true, tip: tip(places[i].name, values[i])})
	}
	for i, p := range places {
		if p.polygons != nil && !values[i].Missing {
			centres[i], small[i] = centreOfLargest(p.polygons)
			d.outline(p.polygons)
			paint(i, "")
		}
	}
	speckRadius := 6 // in half pixels, of the dot that stands for a shape too small to see
	if d.narrow() {
		speckRadius = 4
	}
	for i := range places {
		if small[i] {
			d.circle(centres[i].X, centres[i].Y, speckRadius)
			paint(i, " ic-speck")
		}
	}
	if d.mutesCategories() {
		d.namePlaces(places, centres, image.Rect(0, d.y, d.width, d.y+height))
	} else if len(centres) <= mostNamedPlaces && !d.mutesSeries() {
		d.nameWithin(places, centres)
	}
	d.y += height
}

// places fits the shapes into the drawing. It returns each category's polygons, the polygons that have no category,
// and the map's height.
func (d *drawing) places() (places []place, others orb.MultiPolygon, height int) {
	places = make([]place, len(d.Categories))
	var all orb.MultiPolygon
	for _, s := range d.Shapes {
		all = append(all, s.Polygons...)
	}
	bound := all.Bound()
	size := orb.Point{max(bound.Max[0]-bound.Min[0], 1e-9), max(bound.Max[1]-bound.Min[1], 1e-9)}
	zoom := min(float64(d.width-2*mapInset)/size[0], float64(min(tallestMap, d.width*5/4))/size[1])
	height = round(size[1]*zoom) + 2*mapInset
	centre, east := bound.Center(), 1.0
	if d.RightToLeft { // the canvas will mirror it back
		east = -1
	}
	for _, s := range d.Shapes {
		polygons := s.Polygons.Clone()
		for _, polygon := range polygons {
			for _, ring := range polygon {
				for i, p := range ring {
					ring[i][0] = float64(d.width) + 2*east*(p[0]-centre[0])*zoom
					ring[i][1] = float64(2*d.y+height) - 2*(p[1]-centre[1])*zoom
				}
			}
		}
		if s.Category < 0 {
			others = append(others, polygons...)
		} else {
			places[s.Category] = place{s.Name, append(places[s.Category].polygons, polygons...)}
		}
	}
	return places, others, height
}

// outline adds polygons to the pending path, without the detail that would not show. Outer rings all turn one way and
// holes the other, so that the path's nonzero fill leaves holes open and covers the places where polygons overlap.
func (c *canvas) outline(polygons orb.MultiPolygon) {
	for _, polygon := range polygons {
		for i, ring := range polygon {
			ring = ring.Clone()
			if isHole := i > 0; len(ring) > 0 && isHole != (ring.Orientation() == c.holesTurn()) {
				ring.Reverse()
			}
			var corners []image.Point
			for _, p := range simplify.DouglasPeucker(0.6).Ring(ring) {
				at := image.Pt(round(p[0]), round(p[1]))
				if len(corners) == 0 || at != corners[len(corners)-1] && at != corners[0] {
					corners = append(corners, at)
				}
			}
			if len(corners) < 3 {
				continue
			}
			c.moveTo(corners[0].X, corners[0].Y)
			for _, at := range corners[1:] {
				c.lineTo(at.X, at.Y)
			}
			c.closePath()
		}
	}
}

// holesTurn is the direction of a hole's ring in the layout. A map has the same paths when the canvas mirrors it.
func (c *canvas) holesTurn() orb.Orientation {
	if c.rightToLeft {
		return orb.CW
	}
	return orb.CCW
}

// centreOfLargest returns the centre of the largest polygon, and whether even that is too small to see.
func centreOfLargest(polygons orb.MultiPolygon) (centre image.Point, small bool) {
	largest := -1.0
	for _, polygon := range polygons {
		at, area := planar.CentroidArea(polygon)
		if bound := polygon.Bound(); !bound.Contains(at) { // as it may for rings that cross themselves
			at = bound.Center()
		}
		if math.Abs(area) > largest {
			largest, centre = math.Abs(area), image.Pt(round(at[0]), round(at[1]))
		}
	}
	return centre, largest < 4*smallestArea
}
