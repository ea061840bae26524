package rowexpr

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/expr"
)

// ofTwo completes an expression with two more arguments, which are both read as one type.
func (c *compiler) ofTwo(e *Expr, as Type, x, y *Expr) (*Expr, error) {
	x, xErr := c.readAs(as, x)
	y, yErr := c.readAs(as, y)
	if err := cmp.Or(xErr, yErr); err != nil {
		return nil, err
	}
	e.args = append(e.args, x, y)
	return build(e), nil
}

// compare compares dates if either side is one, and else numbers.
func (c *compiler) compare(name string, x, y *Expr) (*Expr, error) {
	if x.typ == Date || y.typ == Date {
		return c.ofTwo(c.node(opCompare, Condition, name), Date, x, y)
	}
	return c.ofTwo(c.node(opCompare, Condition, name), Number, x, y)
}

func (c *compiler) unary(tree *expr.Node) (*Expr, error) {
	if tree.Word == "not" {
		x, err := c.compileAs(tree.Parts[0], Condition)
		return c.negateIf(x, true), err
	}
	if tree.Word != "-" && tree.Word != "+" {
		return nil, errUnsupported
	}
	x, err := c.compileAs(tree.Parts[0], Number)
	if err != nil {
		return nil, err
	}
	return c.node(opArithmetic, Number, tree.Word, &Expr{typ: Number, number: decimal.Int(0)}, x), nil
}

// negateIf puts not before a condition, if it is to be negated and has compiled.
func (c *compiler) negateIf(e *Expr, negated bool) *Expr {
	if e == nil || !negated {
		return e
	}
	return c.node(opNot, Condition, "", e)
}

func (c *compiler) binary(tree *expr.Node) (*Expr, error) {
	want := Any
	if tree.Word == "and" || tree.Word == "or" {
		want = Condition
	}
	x, err := c.compileAs(tree.Parts[0], want)
	if err != nil {
		return nil, err
	}
	if tree.Word == "in" || tree.Word == "not in" {
		e, err := c.in(x, tree.Parts[1])
		return c.negateIf(e, tree.Word == "not in"), err
	}
	y, err := c.compileAs(tree.Parts[1], want)
	if err != nil {
		return nil, err
	}
	switch tree.Word {
	case "and":
		return c.node(opAnd, Condition, "", x, y), nil
	case "or":
		return c.node(opOr, Condition, "", x, y), nil
	case "==", "!=":
		e, err := c.equal(x, y)
		return c.negateIf(e, tree.Word == "!="), err
	case "<", "<=", ">", ">=":
		return c.compare(tree.Word, x, y)
	case "+":
		left, leftIsText := x.constantText()
		if right, rightIsText := y.constantText(); leftIsText && rightIsText {
			return c.join(left+right, x, y)
		}
		fallthrough
	case "-", "*", "/":
		return c.ofTwo(c.node(opArithmetic, Number, tree.Word), Number, x, y)
	}
	return nil, errUnsupported
}

// join is + on two constant texts. It keeps them as arguments, so that the definitions
// in them count as used. It is a literal only if both are.
func (c *compiler) join(joined string, x, y *Expr) (*Expr, error) {
	if len(joined) > expr.MaxLength {
		return nil, fmt.Errorf("the joined text is longer than the limit of %d bytes; shorten it", expr.MaxLength)
	}
	typ := cell
	if x.typ == text && y.typ == text {
		typ = text
	}
	e := c.node(opConstant, typ, "", x, y)
	e.text = joined
	return e, nil
}

func (c *compiler) equal(x, y *Expr) (*Expr, error) {
	if x.typ == text {
		x, y = y, x
	}
	switch {
	case x.typ == Condition || y.typ == Condition:
		return nil, errors.New(
			`a condition cannot be compared; use it as it is, and compare a column with "true" in quotes`)
	case x.typ == text:
		return nil, errors.New(
			`two texts are compared with each other; write the column without quotes, or as column("its name")`)
	case y.typ == text && (x.isTextual() || fold.Key(y.plain().text) == ""):
		return c.oneOf(x, y), nil
	case x.isTextual() && y.isTextual():
		return c.node(opSameText, Condition, "", x, y), nil
	}
	return c.compare("==", x, y)
}

func (c *compiler) oneOf(x *Expr, literals ...*Expr) *Expr {
	e := c.node(opOneOf, Condition, "", append([]*Expr{x}, literals...)...)
	for _, literal := range literals {
		e.texts = append(e.texts, literal.plain().text)
	}
	return e
}

var errNoList = errors.New(`in needs a list of values; write x in ["a", "b"]`)

// answerIn asks whether a column's cell lists an answer, which x spells.
func (c *compiler) answerIn(answer string, x *Expr, tree *expr.Node) (*Expr, error) {
	column, err := c.compileAs(tree, Any)
	switch {
	case err != nil:
		return nil, err
	case column.plain().op != opColumn:
		return nil, errNoList
	case x.typ == text && fold.Key(answer) == "":
		return nil, errors.New(`an empty text is no answer; to ask whether the cell is empty, write == ""`)
	}
	e := c.node(opAnswer, Condition, "", column, x)
	e.text = answer
	return e, nil
}

// in is == with each item, joined by or.
func (c *compiler) in(x *Expr, tree *expr.Node) (*Expr, error) {
	if answer, isText := x.constantText(); isText && tree.Kind != expr.List {
		return c.answerIn(answer, x, tree)
	} else if tree.Kind != expr.List || len(tree.Parts) == 0 {
		return nil, errNoList
	}
	items := make([]*Expr, len(tree.Parts))
	for i, item := range tree.Parts {
		var err error
		items[i], err = c.bracketed(item)
		if err != nil {
			return nil, err
		}
	}
	if x.isTextual() && !slices.ContainsFunc(items, func(item *Expr) bool { return item.typ != text }) {
		return c.oneOf(x, items...), nil
	}
	for i, item := range items {
		var err error
		items[i], err = c.equal(x, item)
		if err != nil {
			return nil, err
		}
	}
	return c.node(opOr, Condition, "", items...), nil
}
