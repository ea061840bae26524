package charts

import (
	"cmp"
	"image"
	"slices"
)

// paintGrid moves the pending path, which must be level or upright segments, to
// the grid.
func (c *canvas) paintGrid() {
	c.grid = append(c.grid, c.pending...)
	c.discardPath()
}

// paintRule is paintGrid for a zero line that text may cross.
func (c *canvas) paintRule() {
	c.rules = append(c.rules, c.pending...)
	c.discardPath()
}

// cleared returns the grid lines or the rules with gaps where they would strike through
// text. A halo around the text would do the same in a browser, but editors
// paint it over the letters.
func (c *canvas) cleared(lines []step) []step {
	const shortest = 14 // a shorter remnant looks like a stray mark
	type gap struct{ from, to int }
	var gaps []gap
	steps := make([]step, 0, len(lines))
	for i := 0; i+1 < len(lines); i += 2 {
		// turn swaps the axes of a vertical line, to treat every line as horizontal.
		vertical := lines[i].to.X == lines[i+1].to.X
		turn := func(p image.Point) image.Point {
			if vertical {
				return image.Pt(p.Y, p.X)
			}
			return p
		}
		rule := image.Rectangle{turn(lines[i].to), turn(lines[i+1].to)}.Canon()
		from, y := rule.Min.X, rule.Min.Y
		gaps = gaps[:0]
		for j := range c.texts {
			t := &c.texts[j]
			first, last := turn(image.Pt(t.box.Min.X-2, t.at.Y-capHeight-3)), turn(image.Pt(t.box.Max.X+2, t.at.Y+4))
			if first.Y <= y && y <= last.Y && first.X < rule.Max.X {
				gaps = append(gaps, gap{first.X, last.X})
			}
		}
		slices.SortFunc(gaps, func(a, b gap) int { return cmp.Compare(a.from, b.from) })
		gaps = append(gaps, gap{rule.Max.X, rule.Max.X}) // ends the last piece
		for _, g := range gaps {
			if g.from-from >= shortest {
				steps = push(steps,
					step{verb: 'm', to: turn(image.Pt(from, y))},
					step{verb: 'l', to: turn(image.Pt(g.from, y))})
			}
			from = max(from, g.to)
		}
	}
	return steps
}
