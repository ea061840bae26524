package calc

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file arranges the values that a claim's evaluation saw, so that a page can show them. It computes none anew.

// A Check is a claim, or one of its conditions. No Check is a negation: "not a < b" becomes "a >= b", and so on.
type Check struct {
	Form  Form
	Parts []Check // of all but a Comparison; Every and Some have one
	Holds *bool   // nil if that is unknown
	Cases int     // how many cells Every or Some asks about

	// A Comparison of whole figures has the sides of one case: the first that fails, or else the closest.
	// If a side IsGuarded it has the first, since the closest would tell the order of cells that round alike.
	Operator  string
	Sides     [2]Operand
	Others    []Case // those with the same verdict
	IsClosest bool
}

// A Form says how a Check is made of its parts.
type Form int

// The forms, for comparisons and for and, or, all() and any().
const (
	Comparison Form = iota
	AllOf
	OneOf
	Every
	Some
)

// A Case is one member of each of some groups.
type Case struct{ Groups, Keys []string }

// An Operand is a part of an expression, with its value in one case.
type Operand struct {
	Cell
	Tree *expr.Node
	Case Case // zero unless the part has several cells
	// Parts has the operands of arithmetic, the argument of a function such as abs or low, or the cell that a function
	// such as min or highest chose, unless that would tell more than min_count lets out.
	Parts []Operand
}

// IsTrivial reports whether a comparison has the same cell on both sides.
func (c Check) IsTrivial() bool { return isSameCell(c.Sides[0].Cell, c.Sides[1].Cell) }

func isSameCell(a, b Cell) bool { return a.Origin.Figure != "" && a.Origin == b.Origin }

// A trace is what an evaluation saw.
type trace struct {
	report    *metrics.Metrics
	values    map[*expr.Node]*Grid
	arguments map[*expr.Node]*Grid // of each call, without the members that its function leaves out
}

func withoutBrackets(tree *expr.Node) *expr.Node {
	for tree.Kind == expr.Brackets {
		tree = tree.Parts[0]
	}
	return tree
}

var (
	forms     = map[string]Form{"and": AllOf, "or": OneOf, "all": Every, "any": Some}
	opposites = map[string]string{
		"and": "or", "or": "and", "all": "any", "any": "all",
		"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">",
	}
)

// A condition is a part of a claim, or its negation.
type condition struct {
	tree    *expr.Node
	grid    *Grid
	negated bool
}

func (t trace) condition(tree *expr.Node, negated bool) condition {
	tree = withoutBrackets(tree)
	if tree.Kind == expr.Unary {
		return t.condition(tree.Parts[0], !negated)
	}
	return condition{tree, t.values[tree], negated}
}

// word is the condition's operator or function.
func (c condition) word() string {
	function, _ := c.tree.Call()
	if c.negated {
		return opposites[cmp.Or(function, c.tree.Word)]
	}
	return cmp.Or(function, c.tree.Word)
}

func (c condition) truth(cell int) *bool {
	if truth := c.grid.cellAt(cell).Truth; truth != nil {
		return new(*truth != c.negated)
	}
	return nil
}

func (c condition) holds(cell int) bool { return isTrue(c.truth(cell)) }

func isTrue(truth *bool) bool { return truth != nil && *truth }

// check explains some of a condition's cells, of which there is at least one.
func (t trace) check(c condition, cells []int) Check {
	failing := max(0, slices.IndexFunc(cells, func(cell int) bool { return !c.holds(cell) }))
	result := Check{Form: forms[c.word()], Holds: c.truth(cells[failing])}
	switch result.Form {
	case Comparison:
		t.comparison(&result, c, cells, cells[failing])
	case AllOf, OneOf:
		result.Parts = t.connected(c, cells)
	case Every, Some:
		inner := t.condition(c.tree.Parts[1], c.negated)
		var deciding []int
		for i, cell := range inner.grid.Cells {
			if cell.Void {
				continue
			}
			result.Cases++
			if inner.holds(i) == isTrue(result.Holds) {
				deciding = append(deciding, i)
			}
		}
		if deciding != nil {
			result.Parts = []Check{t.check(inner, deciding)}
		}
	}
	return result
}

// chain lists the conditions of a and b and c, or of a or b or c.
func (t trace) chain(c condition, word string) []condition {
	if c.word() != word {
		return []condition{c}
	}
	left, right := t.condition(c.tree.Parts[0], c.negated), t.condition(c.tree.Parts[1], c.negated)
	return append(t.chain(left, word), t.chain(right, word)...)
}

// connected explains the parts of an and or an or. Among alternatives for whole figures, a cell that holds is shown
// only with the first alternative that it meets.
func (t trace) connected(c condition, cells []int) (checks []Check) {
	sharesOut := c.word() == "or" && len(c.grid.Groups) > 0
	shown := map[int]bool{}
	for _, part := range t.chain(c, c.word()) {
		var own []int
		places, taken := part.grid.placesFor(c.grid), map[int]bool{}
		for _, cell := range cells {
			place := places[cell]
			if sharesOut && c.holds(cell) && (shown[cell] || !part.holds(place)) {
				continue
			}
			shown[cell] = true
			if place >= 0 && !taken[place] {
				own, taken[place] = append(own, place), true
			}
		}
		if own != nil {
			checks = append(checks, t.check(part, own))
		}
	}
	return checks
}

// comparison fills in the sides of a Check. Shown is the case to show, unless all hold and another is closer.
func (t trace) comparison(result *Check, c condition, cells []int, shown int) {
	left, right := t.values[c.tree.Parts[0]], t.values[c.tree.Parts[1]]
	lefts, rights := left.placesFor(c.grid), right.placesFor(c.grid)
	var least *big.Rat
	result.IsClosest = isTrue(result.Holds) && !IsGuarded(t.report, c.tree)
	for _, cell := range cells {
		a, b := left.cellAt(lefts[cell]), right.cellAt(rights[cell])
		if !result.IsClosest || a.Value == nil || isSameCell(a, b) {
			continue
		}
		if gap := new(big.Rat).Sub(a.Value, b.Value); least == nil || gap.Abs(gap).Cmp(least) < 0 {
			least, shown = gap.Abs(gap), cell
		}
	}
	result.Operator = c.word()
	result.Sides = [2]Operand{t.operand(c.tree.Parts[0], lefts[shown]), t.operand(c.tree.Parts[1], rights[shown])}
	for _, cell := range cells {
		if cell != shown && c.holds(cell) && c.holds(shown) {
			result.Others = append(result.Others, c.grid.caseAt(cell))
		}
	}
}

// operand describes one cell of a part of an expression.
func (t trace) operand(tree *expr.Node, cell int) Operand {
	tree = withoutBrackets(tree)
	g := t.values[tree]
	o := Operand{Cell: g.cellAt(cell), Tree: tree, Case: g.caseAt(cell)}
	name, args := tree.Call()
	var parts []*expr.Node
	switch f := functions[name]; {
	case cell < 0:
	case tree.Kind == expr.Unary || tree.Kind == expr.Binary:
		parts = tree.Parts
	case f.chooses != 0:
		_, chosen := extreme(t.arguments[tree], f.chooses)
		if o.Key != nil || o.Value != nil && (!IsGuarded(t.report, tree) || t.standsOut(t.arguments[tree], chosen[0])) {
			o.Parts = []Operand{t.operand(args[0], chosen[0])}
		}
	case f.apply != nil:
		parts = args
	}
	for _, part := range parts {
		o.Parts = append(o.Parts, t.operand(part, t.values[part].placesFor(g)[cell]))
	}
	return o
}

// IsGuarded reports whether a part of an expression rests on a figure that min_count lets out only rounded.
func IsGuarded(m *metrics.Metrics, tree *expr.Node) bool {
	names, _ := referencesIn(tree)
	return slices.ContainsFunc(names, func(name string) bool {
		_, f, err := m.Figure(name)
		return err == nil && f.MinCount > 0 && !f.Kind.Whole()
	})
}

// standsOut reports whether the published values show one of a grid's cells to differ from all the others.
func (t trace) standsOut(g *Grid, place int) bool {
	published := func(c Cell) *big.Rat {
		if _, f, err := t.report.Figure(c.Origin.Figure); err == nil {
			return f.Cells[c.Origin.Cell].Number
		}
		return nil
	}
	own := published(g.Cells[place])
	for i, c := range g.Cells {
		if own == nil || i != place && c.Value != nil && (published(c) == nil || published(c).Cmp(own) == 0) {
			return false
		}
	}
	return true
}

func (g *Grid) caseAt(place int) Case {
	if place < 0 || len(g.Groups) == 0 {
		return Case{}
	}
	return Case{g.Groups, g.KeysAt(place)}
}
