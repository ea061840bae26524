package calc

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/stats"
)

func absolute(g *Grid) (*Grid, error) { return g.onValues((*big.Rat).Abs), nil }

// approximate makes sqrt, exp or ln.
func approximate(name string) func(*Grid) (*Grid, error) {
	return func(g *Grid) (*Grid, error) {
		return g.onValues(func(_, x *big.Rat) *big.Rat { return stats.Functions[name](x) }), nil
	}
}

// atEach keeps one member of each group that an argument names.
func atEach(g *Grid, args []*expr.Node) (*Grid, error) {
	for _, pair := range args {
		d, err := g.place(pair.Parts[0].Name())
		if err == nil {
			g, err = at(g, d, pair.Parts[1])
		}
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}

// at keeps one member of a group.
func at(g *Grid, d int, written *expr.Node) (*Grid, error) {
	member, ok := written.Text()
	if !ok {
		return nil, fmt.Errorf("a key needs quotes; write %q", written.String())
	}
	place := fold.Index(g.Members[d], member)
	if place < 0 {
		return nil, diag.Unknown("member of "+g.Groups[d], member, g.Members[d])
	}
	result := g.collapse(d, func(line []int) Cell { return g.Cells[line[place]] })
	result.Bounded, result.Tested = g.Bounded, g.Tested
	return result, nil
}

func previous(g *Grid, d, steps int) (*Grid, error) {
	result := g.with(number, func(Cell) Cell { return Cell{Void: true} })
	result.Bounded, result.Tested = g.Bounded, g.Tested
	for _, line := range g.lines(d) {
		for i := steps; i < len(line); i++ {
			result.Cells[line[i]] = g.Cells[line[i-steps]]
		}
	}
	return result, nil
}

// rolling is the mean of each cell and of those before it, so many in all. It is null unless each has a value.
func rolling(g *Grid, d, length int) (*Grid, error) {
	result, count := g.with(number, func(Cell) Cell { return Cell{Void: true} }), big.NewRat(int64(length), 1)
	for _, line := range g.lines(d) {
		sum := new(big.Rat)
		for end, i := range line {
			sum.Add(sum, cmp.Or(g.Cells[i].Value, new(big.Rat)))
			if err := checkSize(sum); err != nil {
				return nil, err
			}
			if end < length-1 {
				continue
			}
			window, mean, complete := line[end+1-length:end+1], Cell{}, true
			for _, j := range window {
				mean, complete = marksOf(mean, g.Cells[j]), complete && g.Cells[j].Value != nil
			}
			if complete {
				mean.Value = new(big.Rat).Quo(sum, count)
			}
			result.Cells[i] = mean
			sum.Sub(sum, cmp.Or(g.Cells[window[0]].Value, new(big.Rat)))
		}
	}
	return result, nil
}

// rank is 1 for the greatest value along a group. Equal values share the smaller number, and a null has none.
func rank(g *Grid, d int) (*Grid, error) {
	result := g.with(number, Cell.marks)
	for _, line := range g.lines(d) {
		var all Cell
		for _, i := range line {
			all = marksOf(all, g.Cells[i])
		}
		ranked := slices.DeleteFunc(line, func(i int) bool { return g.Cells[i].Value == nil })
		slices.SortFunc(ranked, func(i, j int) int { return g.Cells[j].Value.Cmp(g.Cells[i].Value) })
		var place *big.Rat
		for above, i := range ranked {
			if above == 0 || g.Cells[i].Value.Cmp(g.Cells[ranked[above-1]].Value) != 0 {
				place = big.NewRat(int64(above+1), 1)
			}
			result.Cells[i] = Cell{Value: place, Partial: all.Partial, Suppressed: all.Suppressed}
		}
	}
	return result, nil
}

// running has no sum for a cell that does not exist, such as a month that is still to come.
func running(g *Grid, d int) (*Grid, error) {
	result, err := sumsSoFar(g, d)
	if err != nil {
		return nil, err
	}
	for i, c := range g.Cells {
		if c.Void {
			result.Cells[i] = c.marks()
		}
	}
	return result, nil
}

// sumsSoFar adds up the cells along a group, and passes over nulls. A sum is null until it has a value.
func sumsSoFar(g *Grid, d int) (*Grid, error) {
	result := g.blank(number)
	for _, line := range g.lines(d) {
		sum := Cell{Void: true}
		for _, i := range line {
			c := g.Cells[i]
			sum.Partial, sum.Suppressed = sum.Partial || c.Partial, max(sum.Suppressed, c.Suppressed)
			sum.Void = sum.Void && c.Void
			if c.Value != nil {
				sum.Value = new(big.Rat).Add(cmp.Or(sum.Value, new(big.Rat)), c.Value)
				if err := checkSize(sum.Value); err != nil {
					return nil, err
				}
			}
			result.Cells[i] = sum
		}
	}
	return result, nil
}

func total(g *Grid, d int) (*Grid, error) {
	sums, err := sumsSoFar(g, d)
	if err != nil {
		return nil, err
	}
	return g.collapse(d, func(line []int) Cell {
		if len(line) == 0 {
			return Cell{Void: true}
		}
		return sums.Cells[line[len(line)-1]]
	}), nil
}

// bound makes the function that takes one end of each cell's interval.
func bound(end func(Cell) *big.Rat) func(*Grid) (*Grid, error) {
	return func(g *Grid) (*Grid, error) {
		if g.RoundedBounds {
			return nil, errors.New(
				"a release holds only the rounded bounds of an interval; to calculate with those, add rounded=True to released()")
		}
		if !g.Bounded {
			return nil, errors.New(
				"low and high need a figure with an interval, or one of its cells; add interval = true to it")
		}
		return g.with(number, func(c Cell) Cell {
			result := c.marks()
			result.Value = end(c)
			return result
		}), nil
	}
}

// probability takes each cell's p.
func probability(g *Grid) (*Grid, error) {
	if !g.Tested {
		return nil, errors.New(
			"p needs an association, a model or a difference with an interval, or one of its cells; of a release, add rounded=True")
	}
	return g.with(number, func(c Cell) Cell {
		result := c.marks()
		result.Value = c.P
		return result
	}), nil
}

// The directions of an extreme, as big.Rat's Cmp gives them.
const (
	least    = -1
	greatest = 1
)

// extreme returns the least or greatest of the values, and the indexes of the cells that have it.
func extreme(g *Grid, direction int) (best Cell, indexes []int) {
	for i, c := range g.Cells {
		best.Partial, best.Suppressed = best.Partial || c.Partial, max(best.Suppressed, c.Suppressed)
		switch {
		case c.Value == nil:
		case best.Value == nil || c.Value.Cmp(best.Value) == direction:
			best.Value, indexes = c.Value, []int{i}
		case c.Value.Cmp(best.Value) == 0:
			indexes = append(indexes, i)
		}
	}
	return best, indexes
}

func extremeValue(direction int) func(*Grid) (*Grid, error) {
	return func(g *Grid) (*Grid, error) {
		best, _ := extreme(g, direction)
		return single(number, best), nil
	}
}

// extremeKey makes the function that gives the member with the extreme value, or null if several have it.
func extremeKey(name string, direction int) func(*Grid) (*Grid, error) {
	return func(g *Grid) (*Grid, error) {
		if len(g.Groups) != 1 {
			return nil, fmt.Errorf(
				"%s needs a figure with one group, and this has %d; take one member of the other with at()",
				name, len(g.Groups))
		}
		best, indexes := extreme(g, direction)
		result := single(key, Cell{Partial: best.Partial})
		if len(indexes) == 1 {
			result.Cells[0].Key = &g.Members[0][indexes[0]]
		}
		result.chosenFrom = g
		return result, nil
	}
}

// quantify makes any or all. They pass over void cells, and are null if there is no other.
func quantify(decisive bool) func(*Grid) (*Grid, error) {
	return func(g *Grid) (*Grid, error) {
		existing := slices.DeleteFunc(slices.Clone(g.Cells), func(c Cell) bool { return c.Void })
		return single(truth, join(decisive, existing...)), nil
	}
}
