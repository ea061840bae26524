package formula

import (
	"errors"
	"fmt"

	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/pattern"
	"go.starlark.net/syntax"
)

// A Scope resolves the names in an expression. A name that it does not know
// is a column.
type Scope struct {
	// Definition returns a definition and its own spelling of the name, or nil.
	Definition func(name string) (*Expr, string, error)
	// Group returns a group's Parts and its own spelling of the name.
	Group func(name string) (*Expr, string, error)
	// Each is nil outside a group that is made from a side table.
	Each func(column string) (*SideCell, error)
}

type compiler struct {
	Scope
	pos     diag.Pos
	nesting int
}

// Compile reads an expression that stands at pos and must yield want.
func Compile(source string, pos diag.Pos, scope Scope, want Type) (*Expr, error) {
	tree, err := parse(source)
	if err != nil {
		return nil, err
	}
	return (&compiler{Scope: scope, pos: pos}).compileAs(tree, want)
}

func (c *compiler) node(op operator, typ Type, name string, args ...*Expr) *Expr {
	e := &Expr{op: op, typ: typ, name: name, args: args, pos: c.pos}
	for _, arg := range args {
		e.depth = max(e.depth, arg.depth+1)
	}
	return e
}

func (c *compiler) compileAs(tree syntax.Expr, want Type) (*Expr, error) {
	e, err := c.compile(tree)
	switch {
	case err != nil:
		return nil, err
	case e.depth > MaxDepth:
		return nil, ErrTooDeep
	case want == Number:
		return c.asNumber(e)
	case want == Condition && e.typ != Condition:
		return nil, fmt.Errorf(`%s is not a condition; compare it with something, as in x == "yes" or x > 0`, describe(e))
	}
	return e, nil
}

// ErrTooDeep is the error for an expression past MaxDepth.
var ErrTooDeep = fmt.Errorf("the expression is more than the limit of %d operations deep, counting its definitions; simplify it", MaxDepth)

var errUnsupported = errors.New("the expression uses something that reports do not have; use and, or, not, comparisons, in, + - *, column(), any(), all() and count()")

func (c *compiler) compile(tree syntax.Expr) (*Expr, error) {
	if name, ok := eachColumn(tree); ok {
		return c.each(name)
	}
	switch tree := tree.(type) {
	case *syntax.ParenExpr:
		return c.bracketed(tree.X)
	case *syntax.Literal:
		return c.literal(tree)
	case *syntax.Ident:
		return c.ident(tree.Name)
	case *syntax.UnaryExpr:
		return c.unary(tree)
	case *syntax.BinaryExpr:
		return c.binary(tree)
	case *syntax.IndexExpr:
		return c.member(tree)
	case *syntax.CallExpr:
		return c.call(tree)
	case *syntax.DotExpr:
		return nil, errors.New(`only each takes a dot; write a member as group["key"], and a column as column("its.name")`)
	}
	return nil, errUnsupported
}

func (c *compiler) bracketed(tree syntax.Expr) (*Expr, error) {
	defer func() { c.nesting-- }()
	c.nesting++
	if c.nesting > MaxNesting {
		return nil, fmt.Errorf("the expression nests more than the limit of %d brackets; split it into definitions", MaxNesting)
	}
	return c.compileAs(tree, Any)
}

var leadingZero = pattern.Lazy(`^0[0-9]`)

func (c *compiler) literal(tree *syntax.Literal) (*Expr, error) {
	if tree.Token == syntax.STRING {
		return &Expr{typ: text, text: tree.Value.(string), pos: c.pos}, nil
	}
	number := decimal.Parse(tree.Raw)
	if number == nil || leadingZero().MatchString(tree.Raw) {
		return nil, fmt.Errorf("%s is not a plain number; write one like 12, 0.5 or 1e6", diag.Quote(tree.Raw))
	}
	return &Expr{typ: Number, number: number, pos: c.pos}, nil
}

func (c *compiler) ident(name string) (*Expr, error) {
	if name == "True" || name == "False" {
		return &Expr{typ: Condition, truth: name == "True", pos: c.pos}, nil
	}
	definition, spelled, err := c.Definition(name)
	switch {
	case err != nil:
		return nil, err
	case definition != nil:
		return c.node(opDefinition, definition.typ, spelled, definition), nil
	}
	return Column(name, c.pos), nil
}

func (c *compiler) each(column string) (*Expr, error) {
	if c.Each == nil {
		return nil, errors.New("each has no meaning here; use it in the when or only of a group that sets each")
	}
	side, err := c.Each(column)
	if err != nil {
		return nil, err
	}
	return &Expr{typ: cell, text: side.Text, side: side, pos: c.pos}, nil
}

func (c *compiler) overGroup(op operator, typ Type, name syntax.Expr) (*Expr, error) {
	if identName(name) == "" {
		return nil, errors.New(`expected the name of a group; write any(group), all(group), count(group) or group["key"]`)
	}
	parts, spelled, err := c.Group(identName(name))
	if err != nil {
		return nil, err
	}
	return c.node(op, typ, spelled, parts), nil
}

func (c *compiler) constantText(tree syntax.Expr) (string, error) {
	e, err := c.bracketed(tree)
	if err != nil {
		return "", err
	}
	text, ok := e.constantText()
	if !ok {
		return "", fmt.Errorf("%s cannot name a column or member; write the name in quotes", describe(e))
	}
	return text, nil
}

func (c *compiler) member(tree *syntax.IndexExpr) (*Expr, error) {
	e, err := c.overGroup(opMember, Condition, tree.X)
	if err == nil {
		e.text, err = c.constantText(tree.Y)
	}
	return e, err
}

func (c *compiler) call(tree *syntax.CallExpr) (*Expr, error) {
	name := identName(tree.Fn)
	if name == "" {
		return nil, errUnsupported
	}
	if len(tree.Args) != 1 {
		return nil, fmt.Errorf("%s is given %d arguments; column, any, all and count each take one", name, len(tree.Args))
	}
	switch arg := tree.Args[0]; name {
	case "column":
		column, err := c.constantText(arg)
		return Column(column, c.pos), err
	case "any":
		return c.overGroup(opAny, Condition, arg)
	case "all":
		return c.overGroup(opAll, Condition, arg)
	case "count":
		return c.overGroup(opCount, Number, arg)
	}
	return nil, diag.Unknown("function", name, []string{"column", "any", "all", "count"})
}

func describe(e *Expr) string {
	switch {
	case e.op == opColumn:
		return "the column " + diag.Quote(e.name)
	case e.op == opDefinition:
		return "the definition " + e.name
	case e.typ == Condition:
		return "a condition"
	case e.typ == Number:
		return "a number"
	}
	return "the text " + diag.Quote(e.text)
}
