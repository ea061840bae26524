package figures

import (
	"slices"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
)

// lint warns of what is allowed but usually means a wrong number.
func (e *engine) lint() {
	if fault := e.table.TotalFault(e.dataset.unseen); fault != "" {
		e.problems.Warnf(e.table.Pos(e.table.Rows-1), "%s", fault)
	}
	// A text that only require names need not occur. If it does occur, it is known to
	// the author, and so is not taken for a misspelling of another.
	required := formula.Uses(e.require...)
	var exprs []*formula.Expr
	var mentions []formula.Mention
	for _, pl := range e.plans {
		exprs = append(exprs, pl.parts()...)
	}
	for _, n := range e.named {
		if !slices.Contains(required.Names, n.name) {
			exprs = append(exprs, n.parts()...)
		}
		if n.group != nil {
			for _, text := range n.group.Order {
				mentions = append(mentions, formula.Mention{Column: n.group.Values, Text: text, Pos: n.group.positions["order"]})
			}
		}
	}
	usage := formula.Uses(exprs...)
	mentions = append(mentions, usage.Mentions...)
	for _, pair := range usage.Pairs {
		e.lintPair(pair)
	}
	e.lintMissing(usage.Numeric)
	columns := map[*dataset.Column]*vocabulary{}
	for _, m := range slices.Concat(mentions, required.Mentions) {
		if table, column := e.mentioned(m); column != nil {
			if columns[column] == nil {
				columns[column] = newVocabulary(table, column)
			}
			columns[column].named[fold.Key(m.Text)] = true
		}
	}
	for _, m := range mentions {
		if _, column := e.mentioned(m); column != nil && fold.Key(m.Text) != "" {
			e.lintMention(m, columns[column])
		}
	}
	e.lintCells(func(column *dataset.Column) map[string]bool {
		if v := columns[column]; v != nil {
			return v.named
		}
		return nil
	})
}

// lintMissing warns of a code for an empty cell, such as -99, that is counted
// as a number because it is spelled -99.0.
func (e *engine) lintMissing(numeric []string) {
	for _, text := range e.dataset.Missing {
		missing := e.settingNumber(text)
		if missing == nil {
			continue
		}
		for _, name := range numeric {
			numbers, _ := e.ev.ColumnNumbers(name) // what reads the column reports its faults
			for code, number := range numbers.Values {
				if column := e.table.Column(name); number != nil && number.Cmp(missing) == 0 {
					e.problems.Warnf(e.table.Pos(column.Codes.First(uint32(code))), "%s in column %s is counted as a number, though missing lists %s; add this spelling to missing, or correct the cell",
						diag.Quote(column.Values[code]), diag.Quote(column.Name), diag.Quote(text))
				}
			}
		}
	}
}

// lintPair warns of the first row in which two columns differ only as text.
func (e *engine) lintPair(pair [2]formula.ColumnUse) {
	x, y := e.table.Column(pair[0].Name), e.table.Column(pair[1].Name)
	if x == nil || y == nil {
		return
	}
	seen := map[[2]uint32]bool{}
	for row := range e.table.Rows {
		codes := [2]uint32{x.Codes.At(row), y.Codes.At(row)}
		if seen[codes] {
			continue
		}
		seen[codes] = true
		if a, b := x.Cell(row), y.Cell(row); a != "" && b != "" && !fold.Equal(a, b) && e.table.Likeness(a) == e.table.Likeness(b) && !fold.Contains(e.dataset.unseen, a) {
			e.problems.Warnf(pair[0].Pos, "two columns compare as text, so %s does not equal %s (%s); compare numbers as x - y == 0, correct the cell or, if they do differ, add %[1]s to unseen",
				diag.Quote(a), diag.Quote(b), e.table.Pos(row))
			return
		}
	}
}

func (e *engine) mentioned(m formula.Mention) (*dataset.Table, *dataset.Column) {
	table := e.table
	if m.Table != "" {
		table = e.sides[m.Table]
	}
	return table, table.Column(m.Column)
}

// A vocabulary is the values of a column that is compared with text.
type vocabulary struct {
	table  *dataset.Table
	column *dataset.Column
	alike  map[string][]int // codes by likeness
	named  map[string]bool  // the keys that the report mentions
}

func newVocabulary(table *dataset.Table, column *dataset.Column) *vocabulary {
	v := &vocabulary{table, column, map[string][]int{}, map[string]bool{}}
	for code, value := range column.Values {
		key := table.Likeness(value)
		v.alike[key] = append(v.alike[key], code)
	}
	return v
}

func (e *engine) lintMention(m formula.Mention, v *vocabulary) {
	occurs := fold.Contains(e.dataset.unseen, m.Text)
	for _, code := range v.alike[v.table.Likeness(m.Text)] {
		if value := v.column.Values[code]; fold.Equal(value, m.Text) {
			occurs = true
		} else if value != "" && !v.named[fold.Key(value)] {
			e.problems.Warnf(v.table.Pos(v.column.Codes.First(uint32(code))), "%s in column %s looks like %s but does not equal it; correct the cell, or name both in a list after in",
				diag.Quote(value), diag.Quote(v.column.Name), diag.Quote(m.Text))
		}
	}
	switch {
	case m.Table == "" && fold.Contains(e.dataset.Missing, m.Text):
		e.problems.Warnf(m.Pos, `%s is in missing, so such cells are empty; compare with "" instead`, diag.Quote(m.Text))
	case !occurs:
		values := slices.Sorted(slices.Values(v.column.Values[1:]))
		e.problems.Warnf(m.Pos, "%s occurs in no row of column %s, whose values are [%s]; correct it or, if that is right, add it to unseen in [dataset]",
			diag.Quote(m.Text), diag.Quote(v.column.Name), diag.Some(values))
	}
}

// lintKeys warns of a value that two spellings would split into two members.
func (e *engine) lintKeys(n *named, keys []string) {
	first := map[string]string{}
	for _, key := range keys {
		like := e.table.Likeness(key)
		if other, seen := first[like]; seen {
			e.problems.Warnf(n.pos, "%s and %s look alike but are separate members of %s; correct the cells or, if they do differ, list all members in order", diag.Quote(other), diag.Quote(key), n.name)
		}
		first[like] = key
	}
}
