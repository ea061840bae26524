package formula

import (
	"math/big"

	"github.com/imprint/imprint/internal/diag"
)

// Usage is all that some expressions depend on, directly or not.
type Usage struct {
	Columns     []ColumnUse
	Numeric     []string // columns that are read as numbers
	Names       []string // definitions and groups
	Mentions    []Mention
	Pairs       [][2]ColumnUse // columns that are compared with each other as text
	Comparisons []Comparison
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

// A Comparison is a column whose numbers, or arithmetic on them, are compared with something.
type Comparison struct {
	Column  string
	Ordered bool     // by less or more, not by equality
	With    *big.Rat // nil unless it is a written number
}

// Uses gathers the usage of expressions. It passes over nil ones.
func Uses(exprs ...*Expr) (u Usage) {
	visitOnce(exprs, func(e *Expr) bool {
		u.add(e)
		return true
	})
	return u
}

// visitOnce visits each of some expressions and, where visit says so, what they are made of.
func visitOnce(exprs []*Expr, visit func(*Expr) (descend bool)) {
	seen := map[*Expr]bool{nil: true}
	var walk func(exprs []*Expr)
	walk = func(exprs []*Expr) {
		for _, e := range exprs {
			if !seen[e] {
				seen[e] = true
				if visit(e) {
					walk(e.args)
				}
			}
		}
	}
	walk(exprs)
}

// Operands returns the columns whose numbers an expression's arithmetic takes
// in. Those of a condition, or of a nil expression, are none.
func Operands(e *Expr) (columns []string) {
	visitOnce([]*Expr{e}, func(e *Expr) bool {
		if e.op == opToNumber {
			columns = append(columns, e.args[0].plain().name)
		}
		return e.op == opDefinition || e.op == opArithmetic
	})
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
	case opCompare:
		for i, arg := range e.args {
			for _, column := range Operands(arg) {
				u.Comparisons = append(u.Comparisons, Comparison{column, e.name != "==", e.args[1-i].writtenNumber()})
			}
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
