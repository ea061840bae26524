// Package formula compiles and evaluates the expressions of report.toml.
//
// The language is a subset of Python's, so that the bundle's script can read
// it with a parser of its own. An expression is typed when it is compiled and
// evaluated a column at a time: an operation runs once for each distinct
// value, and conditions are sets of rows. An empty cell is unknown, and
// unknown spreads as NULL does in SQL. docs/report.md defines the language.
package formula

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/diag"
)

// Type is what an expression yields.
type Type int

// The types. Any asks Compile for no particular one.
const (
	Any Type = iota
	Condition
	Number
	text // a literal
	cell // text or a number, depending on what it meets
)

type operator int

const (
	opConstant operator = iota
	opColumn
	opDefinition
	opToNumber
	opArithmetic // name is +, - or *
	opCompare    // numbers; name is the operator
	opSameText
	opOneOf // args[0] is among texts
	opNot
	opAnd
	opOr
	opMember // text is the key
	opAny
	opAll
	opCount
	opParts // what a group depends on; never evaluated
)

// An Expr is a compiled expression. Definitions are shared, not expanded, so
// expressions form a graph without cycles.
type Expr struct {
	op     operator
	typ    Type
	pos    diag.Pos
	args   []*Expr
	depth  int
	name   string   // of a column, definition, group or operator
	text   string   // a constant or a member's key
	texts  []string // opOneOf
	number *big.Rat // a constant; nil is unknown
	truth  bool     // a constant
	side   *SideCell
}

// A SideCell is one cell of the side table's row that each stands for.
type SideCell struct {
	Table, Column, Text string
	Number              func() (*big.Rat, error)
}

// Type is what the expression yields.
func (e *Expr) Type() Type { return e.typ }

// Column returns the expression that reads one column.
func Column(name string, pos diag.Pos) *Expr {
	return &Expr{op: opColumn, typ: cell, name: name, pos: pos}
}

// Spell writes a column's name as an expression.
func Spell(column string) string {
	if IsName(column) && !slices.Contains([]string{"any", "all", "count", "column"}, column) {
		return column
	}
	return "column(" + strconv.Quote(column) + ")"
}

// Parts gathers what a group depends on into one expression, which all
// references to the group share. It cannot be evaluated.
func Parts(exprs []*Expr) *Expr {
	e := &Expr{op: opParts, args: exprs}
	for _, part := range exprs {
		e.depth = max(e.depth, part.depth)
	}
	return e
}

// plain looks through definitions.
func (e *Expr) plain() *Expr {
	for e.op == opDefinition {
		e = e.args[0]
	}
	return e
}

// constantText returns the text of a literal, a side cell or a join of them.
func (e *Expr) constantText() (string, bool) {
	e = e.plain()
	return e.text, e.op == opConstant && (e.typ == text || e.typ == cell)
}

// writtenNumber returns the value of a literal with or without a minus, or nil.
func (e *Expr) writtenNumber() *big.Rat {
	e = e.plain()
	if e.op == opArithmetic && e.name == "-" && e.args[0].number != nil && e.args[1].number != nil {
		return new(big.Rat).Sub(e.args[0].number, e.args[1].number)
	}
	return e.number
}
