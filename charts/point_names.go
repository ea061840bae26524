package charts

import (
	"image"
	"slices"
)

// sides are the ways from a point to its name, the best first.
var sides = [...]image.Point{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}

// A namer writes names beside the points of a scatter plot or map.
type namer struct {
	*drawing
	bounds image.Rectangle // no name may leave it
	backed bool            // names are written on the page's colour, since a map may have any colour under them
	least  int             // the shortest leader; with 0, a name may stand right beside its point
	taken  []image.Rectangle
}

// name writes a label beside a point, clear of the dots, and reports whether it found room. The label may stand up to
// distance pixels away, joined to the point by a leader.
func (n *namer) name(b block, at image.Point, dots []image.Point, distance int) bool {
	if b.height == 0 {
		return false
	}
	const near = markerRadius + 1
	for off := near + n.least; off <= near+distance; off += 12 {
		for _, side := range sides {
			reach := at.Add(side.Mul(off))
			box := b.boxAt(reach.X, reach.Y+(side.Y-1)*b.height/2, anchor(1-side.X))
			box = box.Sub(image.Pt(0, side.Y*(n.letters(box).Min.Y-box.Min.Y)))
			clear := n.letters(box).Inset(-markerRadius - 3)
			covers := func(dot image.Point) bool { return dot != at && dot.In(clear) }
			outer := box.Inset(-1)
			free := outer.In(n.bounds) && !slices.ContainsFunc(n.taken, outer.Overlaps)
			if !free || slices.ContainsFunc(dots, covers) {
				continue
			}
			if off > near {
				from := at.Add(side.Mul(markerRadius - 1))
				n.segment(from.X, from.Y, reach.X-2*side.X, reach.Y-2*side.Y)
				n.paint("ic-pointer", 0)
			}
			if n.backed {
				n.backdrop(box)
			}
			n.write(b, reach.X, box.Min.Y, anchor(1-side.X))
			n.taken = append(n.taken, box)
			return true
		}
	}
	return false
}

// backdrop lays the colour of the page under the letters in a box.
func (c *canvas) backdrop(box image.Rectangle) {
	box = c.letters(box).Inset(-1)
	c.rectangle(box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	c.paint("ic-ground", 0)
}

// tip returns a mark's tooltip.
func tip(name string, v Value) string {
	if v.Detail != "" {
		return name + stampSeparator + v.Label + " " + v.Detail
	}
	return name + stampSeparator + v.Label
}
