package rowexpr

import (
	"cmp"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
)

// Usage is all that some expressions depend on, directly or not.
type Usage struct {
	Columns     []ColumnUse
	Numeric     []string // columns that are read as numbers
	Dated       []string // those that are read as dates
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
	Group               string // the group of columns that stands for Column, if any
	Answer              bool   // Text is looked for among a cell's answers
	Computed            *Expr  // what Text is compared with, if that is no column; Column then describes it
}

// Mentioned returns the mention of a text that a textual expression is compared with.
func Mentioned(subject *Expr, text string, pos diag.Pos) Mention {
	switch plain := subject.plain(); {
	case plain.op == opColumn:
		return Mention{Column: plain.name, Text: text, Pos: pos, Group: plain.group}
	case plain.side != nil:
		return Mention{Table: plain.side.Table, Column: plain.side.Column, Text: text, Pos: pos}
	}
	return Mention{Column: cmp.Or(subject.name, "if"), Text: text, Pos: pos, Computed: subject}
}

// A Comparison is a column whose numbers, or arithmetic on them, are compared with something.
type Comparison struct {
	Column  string
	Ordered bool           // by less or more, not by equality
	With    decimal.Number // unknown unless it is a written number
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

// Operands returns the columns whose numbers go into the expressions' arithmetic. A condition, or nil, has none.
func Operands(exprs ...*Expr) (columns []string) {
	visitOnce(exprs, func(e *Expr) bool {
		if e.op == opToNumber {
			columns = append(columns, e.args[0].ColumnName())
		}
		return e.typ == Number && e.op != opCount
	})
	return columns
}

func (u *Usage) add(e *Expr) {
	switch e.op {
	case opColumn:
		if e.group != "" {
			u.Names = append(u.Names, e.group)
		}
		if !e.unbound {
			u.Columns = append(u.Columns, ColumnUse{e.name, e.pos})
		}
	case opToDate:
		u.Dated = append(u.Dated, e.args[0].ColumnName())
	case opAnswer:
		mention := Mentioned(e.args[0], e.text, e.pos)
		mention.Answer = true
		u.Mentions = append(u.Mentions, mention)
	case opToNumber:
		u.Numeric = append(u.Numeric, e.args[0].ColumnName())
	case opDefinition, opMember, opAny, opAll, opCount:
		u.Names = append(u.Names, e.name)
	case opOneOf:
		for _, text := range e.texts {
			u.mention(e.args[0], text, e.pos)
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
				u.mention(arg, text, e.pos)
			}
		}
	}
}

func (u *Usage) mention(subject *Expr, text string, pos diag.Pos) {
	if plain := subject.plain(); subject.isTextual() && (plain.op != opConstant || plain.side != nil) {
		u.Mentions = append(u.Mentions, Mentioned(subject, text, pos))
	}
}
