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
)

func absolute(g *Grid) (*Grid, error) { return g.onValues((*big.Rat).Abs), nil }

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
	result.Bounded = g.Bounded
	return result, nil
}

func previous(g *Grid, d int) (*Grid, error) {
	result := g.with(number, func(Cell) Cell { return Cell{Void: true} })
	result.Bounded = g.Bounded
	for _, line := range g.lines(d) {
		for i := 1; i < len(line); i++ {
			result.Cells[line[i]] = g.Cells[line[i-1]]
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
			sum.Partial, sum.Suppressed = sum.Partial || c.Partial, sum.Suppressed || c.Suppressed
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

// The directions of an extreme, as big.Rat's Cmp gives them.
const (
	least    = -1
	greatest = 1
)

// extreme returns the least or greatest of the values, and the indexes of the cells that have it.
func extreme(g *Grid, direction int) (best Cell, indexes []int) {
	for i, c := range g.Cells {
		best.Partial, best.Suppressed = best.Partial || c.Partial, best.Suppressed || c.Suppressed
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
