package charts

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestStripsDoNotChangeWhatBlocksALabel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	set := newTypesetter("en", false)
	many := &obstacles{typesetter: set, stripWidth: 32, strips: make([]strip, 20)}
	one := &obstacles{typesetter: set, stripWidth: 640, strips: make([]strip, 1)}
	somewhere := func() image.Point { return image.Pt(r.IntN(740)-50, r.IntN(250)) }
	for range 30 {
		from := somewhere()
		s := stroke{from, from.Add(image.Pt(r.IntN(100), r.IntN(100)-50)), r.IntN(3)}
		many.addStroke(s)
		one.addStroke(s)
	}
	for range 2000 {
		at, series := somewhere(), r.IntN(3)
		box := block{width: r.IntN(80), height: set.leading}.boxAt(at.X, at.Y, middle)
		one.strips[0].blockers = nil
		blocked := one.blocks(box, series)
		if got := many.blocks(box, series); got != blocked {
			t.Fatalf("%v of series %d: blocked = %v, want %v", box, series, got, blocked)
		}
		if !blocked && r.IntN(20) == 0 {
			many.labels = append(many.labels, box)
			one.labels = append(one.labels, box)
		}
	}
}
