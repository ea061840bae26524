package rowexpr

import (
	"cmp"
	"errors"

	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file holds x if c else y.

func (c *compiler) choice(tree *expr.Node) (*Expr, error) {
	condition, conditionErr := c.compileAs(tree.Parts[0], Condition)
	x, xErr := c.branch(tree.Parts[1])
	y, yErr := c.branch(tree.Parts[2])
	if err := cmp.Or(conditionErr, xErr, yErr); err != nil {
		return nil, err
	}
	has := func(typ Type) bool { return x.typ == typ || y.typ == typ }
	switch {
	case has(Condition):
		return nil, errors.New("if chooses between two numbers, texts or dates; join conditions with and and or")
	case has(Date):
		return c.ofTwo(c.node(opChoice, Date, "", condition), Date, x, y)
	case has(Number):
		return c.ofTwo(c.node(opChoice, Number, "", condition), Number, x, y)
	case has(text) || has(chosen):
		return c.node(opChoice, chosen, "", condition, x, y), nil
	case has(cell):
		return c.node(opChoice, cell, "", condition, x, y), nil
	}
	return nil, errors.New("both sides of if are None; give one a value")
}

func (c *compiler) branch(tree *expr.Node) (*Expr, error) {
	if tree.Name() == "None" {
		return c.compile(tree)
	}
	return c.compileAs(tree, Any)
}

// choose evaluates a choice, given how to evaluate its branches. The zero T is unknown.
func choose[T any](ev *Evaluator, e *Expr, evaluate func(*Expr) (Vector[T], error)) (Vector[T], error) {
	t, conditionErr := ev.Condition(e.args[0])
	x, xErr := evaluate(e.args[1])
	y, yErr := evaluate(e.args[2])
	if err := cmp.Or(conditionErr, xErr, yErr); err != nil {
		return Vector[T]{}, err
	}
	codes := dataset.NewCodes(ev.table.Rows)
	result := Vector[T]{make([]T, 1), &codes}
	from := func(branch Vector[T]) func(row int) uint32 {
		recoded := make([]uint32, len(branch.Values))
		return func(row int) uint32 {
			code := branch.Code(row)
			if recoded[code] == 0 {
				recoded[code], result.Values = uint32(len(result.Values)), append(result.Values, branch.Values[code])
			}
			return recoded[code]
		}
	}
	fromX, fromY := from(x), from(y)
	for row := range ev.table.Rows {
		switch {
		case t.Unknown.Has(row):
			codes.Append(0)
		case t.True.Has(row):
			codes.Append(fromX(row))
		default:
			codes.Append(fromY(row))
		}
	}
	return result, nil
}
