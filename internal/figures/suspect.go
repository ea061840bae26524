package figures

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
)

// This file warns of cells that a figure takes in as data, though they
// probably are not. Each is named once, and only if it is in a figure's base.

// suspects holds what is left to warn of in each column that has been searched.
type suspects[T any] map[*dataset.Column]T

func (s suspects[T]) of(column *dataset.Column, find func() T) T {
	if _, searched := s[column]; !searched {
		s[column] = find()
	}
	return s[column]
}

// lintCells searches the columns that figures read. Named returns the texts, by
// fold.Key, that the report compares a column with: their author knows of those.
func (e *engine) lintCells(named func(*dataset.Column) map[string]bool) {
	markers, codes, choices := suspects[[]int]{}, suspects[[]int]{}, suspects[map[string][]int]{}
	for _, pl := range e.plans {
		m := e.figure(pl)
		if m == nil || pl.Definition.Cells != nil {
			continue
		}
		usage := formula.Uses(pl.parts()...)
		for _, column := range e.textColumns(pl, usage) {
			markers[column] = slices.DeleteFunc(markers.of(column, column.Markers), func(code int) bool {
				return named(column)[fold.Key(column.Values[code])] || e.lintMarker(column, code, m.base)
			})
		}
		for _, mention := range usage.Mentions {
			if table, column := e.mentioned(mention); table == e.table && column != nil && mention.Text != "" {
				e.lintChoice(column, mention, choices.of(column, column.Choices), named(column))
			}
		}
		for _, column := range e.numberColumns(pl) {
			numbers, _ := e.ev.ColumnNumbers(column.Name) // the figure has read them
			found := codes.of(column, func() []int { return column.BlankCodes(numbers.Values) })
			codes[column] = slices.DeleteFunc(found, func(code int) bool { return e.lintBlankCode(pl, column, code, numbers.Values[code]) })
		}
		e.lintRounding(pl, m)
	}
	for edge, row := range e.edges() {
		e.lintTotal(edge, row)
	}
}

// textColumns returns the columns that a figure compares as text or groups by.
func (e *engine) textColumns(pl *plan, usage formula.Usage) (columns []*dataset.Column) {
	for _, mention := range usage.Mentions {
		if mention.Table == "" {
			columns = append(columns, e.table.Column(mention.Column))
		}
	}
	for _, pair := range usage.Pairs {
		columns = append(columns, e.table.Column(pair[0].Name), e.table.Column(pair[1].Name))
	}
	for _, name := range pl.Uses {
		if n := e.names[fold.Key(name)]; n != nil && n.group != nil && n.group.Form == "values" {
			columns = append(columns, e.table.Column(n.group.Values))
		}
	}
	seen := map[*dataset.Column]bool{nil: true}
	return slices.DeleteFunc(columns, func(column *dataset.Column) bool {
		repeated := seen[column]
		seen[column] = true
		return repeated
	})
}

// numberColumns returns the columns whose numbers go into a statistic.
func (e *engine) numberColumns(pl *plan) (columns []*dataset.Column) {
	for _, name := range formula.Operands(pl.expression) {
		columns = append(columns, e.table.Column(name))
	}
	return columns
}

// firstIn returns the first row of a base that has the code, or -1.
func firstIn(base formula.Set, column *dataset.Column, code int) int {
	for row := range base.Rows() {
		if column.Codes.At(row) == uint32(code) {
			return row
		}
	}
	return -1
}

// lintMarker warns of a text such as NA, and reports whether that is settled.
func (e *engine) lintMarker(column *dataset.Column, code int, base formula.Set) bool {
	if fold.Contains(e.dataset.unseen, column.Values[code]) {
		return true
	}
	row := firstIn(base, column, code)
	if row >= 0 {
		e.problems.Warnf(e.table.Pos(row), "%s in column %s is counted as an answer; if it stands for an empty cell, add it to missing in [dataset], and if not, to unseen",
			diag.Quote(column.Values[code]), diag.Quote(column.Name))
	}
	return row >= 0
}

// lintBlankCode warns of a number such as 99, and reports whether that is settled.
func (e *engine) lintBlankCode(pl *plan, column *dataset.Column, code int, number *big.Rat) bool {
	if e.lists(e.dataset.unseen, number) || e.lists(e.dataset.Missing, number) { // lintMissing speaks of the latter
		return true
	}
	row := firstIn(e.figure(pl).base, column, code)
	if row >= 0 {
		e.problems.Warnf(e.table.Pos(row), "%s in column %s lies far from its other values, and goes into %s; if it stands for no answer, leave it out with among = '%s != %s', and if not, add it to unseen in [dataset]",
			diag.Quote(column.Values[code]), diag.Quote(column.Name), pl.name, formula.Spell(column.Name), decimal.Brief(number))
	}
	return row >= 0
}

// lists reports whether one of a setting's texts is the number.
func (e *engine) lists(texts []string, number *big.Rat) bool {
	return slices.ContainsFunc(texts, func(text string) bool {
		listed := e.settingNumber(text)
		return listed != nil && listed.Cmp(number) == 0
	})
}

// settingNumber reads a number as either the dataset or TOML writes it.
func (e *engine) settingNumber(text string) *big.Rat {
	return cmp.Or(dataset.ParseNumber(fold.Trim(text), e.table.Dialect), decimal.Parse(text))
}

// lintChoice warns of a text that other cells list among several answers.
func (e *engine) lintChoice(column *dataset.Column, mention formula.Mention, choices map[string][]int, named map[string]bool) {
	key := fold.Key(mention.Text)
	at := slices.IndexFunc(choices[key], func(code int) bool { return !named[fold.Key(column.Values[code])] })
	if at >= 0 && !fold.Contains(e.dataset.unseen, mention.Text) {
		code := choices[key][at]
		e.problems.Warnf(mention.Pos, "%s does not match %s (%s), which lists it among several answers; give each choice of column %s a column of its own or, if only whole cells are meant, add %[1]s to unseen in [dataset]",
			diag.Quote(mention.Text), diag.Quote(column.Values[code]), e.table.Pos(column.Codes.First(uint32(code))), diag.Quote(column.Name))
	}
	delete(choices, key)
}

// lintRounding warns of a mean that its default decimals turn into zero.
func (e *engine) lintRounding(pl *plan, m *measured) {
	if !pl.measure.MayLookZero || pl.ownDecimals {
		return
	}
	lost := false
	for i, value := range m.exact {
		if value != nil && value.Sign() != 0 {
			lost = m.Cells[i].Number.Sign() == 0
			if !lost {
				return
			}
		}
	}
	if lost {
		e.problems.Warnf(pl.measurePos, "%s is not zero, but is shown as 0.0; set decimals, to 1 if that is meant", pl.name)
	}
}

// edges are the rows where a total may stand.
func (e *engine) edges() [2]int { return [2]int{0, e.table.Rows - 1} }

// lintTotal warns of a row that is the sum of the others in every column that is added up.
func (e *engine) lintTotal(edge, row int) {
	var columns []*dataset.Column
	pooled := false
	for _, pl := range e.plans {
		if m := e.figure(pl); m != nil && pl.measure.AddsUp {
			columns, pooled = append(columns, e.numberColumns(pl)...), pooled || m.pooled[edge]
		}
	}
	if !pooled || row > 0 && e.table.Total != "" { // lint has already judged a last row that calls itself a total
		return
	}
	var evidence *dataset.Column
	for _, column := range columns {
		numbers, _ := e.ev.ColumnNumbers(column.Name)
		own := numbers.Values[numbers.Code(row)]
		total, telling := column.IsTotal(numbers.Values, row)
		if !total || own != nil && e.lists(e.dataset.unseen, own) {
			return
		}
		if evidence == nil && telling {
			evidence = column
		}
	}
	if evidence != nil {
		e.problems.Warnf(e.table.Pos(row), "%s in column %s is the sum of the other rows, and a row of totals would be counted as data; delete the row or, if it is data, add %[1]s to unseen in [dataset]",
			diag.Quote(evidence.Cell(row)), diag.Quote(evidence.Name))
	}
}
