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
	c.pending = nil
}

// paintRule is paintGrid for a zero line that text may cross.
func (c *canvas) paintRule() {
	c.rules = append(c.rules, c.pending...)
	c.pending = nil
}

// clearOfText returns the grid lines or the rules with gaps where they would strike through
// text. A halo around the text would do the same in a browser, but editors
// paint it over the letters.
func (c *canvas) clearOfText(lines []step) []step {
	const shortest = 14                   // a shorter remnant looks like a stray mark
	const above, below = capHeight + 3, 4 // the room that a text needs about its baseline
	type gap struct{ from, to int }
	var steps []step
	byHeight := slices.SortedFunc(slices.Values(c.texts), func(a, b placed) int { return a.at.Y - b.at.Y })
	firstFrom := func(y int) int {
		i, _ := slices.BinarySearchFunc(byHeight, y, func(t placed, y int) int { return t.at.Y - y })
		return i
	}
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
		var gaps []gap
		near := byHeight
		if !vertical { // a chart may have a level line, and a text, for each of its rows
			near = byHeight[firstFrom(y-below):firstFrom(y+above+1)]
		}
		for _, t := range near {
			first := turn(image.Pt(t.box.Min.X-2, t.at.Y-above))
			last := turn(image.Pt(t.box.Max.X+2, t.at.Y+below))
			if first.Y <= y && y <= last.Y && first.X < rule.Max.X {
				gaps = append(gaps, gap{first.X, last.X})
			}
		}
		slices.SortFunc(gaps, func(a, b gap) int { return cmp.Compare(a.from, b.from) })
		gaps = append(gaps, gap{rule.Max.X, rule.Max.X}) // ends the last piece
		for _, g := range gaps {
			if g.from-from >= shortest {
				steps = append(steps,
					step{verb: 'm', to: turn(image.Pt(from, y))},
					step{verb: 'l', to: turn(image.Pt(g.from, y))})
			}
			from = max(from, g.to)
		}
	}
	return steps
}
