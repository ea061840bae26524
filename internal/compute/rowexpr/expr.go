// Package rowexpr compiles the expressions of report.toml that are about rows, such as age >= 18, and evaluates them on
// a table. Start with Compile and Evaluator. docs/reference/expressions.md defines the language.
//
// An expression is typed when it is compiled, and evaluated a column at a time: an operation runs once for each
// distinct value, and conditions are sets of rows. An empty cell is unknown, and unknown spreads as NULL does in SQL.
package rowexpr

import (
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// Type is what an expression yields.
type Type int

// The types. Any asks Compile for no particular one.
const (
	Any Type = iota
	Condition
	Number
	Date
	text   // a literal
	cell   // text, a number or a date, depending on what it is used with
	chosen // a text that depends on the row
	none   // None, which is only ever a branch of a choice
)

type operator int

const (
	opConstant operator = iota
	opColumn
	opDefinition
	opToNumber
	opToDate
	opArithmetic // name is +, -, * or /
	opFunction   // of one number or date; name is abs, year or month
	opChoice     // args[1] if args[0] else args[2]
	opCompare    // numbers or dates; name is the operator
	opSameText
	opOneOf  // args[0] is among texts
	opAnswer // text is among the answers in the column args[0]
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
	name   string         // of a column, definition, group or operator
	text   string         // a constant or a member's key
	texts  []string       // opOneOf
	number decimal.Number // a constant, or its calendar.Day
	truth  bool           // a constant
	side   *SideCell
	group  string // the group of columns whose members this column stands for, if any

	unbound  bool            // it depends on a group of columns that is not bound
	divides  bool            // it holds a division, or a function that some numbers have no value of
	readings [Date + 1]*Expr // by Type: a cell as a number or a date, once it has been read so
}

// build completes an expression whose arguments are set.
func build(e *Expr) *Expr {
	e.unbound, e.divides = false, e.op == opArithmetic && e.name == "/" || e.isPartial()
	for _, arg := range e.args {
		e.depth = max(e.depth, arg.depth+1)
		e.unbound, e.divides = e.unbound || arg.unbound, e.divides || arg.divides
	}
	return e
}

// A SideCell is the value of each.COLUMN: a cell in the side table's row that a group's member is made from.
type SideCell struct {
	Table, Column, Text string
	Number              func() (decimal.Number, error)
	Date                func() (calendar.Day, error) // 0 if it is empty
}

// isPartial reports whether the expression is a function, such as ln, that some numbers have no value of.
func (e *Expr) isPartial() bool { return e.op == opFunction && stats.Functions[e.name] != nil }

// Type is what the expression yields.
func (e *Expr) Type() Type { return e.typ }

// Column returns the expression that reads one column.
func Column(name string, pos diag.Pos) *Expr {
	return &Expr{op: opColumn, typ: cell, name: name, pos: pos}
}

// ColumnName is the name of the column that an expression consists of, or "".
func (e *Expr) ColumnName() string {
	if plain := e.plain(); plain.op == opColumn {
		return plain.name
	}
	return ""
}

// Spell writes a column's name as an expression.
func Spell(column string) string {
	if expr.IsName(column) && !slices.Contains([]string{"any", "all", "count", "column"}, column) {
		return column
	}
	return "column(" + strconv.Quote(column) + ")"
}

// Parts gathers what a group depends on into one expression, which all
// references to the group share. It cannot be evaluated.
func Parts(exprs []*Expr) *Expr {
	e := build(&Expr{op: opParts, args: exprs})
	e.depth = max(e.depth-1, 0)
	return e
}

// plain looks through definitions.
func (e *Expr) plain() *Expr {
	for e.op == opDefinition {
		e = e.args[0]
	}
	return e
}

// isTextual reports whether the expression has a text in each row.
func (e *Expr) isTextual() bool { return e.typ == cell || e.typ == chosen }

// constantText returns the text of a literal, a side cell or a join of them.
func (e *Expr) constantText() (string, bool) {
	e = e.plain()
	return e.text, e.op == opConstant && (e.typ == text || e.typ == cell)
}

// writtenNumber returns the value of a literal with or without a minus. Anything else is unknown.
func (e *Expr) writtenNumber() decimal.Number {
	e = e.plain()
	if e.op == opArithmetic && e.name == "-" && e.args[0].number.Known() && e.args[1].number.Known() {
		return operate("-", e.args[0].number, e.args[1].number)
	}
	return e.number
}
