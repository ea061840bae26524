package charts

import (
	"image"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

// namePlaces writes the name and value of each place that is not muted.
func (d *drawing) namePlaces(places []place, centres map[int]image.Point, bounds image.Rectangle) {
	var named []int
	var dots []image.Point
	for i, category := range d.Categories {
		if centre, drawn := centres[i]; drawn && !category.Muted {
			named, dots = append(named, i), append(dots, centre.Div(2))
		}
	}
	n := namer{drawing: d, bounds: bounds, backed: true, least: 12}
	for k, i := range named {
		label := d.endBlock(endLabel{name: places[i].name, value: d.Series[0].Values[i].Label}, d.width/2)
		n.name(label, dots[k], dots, 72)
	}
}

// nameWithin writes the name of each place that has room for it, with its value if that fits too.
func (d *drawing) nameWithin(places []place, centres map[int]image.Point) {
	var taken []image.Rectangle
	for i, p := range places {
		centre, drawn := centres[i]
		if !drawn {
			continue
		}
		v := d.Series[0].Values[i]
		name := d.block(p.name, labelText, d.width)
		both := name
		both.addBelow(d.block(v.Label, valueText, d.width))
		for _, b := range []block{both, name} {
			if box, found := d.roomWithin(p, b, centre.Div(2), taken); found {
				b.ink = d.mapClasses.of(v.Number).ink
				d.writeIn(b, box)
				taken = append(taken, box)
				break
			}
		}
	}
}

// roomWithin finds room for a block on a place, at its centre or a little way off.
func (d *drawing) roomWithin(p place, b block, centre image.Point, taken []image.Rectangle) (image.Rectangle, bool) {
	for off := 0; off <= 18 && b.height > 0; off += 3 {
		for _, side := range sides {
			at := centre.Add(side.Mul(off))
			box := b.boxAt(at.X, at.Y-b.height/2, middle)
			inBounds := box.Min.Y >= d.y && box == d.inside(box)
			if inBounds && !slices.ContainsFunc(taken, box.Overlaps) && p.holds(d.letters(box)) {
				return box, true
			}
		}
	}
	return image.Rectangle{}, false
}

// holds reports whether a box lies on the place, by its corners and the middles of its sides.
func (p place) holds(box image.Rectangle) bool {
	for i := range 9 {
		at := orb.Point{float64(2*box.Min.X + i%3*box.Dx()), float64(2*box.Min.Y + i/3*box.Dy())}
		if !planar.MultiPolygonContains(p.polygons, at) {
			return false
		}
	}
	return true
}
