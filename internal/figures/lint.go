package figures

import (
	"errors"
	"slices"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/decimal"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
)

// lint warns of what is allowed but usually means a wrong number.
func (e *engine) lint() {
	if e.table.Total != "" && !slices.ContainsFunc(e.dataset.unseen, func(text string) bool { return fold.Equal(text, e.table.Total) }) {
		e.problems.Warnf(e.table.Pos(e.table.Rows-1), "the last row starts with %s, and a row of totals would be counted as data; delete it or, if it is data, add %[1]s to unseen", diag.Quote(e.table.Total))
	}
	// A condition of require may name values that never occur, and it vouches for those that do.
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
	mentions = append(mentions, formula.Uses(exprs...).Mentions...)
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
		key := likeness(value)
		v.alike[key] = append(v.alike[key], code)
	}
	return v
}

// likeness is equal for texts that are probably one value: "Yes." and "yes",
// or "12.0" and "12".
func likeness(text string) string {
	loose := fold.Loose(text)
	if number := decimal.Parse(loose); number != nil && decimal.Places(loose) > 0 {
		return decimal.Exact(number)
	}
	return loose
}

func (e *engine) lintMention(m formula.Mention, v *vocabulary) {
	matches := func(text string) bool { return fold.Equal(text, m.Text) }
	occurs := slices.ContainsFunc(e.dataset.unseen, matches)
	for _, code := range v.alike[likeness(m.Text)] {
		if value := v.column.Values[code]; matches(value) {
			occurs = true
		} else if value != "" && !v.named[fold.Key(value)] {
			e.problems.Warnf(v.table.Pos(v.column.Codes.First(uint32(code))), "%s in column %s looks like %s but does not equal it; correct the cell, or name both in a list after in",
				diag.Quote(value), diag.Quote(v.column.Name), diag.Quote(m.Text))
		}
	}
	switch {
	case m.Table == "" && slices.ContainsFunc(e.dataset.Missing, matches):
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
		if other, seen := first[likeness(key)]; seen {
			e.problems.Warnf(n.pos, "%s and %s look alike but are separate members of %s; correct the cells or, if they do differ, list all members in order", diag.Quote(other), diag.Quote(key), n.name)
		}
		first[likeness(key)] = key
	}
}

// checkChart checks the chart's names against the measured figure, and spells
// them as the figure does.
func (e *engine) checkChart(pl *plan) error {
	chart, dimensions := &pl.Chart, pl.Dimensions()
	spell := func(kind string, name *string, valid []string) error {
		at := slices.IndexFunc(valid, func(v string) bool { return fold.Equal(v, *name) })
		if at < 0 {
			return diag.Unknown(kind, *name, valid)
		}
		*name = valid[at]
		return nil
	}
	chart.Only = slices.Clone(chart.Only)
	for i := range chart.Only {
		last := len(dimensions) - 1
		if err := spell("member of "+dimensions[last], &chart.Only[i], pl.Keys(last)); err != nil {
			return err
		}
	}
	switch {
	case chart.Color == "":
		return nil
	case len(dimensions) == 0 || pl.groups[0].group == nil || len(dimensions) == 2 && len(chart.Only) != 1 || chart.Kind == "lines" || chart.Kind == "matrix":
		return errors.New("color needs bars or columns, one for each member of a group with attributes; remove it")
	}
	return spell("attribute of "+dimensions[0], &chart.Color, pl.groups[0].group.Attributes)
}
