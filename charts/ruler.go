package charts

import (
	"cmp"
	"image"
	"slices"
)

// A notchLabel is a notch that has been set and placed.
type notchLabel struct {
	block block
	x     int             // of the notch
	box   image.Rectangle // centred on x, unless it would then leave the drawing
}

// writeRuler names the level axis with the first ruler that fits. The lowest position of the categories lies at left,
// and the highest at right.
func (d *drawing) writeRuler(f frame, left, right int) {
	byPosition := func(a, b Category) int { return cmp.Compare(a.Position, b.Position) }
	first, last := slices.MinFunc(d.Categories, byPosition), slices.MaxFunc(d.Categories, byPosition)
	x := func(position float64) int {
		if first.Position == last.Position {
			return (left + right) / 2
		}
		return left + scale{low: first.Position, high: last.Position}.offset(position, right-left)
	}
	// The last resort is the names of the two ends, and then that of the first.
	ends := Ruler{{Position: first.Position, Label: first.Label}, {Position: last.Position, Label: last.Label}}
	for _, ruler := range append(slices.Clip(d.Rulers), ends, ends[:1]) {
		if labels, fit := d.fitNotches(ruler, x, d.below(f), labelText); fit {
			d.writeNotches(f, labels)
			return
		}
	}
}

// fitNotches places a ruler's labels in a row, and reports whether they stand apart.
func (d *drawing) fitNotches(ruler Ruler, x func(float64) int, top int, r role) (labels []notchLabel, fit bool) {
	gap := 14
	if len(ruler) <= 12 && d.narrow() {
		gap = 8
	} else if len(ruler) > 14 { // many must be sparse to be worth reading
		gap = 30
	}
	for i, notch := range ruler {
		b := d.block(notch.Label, r, d.width)
		if i == 0 || notch.Detail != ruler[i-1].Detail {
			b.addBelow(d.block(notch.Detail, r, d.width))
		}
		label := notchLabel{b, x(notch.Position), d.inside(b.boxAt(x(notch.Position), top, middle))}
		if i > 0 && label.box.Min.X < labels[i-1].box.Max.X+gap {
			return nil, false
		}
		labels = append(labels, label)
	}
	return labels, labels != nil
}

// inside moves a box sideways until it is inside the drawing.
func (d *drawing) inside(box image.Rectangle) image.Rectangle {
	return box.Add(image.Pt(max(0, -box.Min.X)-max(0, box.Max.X-d.width), 0))
}

func (d *drawing) writeNotches(f frame, labels []notchLabel) {
	d.y = d.below(f)
	for _, label := range labels {
		d.writeIn(label.block, label.box)
		d.y = max(d.y, label.box.Max.Y)
		d.segment(label.x, f.Max.Y, label.x, f.Max.Y+4)
	}
	d.paint("ic-zero", 0)
}
