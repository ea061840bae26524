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

// clearedGrid returns the grid lines with gaps where they would strike through
// text. A halo around the text would do the same in a browser, but editors
// paint it over the letters.
func (c *canvas) clearedGrid() []step {
	const shortest = 14 // a shorter remnant looks like a stray mark
	var steps []step
	for i := 0; i+1 < len(c.grid); i += 2 {
		// Swap the axes of a vertical line, to treat every line as horizontal.
		turn := func(p image.Point) image.Point { return p }
		if c.grid[i].to.X == c.grid[i+1].to.X {
			turn = func(p image.Point) image.Point { return image.Pt(p.Y, p.X) }
		}
		rule := image.Rectangle{turn(c.grid[i].to), turn(c.grid[i+1].to)}.Canon()
		from, y := rule.Min.X, rule.Min.Y
		gaps := []image.Rectangle{{rule.Max, rule.Max}}
		for _, t := range c.texts {
			ink := image.Rect(t.box.Min.X-2, t.at.Y-capHeight-3, t.box.Max.X+2, t.at.Y+4)
			gap := image.Rectangle{turn(ink.Min), turn(ink.Max)}
			if gap.Min.Y <= y && y <= gap.Max.Y && gap.Min.X < rule.Max.X {
				gaps = append(gaps, gap)
			}
		}
		slices.SortFunc(gaps, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
		for _, gap := range gaps {
			if gap.Min.X-from >= shortest {
				steps = append(steps,
					step{verb: 'm', to: turn(image.Pt(from, y))},
					step{verb: 'l', to: turn(image.Pt(gap.Min.X, y))})
			}
			from = max(from, gap.Max.X)
		}
	}
	return steps
}
