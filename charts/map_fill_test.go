package charts

import (
	"fmt"
	"image"
	"testing"

	"github.com/paulmach/orb"
)

// winding counts how often a path of straight lines turns around a point. SVG fills where that is not zero.
func winding(path []step, p image.Point) (turns int) {
	var pen, origin image.Point
	for _, s := range path {
		to := s.to
		if s.verb == 'm' {
			pen, origin = to, to
		} else if s.verb == 'z' {
			to = origin
		}
		side := (to.X-pen.X)*(p.Y-pen.Y) - (p.X-pen.X)*(to.Y-pen.Y)
		if pen.Y <= p.Y && p.Y < to.Y && side > 0 {
			turns++
		} else if to.Y <= p.Y && p.Y < pen.Y && side < 0 {
			turns--
		}
		pen = to
	}
	return turns
}

func TestOverlapsAreFilledAndHolesAreOpenHoweverRingsTurn(t *testing.T) {
	for reversed := range 8 {
		ring := func(i int, west, south, east, north float64) orb.Ring {
			r := orb.Bound{Min: orb.Point{west, south}, Max: orb.Point{east, north}}.ToRing()
			if reversed>>i&1 == 1 {
				r.Reverse()
			}
			return r
		}
		var c canvas
		c.outline(orb.MultiPolygon{{ring(0, 0, 0, 100, 100), ring(1, 20, 20, 60, 60)}, {ring(2, 40, 0, 140, 100)}})
		var filled []bool
		for _, x := range []int{10, 30, 50, 80, 120, 150} {
			filled = append(filled, winding(c.pending, image.Pt(x, 40)) != 0)
		}
		if got := fmt.Sprint(filled); got != "[true false true true true false]" {
			t.Errorf("with the rings %03b reversed: %s", reversed, got)
		}
	}
}
