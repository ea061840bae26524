package charts

import (
	"cmp"
	"slices"
)

// leaderLength is the room between a plot and the names at its end.
const leaderLength = 14

// An endLabel names a line or a band where it ends.
type endLabel struct {
	series      int
	name, value string
	x, y        float64 // on the plot's scales
	ink         string
	swatch      func(x, y int) // may be nil

	block block
}

// clearance is the room that a leader leaves for a line's marker.
func (e endLabel) clearance() int {
	if e.swatch != nil {
		return 2
	}
	return markerRadius + 1
}

func (f frame) endsEarly(e endLabel) bool { return f.x(e.x) < f.x(1)-2*leaderLength }

const endSwatchWidth = 13 // with the gap after it

// planEnds wraps the names that stand after a plot, and makes room for them: the plot gets narrower, and taller if it
// must. The result is nil if the names do not fit, and need a legend instead.
func (d *drawing) planEnds(u *upright, ends []endLabel) []endLabel {
	if ends == nil {
		return nil
	}
	limit := d.endLimit()
	for _, withValues := range []bool{true, false} {
		var bounds block
		total, swatch := 0, 0
		for i, e := range ends {
			if !withValues {
				e.value = ""
			}
			if e.swatch != nil {
				swatch = endSwatchWidth
			}
			ends[i].block = d.endBlock(e, limit-swatch)
			bounds.cover(ends[i].block)
			total += ends[i].block.height
			if total > u.height*7/4 {
				bounds.split = true
				break
			}
		}
		right := d.width - leaderLength - swatch - bounds.width
		lines := mostHeadLines
		if withValues && d.narrow() { // a value on a line of its own could be taken for the next name's
			lines = 1
		}
		if !bounds.split && bounds.height <= lines*d.leading && right-u.left >= d.width/3 {
			u.right, u.height = right, max(u.height, total)
			return ends
		}
	}
	return nil
}

func (d *drawing) endLimit() int { return min(d.width*3/10, 170) }

// endBlock sets a name with its value after it or, failing that, under it.
func (d *drawing) endBlock(e endLabel, limit int) block {
	role := labelText
	if e.swatch == nil {
		role = headingText
	}
	b, value := d.block(e.name, role, limit), d.block(e.value, detailText, limit)
	b.ink, b.split = e.ink, b.split || len(value.lines) > 1
	b.addBelow(value)
	if len(b.lines) == 2 && len(value.lines) == 1 {
		return b.onOneLine(limit)
	}
	return b
}

// writeEnds writes each name as near to the end of its line or band as the other names allow. A name that had to move
// is joined to that end by a leader.
func (d *drawing) writeEnds(f frame, ends []endLabel) {
	for i, e := range ends {
		if f.endsEarly(e) { // out here, its value would be taken for the last category's
			ends[i].block = d.endBlock(endLabel{name: e.name, ink: e.ink}, d.endLimit())
		}
	}
	ends = slices.DeleteFunc(ends, func(e endLabel) bool { return e.block.height == 0 })
	slices.SortStableFunc(ends, func(a, b endLabel) int { return cmp.Compare(b.y, a.y) })
	centres, heights := make([]int, len(ends)), make([]int, len(ends))
	for i, e := range ends {
		centres[i], heights[i] = f.y(e.y)+(e.block.height-d.leading)/2, e.block.height
	}
	for i, top := range spreadOut(centres, heights, f.Min.Y-d.ascent+capHeight/2, f.Max.Y+capHeight/2) {
		e, x, level := ends[i], f.Max.X+leaderLength, top+d.ascent-capHeight/2
		// A leader across the plot would be taken for data.
		if from := f.y(e.y); !f.endsEarly(e) && max(level-from, from-level) > 4 {
			d.segment(f.x(e.x)+e.clearance(), from, x-3, level)
			d.paint("ic-leader", 0)
		}
		if e.swatch != nil {
			e.swatch(x, level)
			x += endSwatchWidth
		}
		d.write(e.block, x, top, start)
	}
}

// spreadOut returns the tops of boxes that keep their order between ceiling and floor, and do not overlap. Boxes that
// would overlap are joined into a run, which is placed at the mean of the tops that they want.
func spreadOut(centres, heights []int, ceiling, floor int) (tops []int) {
	// wishes is the sum of the tops that the run's boxes want for the run.
	type run struct{ count, height, wishes, top int }
	var runs []run
	for i, centre := range centres {
		r := run{count: 1, height: heights[i], wishes: centre - heights[i]/2}
		for {
			r.top = max(ceiling, min(r.wishes/r.count, floor-r.height))
			last := len(runs) - 1
			if last < 0 || runs[last].top+runs[last].height <= r.top {
				break
			}
			above := runs[last]
			r.wishes += above.wishes - r.count*above.height
			r.count += above.count
			r.height += above.height
			runs = runs[:last]
		}
		runs = append(runs, r)
	}
	for _, r := range runs {
		for range r.count {
			tops, r.top = append(tops, r.top), r.top+heights[len(tops)]
		}
	}
	return tops
}
