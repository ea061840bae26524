package charts

import (
	"math"
	"slices"
)

// mostStaggered is the most categories whose names are set in two rows so that
// all can be shown. More are taken to be a sequence, such as months, in which
// the reader can infer the names that are left out.
const mostStaggered = 8

// nameCategories writes the labels under the level axis: all in a
// row, or all in two rows, or as many as have room.
func (d *drawing) nameCategories(f frame, p coursePlaces, names []block, bounds block) {
	const snug, loose = 6, 18
	named := spaced(f, p, p.order, bounds.width+snug)
	staggered := false
	if len(named) < len(p.order) {
		staggered = !d.Numeric && len(p.order) <= mostStaggered &&
			f.x(p.position[min(2, len(p.order)-1)])-f.x(0) > bounds.width+snug
		named = p.order
		if !staggered {
			named = d.categoriesToName(f, p, bounds.width+loose)
		}
	}
	labels := make([]notchLabel, len(named))
	for n, i := range named {
		x, top := f.x(p.position[i]), d.below(f)
		if staggered && n%2 == 1 {
			top += bounds.height
		}
		labels[n] = notchLabel{names[i], x, names[i].boxAt(x, top, middle)}
	}
	d.writeNotches(f, labels)
}

// spaced keeps each category that lies at least room beyond the last one kept.
func spaced(f frame, p coursePlaces, categories []int, room int) (kept []int) {
	free := math.MinInt
	for _, i := range categories {
		if x := f.x(p.position[i]); x >= free {
			kept, free = append(kept, i), x+room
		}
	}
	return kept
}

// categoriesToName chooses the categories to name. On a numeric axis it prefers round
// positions, 1970 and 1980 to 1972 and 1984, if enough of them exist.
func (c Chart) categoriesToName(f frame, p coursePlaces, room int) []int {
	most := spaced(f, p, p.order, room)
	span := c.Categories[p.order[len(p.order)-1]].Position - c.Categories[p.order[0]].Position
	if !c.Numeric || span < 1/maxMagnitude {
		return most
	}
	least := span * float64(room) / float64(f.x(1)-f.x(0))
	exponent := int(math.Floor(math.Log10(least)))
	step := decimal(1, exponent+1)
	for _, digit := range []int{5, 2, 1} {
		if finer := decimal(digit, exponent); finer >= least {
			step = finer
		}
	}
	multiples := slices.DeleteFunc(slices.Clone(p.order), func(i int) bool {
		return math.Abs(math.Remainder(c.Categories[i].Position, step)) > step*1e-9
	})
	multiples = spaced(f, p, multiples, room-1)
	if len(multiples) >= max(2, len(most)/2) {
		return multiples
	}
	return most
}
