package calc

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// A Grid is a cell for each choice of one member from each of its groups.
type Grid struct {
	Groups        []string
	Members       [][]string // the keys of each group
	Cells         []Cell     // the last group's members follow one another
	Bounded       bool       // it is a figure with intervals
	Tested        bool       // it is a figure whose cells have a p
	RoundedBounds bool       // it is a release's cell, whose value is exact and whose bounds are not

	kind       kind
	chosenFrom *Grid // for a key: the figure that it is a member of, if any
}

// A kind is what a grid's cells hold.
type kind int

const (
	number kind = iota
	key
	truth
	anyKind // only for evaluateAs
)

func (k kind) String() string { return []string{"a number", "a text", "a condition"}[k] }

// A Cell has a Value, a Key or a Truth, as its grid's kind says. That is nil if the cell is null.
type Cell struct {
	Value, Low, High, P *big.Rat
	Rounding            *big.Rat // how far a release's exact value may lie from Value; nil once anything is done to it
	Key                 *string
	Truth               *bool
	Partial             bool // the data covers only some of the days behind it
	// Void is a null for what does not exist: the predecessor of a first member, or a
	// period outside the data. Any other null is a value that is not known.
	Void bool
	// Suppressed is the rule, min_base or min_count, that hides its value or, if it has a value, a cell that should
	// have gone into it. Where both apply it is the latter, which max picks.
	Suppressed metrics.Reason
	Origin     Origin // zero once anything is done to the value
}

// An Origin is a figure, and the index of one of its cells.
type Origin struct {
	Figure string
	Cell   int
}

// marksOf returns an empty cell that carries the marks of two that it is made from.
func marksOf(a, b Cell) Cell {
	return Cell{Partial: a.Partial || b.Partial, Void: a.Void || b.Void, Suppressed: max(a.Suppressed, b.Suppressed)}
}

// marks returns an empty cell that carries this one's marks.
func (c Cell) marks() Cell { return marksOf(c, c) }

func (c Cell) String() string {
	switch {
	case c.Value != nil:
		return decimal.Brief(c.Value)
	case c.Key != nil:
		return diag.Quote(*c.Key)
	case c.Suppressed == metrics.SmallCount:
		return "null (hidden by min_count)"
	case c.Suppressed != "":
		return "null (below min_base)"
	}
	return "null"
}

func single(k kind, cell Cell) *Grid { return &Grid{Cells: []Cell{cell}, kind: k} }

// KeysAt returns the members of a cell.
func (g *Grid) KeysAt(index int) []string {
	keys := make([]string, len(g.Groups))
	for d := len(keys) - 1; d >= 0; d-- {
		keys[d], index = g.Members[d][index%len(g.Members[d])], index/len(g.Members[d])
	}
	return keys
}

// blank returns a grid of the same shape, whose cells are null.
func (g *Grid) blank(k kind) *Grid {
	return &Grid{Groups: g.Groups, Members: g.Members, Cells: make([]Cell, len(g.Cells)), kind: k}
}

// with returns a grid of the same shape, whose cells are made from this one's.
func (g *Grid) with(k kind, f func(Cell) Cell) *Grid {
	result := g.blank(k)
	for i, cell := range g.Cells {
		result.Cells[i] = f(cell)
	}
	return result
}

// onValues applies a method of big.Rat to each value.
func (g *Grid) onValues(f func(z, x *big.Rat) *big.Rat) *Grid {
	return g.with(number, func(c Cell) Cell {
		result := c.marks()
		if c.Value != nil {
			result.Value = f(new(big.Rat), c.Value)
		}
		return result
	})
}

// values counts the cells that have a value.
func (g *Grid) values() (count int) {
	for _, c := range g.Cells {
		if c.Value != nil {
			count++
		}
	}
	return count
}

// voiding returns the grid as if some members of a group did not exist. If there are none, that is the grid itself.
func (g *Grid) voiding(d int, isLeftOut func(group, key string) bool) *Grid {
	var places []int
	for place, key := range g.Members[d] {
		if isLeftOut(g.Groups[d], key) {
			places = append(places, place)
		}
	}
	if places == nil {
		return g
	}
	result := *g
	result.Cells = slices.Clone(g.Cells)
	for _, line := range g.lines(d) {
		for _, place := range places {
			result.Cells[line[place]] = Cell{Void: true}
		}
	}
	return &result
}

// collapse returns a grid that lacks one of this one's groups, with a cell for each of the lines along that group.
func (g *Grid) collapse(d int, cellOf func(line []int) Cell) *Grid {
	groups, members := slices.Clone(g.Groups), slices.Clone(g.Members)
	result := &Grid{Groups: slices.Delete(groups, d, d+1), Members: slices.Delete(members, d, d+1)}
	for _, line := range g.lines(d) {
		result.Cells = append(result.Cells, cellOf(line))
	}
	return result
}

// lines lists the indexes of the cells along one group, for each choice of members from the other groups.
func (g *Grid) lines(d int) (lines [][]int) {
	length, before, after := len(g.Members[d]), combinations(g.Members[:d]), combinations(g.Members[d+1:])
	for n := range before * after {
		line := make([]int, length)
		for i := range line {
			line[i] = (n/after*length+i)*after + n%after
		}
		lines = append(lines, line)
	}
	return lines
}

func combinations(groups [][]string) int {
	count := 1
	for _, members := range groups {
		count *= len(members)
	}
	return count
}

// place returns the index of one of the grid's groups.
func (g *Grid) place(group string) (int, error) {
	d := fold.Index(g.Groups, group)
	if d < 0 && len(g.Groups) == 0 {
		return 0, fmt.Errorf("one cell has no group %s; give a whole figure", diag.Quote(group))
	} else if d < 0 {
		return 0, diag.Unknown("group of the figure", group, g.Groups)
	}
	return d, nil
}

// firstDroppedBy names the first member that has a value in g, and that the same group lacks in the other grid.
func (g *Grid) firstDroppedBy(other *Grid) string {
	for d, group := range g.Groups {
		theirs := slices.Index(other.Groups, group)
		if theirs < 0 {
			continue
		}
		kept := fold.NewSet(other.Members[theirs]...)
		for _, line := range g.lines(d) {
			for place, i := range line {
				if member := g.Members[d][place]; g.Cells[i].Value != nil && !kept.Has(member) {
					return member
				}
			}
		}
	}
	return ""
}

// match returns two grids in one shape: that of y if y has more groups, and else that of x.
func match(x, y *Grid) (*Grid, *Grid, error) {
	var err error
	if len(y.Groups) > len(x.Groups) {
		x, err = x.shapedAs(y)
	} else {
		y, err = y.shapedAs(x)
	}
	return x, y, err
}

// shapedAs repeats the grid along the groups that it lacks. A member that it lacks has a null.
func (g *Grid) shapedAs(shape *Grid) (*Grid, error) {
	if slices.ContainsFunc(g.Groups, func(group string) bool { return !slices.Contains(shape.Groups, group) }) {
		return nil, fmt.Errorf(
			"a figure by %s cannot be matched with one by %s; take one member with at(), or add them up with total()",
			strings.Join(g.Groups, " and "), strings.Join(shape.Groups, " and "))
	}
	result := shape.blank(g.kind)
	for i, place := range g.placesFor(shape) {
		result.Cells[i] = g.cellAt(place)
	}
	return result, nil
}

// placesFor gives the index of the grid's cell that matches each cell of one with the same groups or more, or -1.
func (g *Grid) placesFor(shape *Grid) []int {
	byKey := make(map[string]int, len(g.Cells))
	for i := range g.Cells {
		byKey[metrics.Address(g.KeysAt(i)).Key()] = i + 1
	}
	places, own := make([]int, len(shape.Cells)), make(metrics.Address, len(g.Groups))
	for i := range places {
		keys := shape.KeysAt(i)
		for d, group := range g.Groups {
			own[d] = keys[slices.Index(shape.Groups, group)]
		}
		places[i] = byKey[own.Key()] - 1
	}
	return places
}

// cellAt returns a cell, or a null for the place -1.
func (g *Grid) cellAt(place int) Cell {
	if place < 0 {
		return Cell{}
	}
	return g.Cells[place]
}
