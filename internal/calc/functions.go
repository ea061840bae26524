package calc

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"go.starlark.net/syntax"
)

// functions shows how each is called.
var functions = map[string]string{
	"figure": `figure("its-name")`, "released": `released("report:figure.key@1.0")`, "abs": "abs(f)",
	"at": `at(f, years="1990")`, "previous": `previous(f, "years")`, "running": `running(f, "years")`, "total": `total(f, "years")`,
	"highest": "highest(f)", "lowest": "lowest(f)", "min": "min(f)", "max": "max(f)", "low": "low(f)", "high": "high(f)",
	"all": "all(f > 0)", "any": "any(f > 0)",
}

// along holds the functions that go along one of a figure's groups.
var along = map[string]func(g *Grid, d int) (*Grid, error){"previous": previous, "running": running, "total": total}

// gathering lists the functions whose result does not show which members it stands for.
var gathering = []string{"total", "all", "any", "min", "max", "highest", "lowest"}

func (e *evaluation) call(tree *syntax.CallExpr) (*Grid, error) {
	name, args := formula.NameOf(tree.Fn), tree.Args
	if functions[name] == "" {
		return nil, diag.Unknown("function", spell(tree.Fn), slices.Collect(maps.Keys(functions)))
	}
	misused := fmt.Errorf("%s is given other arguments than it takes; write it like %s", name, functions[name])
	if len(args) == 0 || len(args) > 1 != (name == "at" || along[name] != nil) {
		return nil, misused
	}
	if slices.Contains(gathering, name) {
		e.gathering++
		defer func() { e.gathering-- }()
	}
	text, isText := formula.WrittenText(args[len(args)-1])
	switch {
	case name == "figure" && isText:
		return e.figure(text)
	case name == "released" && isText:
		return e.Released(text)
	case name == "figure" || name == "released" || along[name] != nil && (!isText || len(args) != 2):
		return nil, misused
	case name == "abs":
		return e.onValues(args[0], (*big.Rat).Abs)
	case name == "all" || name == "any":
		return e.quantify(name == "any", args[0])
	}
	g, err := e.numbers(args[0])
	if err != nil {
		return nil, err
	}
	if (name == "running" || slices.Contains(gathering, name)) && g.hasSuppressed() {
		e.Skipping = cmp.Or(e.Skipping, name)
	}
	switch {
	case name == "at":
		return atEach(g, args[1:], misused)
	case along[name] != nil:
		d, err := g.place(text)
		if err != nil {
			return nil, err
		}
		return along[name](g, d)
	case name == "low" || name == "high":
		return bound(g, name == "high")
	case name == "min" || name == "max":
		cell, _ := extreme(g, name == "max")
		return single(number, cell), nil
	}
	return extremeKey(g, name)
}

// atEach applies the arguments of at, each of which names a group and a key.
func atEach(g *Grid, args []syntax.Expr, misused error) (*Grid, error) {
	for _, arg := range args {
		pair, ok := arg.(*syntax.BinaryExpr)
		if !ok || pair.Op != syntax.EQ {
			return nil, misused
		}
		d, err := g.place(formula.NameOf(pair.X))
		if err == nil {
			g, err = at(g, d, pair.Y)
		}
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}

// at keeps one member of a group.
func at(g *Grid, d int, written syntax.Expr) (*Grid, error) {
	member, ok := formula.WrittenText(written)
	if !ok {
		return nil, fmt.Errorf("a key needs quotes; write %q", spell(written))
	}
	place := fold.Index(g.Members[d], member)
	if place < 0 {
		return nil, diag.Unknown("member of "+g.Groups[d], member, g.Members[d])
	}
	result := g.without(d)
	result.Bounded = g.Bounded
	for line := range g.lines(d) {
		result.Cells = append(result.Cells, g.Cells[line[place]])
	}
	return result, nil
}

func previous(g *Grid, d int) (*Grid, error) {
	result := g.with(number, func(Cell) Cell { return Cell{Void: true} })
	result.Bounded = g.Bounded
	for line := range g.lines(d) {
		for i := 1; i < len(line); i++ {
			result.Cells[line[i]] = g.Cells[line[i-1]]
		}
	}
	return result, nil
}

// accumulate adds a cell to a sum, unless it is null. A sum is null until it has a value.
func accumulate(sum, c Cell) (Cell, error) {
	sum.Partial, sum.Suppressed, sum.Void = sum.Partial || c.Partial, sum.Suppressed || c.Suppressed, sum.Void && c.Void
	if c.Value == nil {
		return sum, nil
	}
	sum.Value = new(big.Rat).Add(cmp.Or(sum.Value, new(big.Rat)), c.Value)
	return sum, checkSize(sum.Value)
}

// running has no sum for a cell that does not exist, such as a month that is still to come.
func running(g *Grid, d int) (*Grid, error) {
	result, err := sumsSoFar(g, d)
	if err != nil {
		return nil, err
	}
	for i, c := range g.Cells {
		if c.Void {
			result.Cells[i] = from(c, c)
		}
	}
	return result, nil
}

func sumsSoFar(g *Grid, d int) (*Grid, error) {
	result := g.blank(number)
	for line := range g.lines(d) {
		sum := Cell{Void: true}
		for _, i := range line {
			var err error
			sum, err = accumulate(sum, g.Cells[i])
			if err != nil {
				return nil, err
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
	result := g.without(d)
	for line := range g.lines(d) {
		sum := Cell{Void: true}
		if len(line) > 0 {
			sum = sums.Cells[line[len(line)-1]]
		}
		result.Cells = append(result.Cells, sum)
	}
	return result, nil
}

func bound(g *Grid, high bool) (*Grid, error) {
	if !g.Bounded {
		return nil, errors.New("low and high need a figure with an interval, or one of its cells; add interval = true to it")
	}
	return g.with(number, func(c Cell) Cell {
		result := from(c, c)
		result.Value = c.Low
		if high {
			result.Value = c.High
		}
		return result
	}), nil
}

// extreme returns the highest or lowest of the values, and the indexes of the cells that have it.
func extreme(g *Grid, highest bool) (best Cell, indexes []int) {
	for i, c := range g.Cells {
		best.Partial, best.Suppressed = best.Partial || c.Partial, best.Suppressed || c.Suppressed
		switch {
		case c.Value == nil:
		case best.Value != nil && c.Value.Cmp(best.Value) == 0:
			indexes = append(indexes, i)
		case best.Value == nil || c.Value.Cmp(best.Value) > 0 == highest:
			best.Value, indexes = c.Value, []int{i}
		}
	}
	return best, indexes
}

func extremeKey(g *Grid, name string) (*Grid, error) {
	if len(g.Groups) != 1 {
		return nil, fmt.Errorf("%s needs a figure with one group, and this has %d; take one member of the other with at()", name, len(g.Groups))
	}
	best, indexes := extreme(g, name == "highest")
	result := single(key, Cell{Partial: best.Partial})
	if len(indexes) == 1 {
		result.Cells[0].Key = &g.Members[0][indexes[0]]
	}
	result.among = g
	return result, nil
}

// quantify is any or all. It passes over void cells, and is null if there is no other.
func (e *evaluation) quantify(isAny bool, tree syntax.Expr) (*Grid, error) {
	g, err := e.truths(tree)
	if err != nil {
		return nil, err
	}
	return single(truth, settle(isAny, slices.DeleteFunc(slices.Clone(g.Cells), func(c Cell) bool { return c.Void })...)), nil
}
