// Package calc evaluates calc and claims: arithmetic and logic on whole figures. Start with Number and Claim.
// docs/reference/calc.md defines the language.
//
// Unlike in package rowexpr, a name is a figure, and a value is a Grid of cells, not a column of rows. Grids combine
// cell by cell, matched by group and key. All is exact, division too.
package calc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// A Source supplies what an expression names.
type Source struct {
	// Figure returns a figure's cells, with their exact values.
	Figure func(name string) (*Grid, error)
	// Released returns a cell or a figure of a release: unrounded, or else as it was shown.
	Released func(quotation string, rounded bool) (*Grid, error)
	// Follow is called when a function such as previous depends on the order of a group's members. It returns an error
	// if they have no order.
	Follow func(function, group string, members []string) error
	// Report tells what kind each group and member is.
	Report *metrics.Metrics
	Facts  map[string]metrics.Fact
}

// An Outcome is an expression's value, and what was seen on the way.
type Outcome struct {
	*Grid
	// Evidence says what the sides of each comparison were.
	Evidence []string
	Check    Check // of a claim
	Doubts
	// Operations lists the cells of different figures that were added, subtracted or divided as they are.
	Operations []Operation
}

// Doubts are the first case of each thing that may make a value mislead.
type Doubts struct {
	DividedByZero []string // the keys of that cell, or nil
	// Dropped is a member with a value that one operand has and the result lacks, inside a function such as total.
	Dropped string
	// Skipping is a function, such as total, that passes over a cell which the rule Skipped suppresses.
	Skipping string
	Skipped  metrics.Reason
	// Undefined is a function, such as ln, that has no value for a cell.
	Undefined string
	// Rounded is an operation on two numbers that differ by no more than a release's rounding.
	Rounded string
}

// An Operation is an operator and the cells on its two sides.
type Operation struct {
	Operator string
	Cells    [2]Origin
}

type evaluation struct {
	Source
	Outcome
	trace
	gathering int // how many calls that gather members, such as total(), enclose what is being evaluated
}

// Number evaluates a calc.
func Number(expression string, source Source) (Outcome, error) {
	e := &evaluation{Source: source}
	_, err := e.run(expression, number)
	return e.Outcome, err
}

// Claim evaluates a claim. The outcome has one cell.
func Claim(expression string, source Source) (Outcome, error) {
	e := &evaluation{Source: source, trace: trace{source.Report, map[*expr.Node]*Grid{}, map[*expr.Node]*Grid{}}}
	tree, err := e.run(expression, truth)
	if err == nil && len(e.Groups) > 0 {
		err = fmt.Errorf("the claim compares each member of %s; put all() or any() around it, or name one cell",
			e.Groups[0])
	}
	if err == nil {
		e.Check = e.check(e.condition(tree, false), []int{0})
	}
	return e.Outcome, err
}

func (e *evaluation) run(expression string, want kind) (*expr.Node, error) {
	tree, err := expr.Parse(expression)
	if err != nil {
		return nil, err
	}
	if tree.Nesting > expr.MaxNesting || tree.Depth > expr.MaxDepth {
		return nil, fmt.Errorf(
			"the expression is past the limit of %d brackets or %d operations inside one another; split it into figures",
			expr.MaxNesting, expr.MaxDepth)
	}
	e.Grid, err = e.evaluateAs(want, tree)
	return tree, err
}

// evaluateAs evaluates an expression that must be of one kind.
func (e *evaluation) evaluateAs(want kind, tree *expr.Node) (*Grid, error) {
	g, err := e.evaluate(tree)
	switch {
	case err != nil:
		return nil, err
	case g.kind == want || want == anyKind:
		return g, nil
	case want == truth:
		return nil, fmt.Errorf("%s is not a condition; compare it with something, as in x > 0", g.kind)
	}
	return nil, fmt.Errorf("%s stands where a number is needed; write a figure, a cell or a number", g.kind)
}

var errUnsupported = errors.New(
	"the expression uses something that calc and claims do not have; use figures, their cells, numbers, facts, + - * /, comparisons, and, or, not, and functions such as at() and total()")

// evaluate gives the value of a part of an expression, and keeps it if the expression is a claim.
func (e *evaluation) evaluate(tree *expr.Node) (*Grid, error) {
	g, err := e.valueOf(tree)
	if e.values != nil {
		e.values[tree] = g
	}
	return g, err
}

func (e *evaluation) valueOf(tree *expr.Node) (*Grid, error) {
	if owner, name := tree.Qualified(); owner == "facts" {
		return e.fact(name)
	}
	switch tree.Kind {
	case expr.Brackets:
		return e.evaluate(tree.Parts[0])
	case expr.Text:
		return single(key, Cell{Key: &tree.Word}), nil
	case expr.Number:
		value, err := tree.Number()
		return single(number, Cell{Value: value}), err
	case expr.Name:
		return e.figure(tree.Word)
	case expr.Index:
		return e.index(tree)
	case expr.Unary:
		return e.unary(tree)
	case expr.Binary:
		return e.binary(tree)
	case expr.Call:
		return e.call(tree)
	case expr.Dot:
		return nil, fmt.Errorf(`only facts takes a dot here; write a cell as %s[%q]`,
			cmp.Or(tree.Parts[0].Name(), "figure"), tree.Parts[1].Word)
	}
	return nil, errUnsupported
}

func (e *evaluation) figure(name string) (*Grid, error) {
	g, err := e.Figure(name)
	if err != nil {
		return nil, err
	}
	return g, g.checkMatchable(name)
}

func (e *evaluation) released(quotation string, rounded bool) (*Grid, error) {
	g, err := e.Released(quotation, rounded)
	if err != nil {
		return nil, err
	}
	return g, g.checkMatchable(quotation)
}

func (g *Grid) checkMatchable(name string) error {
	for d, group := range g.Groups {
		if slices.Contains(g.Groups[:d], group) {
			return fmt.Errorf(
				"%s has the group %s twice, so its cells cannot be matched; give it two groups with different names",
				name, group)
		}
	}
	return nil
}

func (e *evaluation) fact(name string) (*Grid, error) {
	fact, err := rowexpr.FactNamed(name, e.Facts)
	if fact.Type == "number" {
		return single(number, Cell{Value: decimal.Parse(fact.Value)}), nil
	}
	return single(key, Cell{Key: &fact.Value}), err
}

func (e *evaluation) index(tree *expr.Node) (*Grid, error) {
	g, err := e.evaluateAs(number, tree.Parts[0])
	if err != nil {
		return nil, err
	}
	if len(g.Groups) == 0 {
		return nil, fmt.Errorf("%s is already one cell; remove the key after it", tree.Parts[0].String())
	}
	return at(g, 0, tree.Parts[1])
}
