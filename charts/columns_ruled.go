package charts

import (
	"cmp"
	"image"
	"slices"
)

// drawRuledColumns draws columns that are too many to label each. A ruler names the axis.
func (d *drawing) drawRuledColumns(u upright) {
	count := len(d.Categories)
	_, high := d.extent()
	ceiling := d.y
	u.right -= whiskerCap // which may be wider than a column
	f := d.drawUpright(u, d.leading+columnLabelGap+1-u.above(high), scale{high: float64(count)})
	slot := f.Dx() / count
	p := columnPlan{upright: u, pitch: max(0, slot-max(1, slot/5)) / len(d.Series)}
	p.thickness = max(p.pitch, 1)
	d.columnMarks(f, p)
	d.writeRuler(f, f.x(0.5), f.x(float64(count)-0.5))
	d.titleCategories(f)
	d.labelNotableColumns(f, p, ceiling)
}

// labelNotableColumns writes values above the unmuted columns, where there is room. If a value is wider than its
// column and no category is muted, only the highest, the last and the first column get a label.
func (d *drawing) labelNotableColumns(f frame, p columnPlan, ceiling int) {
	type column struct {
		Value
		x int
	}
	var notable []column
	var taken []image.Rectangle
	d.eachColumn(f, p, func(s, i, x int, v Value) {
		if v.Missing {
			return
		}
		low, high := v.extent()
		taken = append(taken, image.Rect(x-p.thickness/2, f.y(high), x-p.thickness/2+p.thickness, f.y(low)))
		if d.look(s, i) != mutedLook {
			notable = append(notable, column{v, x})
		}
	})
	tooWide := func(c column) bool { return !fitsWithin(c.Label, valueText, f.Dx()/len(d.Categories)/len(d.Series)) }
	if slices.ContainsFunc(notable, tooWide) && !d.mutesCategories() {
		highest := slices.MaxFunc(notable, func(a, b column) int { return cmp.Compare(a.Number, b.Number) })
		notable = []column{highest, notable[len(notable)-1], notable[0]}
	}
	for _, c := range notable {
		b := d.block(c.Label, valueText, f.Dx())
		box := d.inside(b.boxAt(c.x, f.y(c.top())-columnLabelGap-b.height, middle))
		box = box.Add(image.Pt(max(0, f.Min.X-box.Min.X), 0))
		inBounds := box.Min.Y >= ceiling && box.Max.X <= d.width
		if len(b.lines) == 1 && inBounds && !slices.ContainsFunc(taken, box.Overlaps) {
			d.writeIn(b, box)
			taken = append(taken, box)
		}
	}
}
