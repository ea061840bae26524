package rowexpr

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/metrics"
)

// A Scope resolves the names in an expression. A name that it does not know
// is a column.
type Scope struct {
	// Definition returns a definition and its own spelling of the name, or nil.
	Definition func(name string) (*Expr, string, error)
	// Group returns a group's Parts and its own spelling of the name.
	Group func(name string) (*Expr, string, error)
	// Columns returns the spelling of the name if it is a group of columns, or "".
	Columns func(name string) string
	// Joined reports whether a side table is joined under the name.
	Joined func(name string) bool
	Facts  map[string]metrics.Fact
	// Each is nil outside a group that is made from a side table.
	Each SideRow
}

// A SideRow gives the value of each.COLUMN.
type SideRow func(column string) (*SideCell, error)

type compiler struct {
	Scope
	pos     diag.Pos
	nesting int
}

// Compile reads an expression that stands at pos and must yield want.
func Compile(source string, pos diag.Pos, scope Scope, want Type) (*Expr, error) {
	tree, err := expr.Parse(source)
	if err != nil {
		return nil, err
	}
	return (&compiler{Scope: scope, pos: pos}).compileAs(tree, want)
}

// Named returns what a name stands for: a definition, a group of columns, or else a column. Want is Any or Number.
func Named(name string, pos diag.Pos, scope Scope, want Type) (*Expr, error) {
	c := &compiler{Scope: scope, pos: pos}
	e, err := c.named(name)
	if err != nil || want == Any {
		return e, err
	}
	return c.readAs(want, e)
}

func (c *compiler) node(op operator, typ Type, name string, args ...*Expr) *Expr {
	return build(&Expr{op: op, typ: typ, name: name, args: args, pos: c.pos})
}

func (c *compiler) compileAs(tree *expr.Node, want Type) (*Expr, error) {
	e, err := c.compile(tree)
	switch {
	case err != nil:
		return nil, err
	case e.depth > expr.MaxDepth:
		return nil, ErrTooDeep
	case e.typ == none:
		return nil, errors.New(
			`the word None stands only before if or after else; to ask whether x is empty, write x == ""`)
	case want == Number || want == Date:
		return c.readAs(want, e)
	case want == Condition && e.typ != Condition:
		return nil, fmt.Errorf(`%s is not a condition; compare it with something, as in x == "yes" or x > 0`,
			describe(e))
	}
	return e, nil
}

// ErrTooDeep is the error for an expression past expr.MaxDepth.
var ErrTooDeep = fmt.Errorf(
	"the expression is more than the limit of %d operations deep, counting its definitions; simplify it", expr.MaxDepth)

var errUnsupported = errors.New(
	"the expression uses something that reports do not have; use and, or, not, comparisons, in, + - * /, x if c else y, and functions such as column() and date()")

func (c *compiler) compile(tree *expr.Node) (*Expr, error) {
	switch owner, name := tree.Qualified(); {
	case owner == "each":
		return c.each(name)
	case owner == "facts":
		return c.fact(name)
	case owner != "" && c.Joined(owner):
		return Column(owner+"."+name, c.pos), nil
	}
	switch tree.Kind {
	case expr.Choice:
		return c.choice(tree)
	case expr.Brackets:
		return c.bracketed(tree.Parts[0])
	case expr.Text:
		return &Expr{typ: text, text: tree.Word, pos: c.pos}, nil
	case expr.Number:
		number, err := tree.Number()
		return &Expr{typ: Number, number: decimal.Of(number), pos: c.pos}, err
	case expr.Name:
		return c.ident(tree.Word)
	case expr.Unary:
		return c.unary(tree)
	case expr.Binary:
		return c.binary(tree)
	case expr.Index:
		return c.member(tree)
	case expr.Call:
		return c.call(tree)
	case expr.Dot:
		return nil, errors.New(
			`only facts, each and a joined table take a dot; write a member as group["key"], and a column as column("its.name")`)
	}
	return nil, errUnsupported
}

func (c *compiler) bracketed(tree *expr.Node) (*Expr, error) {
	defer func() { c.nesting-- }()
	c.nesting++
	if c.nesting > expr.MaxNesting {
		return nil, fmt.Errorf("the expression nests more than the limit of %d brackets; split it into definitions",
			expr.MaxNesting)
	}
	return c.compileAs(tree, Any)
}

func (c *compiler) ident(name string) (*Expr, error) {
	switch name {
	case "True", "False":
		return &Expr{typ: Condition, truth: name == "True", pos: c.pos}, nil
	case "None":
		return &Expr{typ: none, pos: c.pos}, nil
	}
	return c.named(name)
}

func (c *compiler) named(name string) (*Expr, error) {
	if group := c.Columns(name); group != "" {
		return &Expr{op: opColumn, typ: cell, name: group, group: group, unbound: true, pos: c.pos}, nil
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

func (c *compiler) fact(name string) (*Expr, error) {
	fact, err := FactNamed(name, c.Facts)
	switch {
	case err != nil:
		return nil, err
	case fact.Type == "number":
		return &Expr{typ: Number, number: decimal.Of(decimal.Parse(fact.Value)), pos: c.pos}, nil
	case fact.Type == "date":
		return c.writtenDate(fact.Value)
	}
	return &Expr{typ: text, text: fact.Value, pos: c.pos}, nil
}

// FactNamed finds a fact.
func FactNamed(name string, facts map[string]metrics.Fact) (metrics.Fact, error) {
	spelled, ok := metrics.Lookup(facts, name)
	if !ok {
		return metrics.Fact{}, diag.Unknown("fact", name, slices.Collect(maps.Keys(facts)))
	}
	return facts[spelled], nil
}

func (c *compiler) overGroup(op operator, typ Type, name *expr.Node) (*Expr, error) {
	if name.Name() == "" {
		return nil, errors.New(
			`expected the name of a group; write any(group), all(group), count(group) or group["key"]`)
	}
	parts, spelled, err := c.Group(name.Name())
	if err != nil {
		return nil, err
	}
	return c.node(op, typ, spelled, parts), nil
}

func (c *compiler) constantText(tree *expr.Node) (string, error) {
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

func (c *compiler) member(tree *expr.Node) (*Expr, error) {
	e, err := c.overGroup(opMember, Condition, tree.Parts[0])
	if err == nil {
		e.text, err = c.constantText(tree.Parts[1])
	}
	return e, err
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
	case e.typ == Date:
		return "a date"
	case e.op == opChoice:
		return "the result of if"
	}
	return "the text " + diag.Quote(e.text)
}
