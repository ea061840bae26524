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

// Usage is all that some expressions depend on, directly or not.
type Usage struct {
	Columns  []ColumnUse
	Numeric  []string // columns that are read as numbers
	Names    []string // definitions and groups
	Mentions []Mention
	Pairs    [][2]ColumnUse // columns that are compared with each other as text
}

// A ColumnUse is a place that names a column.
type ColumnUse struct {
	Name string
	Pos  diag.Pos
}

// A Mention is a text that a column is compared with. Table is empty for the
// dataset, or else names a side table.
type Mention struct {
	Table, Column, Text string
	Pos                 diag.Pos
}

// Uses gathers the usage of expressions. It passes over nil ones.
func Uses(exprs ...*Expr) Usage {
	var u Usage
	seen := map[*Expr]bool{nil: true}
	var visit func(e *Expr)
	visit = func(e *Expr) {
		if seen[e] {
			return
		}
		seen[e] = true
		u.add(e)
		for _, arg := range e.args {
			visit(arg)
		}
	}
	for _, e := range exprs {
		visit(e)
	}
	return u
}

// Operands returns the columns whose numbers an expression's arithmetic takes
// in. Those of a condition, or of a nil expression, are none.
func Operands(e *Expr) (columns []string) {
	seen := map[*Expr]bool{nil: true}
	var visit func(e *Expr)
	visit = func(e *Expr) {
		if seen[e] {
			return
		}
		seen[e] = true
		switch e.op {
		case opToNumber:
			columns = append(columns, e.args[0].plain().name)
		case opDefinition, opArithmetic:
			for _, arg := range e.args {
				visit(arg)
			}
		}
	}
	visit(e)
	return columns
}

func (u *Usage) add(e *Expr) {
	switch e.op {
	case opColumn:
		u.Columns = append(u.Columns, ColumnUse{e.name, e.pos})
	case opToNumber:
		u.Numeric = append(u.Numeric, e.args[0].plain().name)
	case opDefinition, opMember, opAny, opAll, opCount:
		u.Names = append(u.Names, e.name)
	case opOneOf:
		for _, text := range e.texts {
			u.mention(e.args[0].plain(), text, e.pos)
		}
	case opSameText:
		if x, y := e.args[0].plain(), e.args[1].plain(); x.op == opColumn && y.op == opColumn {
			u.Pairs = append(u.Pairs, [2]ColumnUse{{x.name, e.pos}, {y.name, e.pos}})
		}
		for i, arg := range e.args {
			if text, ok := e.args[1-i].constantText(); ok && arg.plain().op == opColumn {
				u.mention(arg.plain(), text, e.pos)
			}
		}
	}
}

func (u *Usage) mention(subject *Expr, text string, pos diag.Pos) {
	if subject.op == opColumn {
		u.Mentions = append(u.Mentions, Mention{"", subject.name, text, pos})
	} else if subject.side != nil {
		u.Mentions = append(u.Mentions, Mention{subject.side.Table, subject.side.Column, text, pos})
	}
}
